"""What several people's judgements add up to."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from wikiweave.languages import title_key
from wikiweave.sections.labels.files import Label
from wikiweave.sections.labels.judgements import Judgement

NO_EQUIVALENT = ""
"""As the target title of a rejected pair, it stands for every title."""


@dataclass(frozen=True)
class Opinions:
    """Each labeller's latest answer to one question. Skips do not count."""

    judgements: Sequence[Judgement]

    @property
    def disagree(self) -> bool:
        """Whether two of them differ in their verdicts, or share no title."""
        return any(
            a.verdict != b.verdict or (a.verdict == "translation" and not _keys(a) & _keys(b))
            for a, b in combinations(self.judgements, 2)
        )

    @property
    def verdict(self) -> str | None:
        """The commonest, unless two are tied."""
        (first, most), *others = Counter(j.verdict for j in self.judgements).most_common()
        return None if others and others[0][1] == most else first

    @property
    def translations(self) -> list[str]:
        """The titles with at least half the votes of the commonest, commonest first."""
        votes = Counter(title_key(title) for j in self.judgements for title in j.target_titles)
        spelled = {title_key(t): t for j in reversed(self.judgements) for t in j.target_titles}
        most = max(votes.values(), default=0)
        return [spelled[key] for key, count in votes.most_common() if 2 * count >= most]


def opinions_of(history: Iterable[Judgement]) -> list[Opinions]:
    latest: dict[tuple[str, str, str], dict[str, Judgement]] = {}
    for j in history:
        if j.verdict != "skip":
            latest.setdefault((j.source_lang, j.target_lang, j.question), {})[j.labeller] = j
    return [Opinions(list(by_labeller.values())) for by_labeller in latest.values()]


def agreed_labels(opinions: Iterable[Opinions], *, right: bool) -> Iterator[Label]:
    """The pairs of titles found right, or those found wrong."""
    for question in opinions:
        first, verdict = question.judgements[0], question.verdict
        source, title, target = first.source_lang, first.source_title, first.target_lang
        if verdict is None or right != (verdict in ("translation", "same")):
            continue
        if first.is_about_synonyms:
            yield Label(source, title, target, first.target_titles[0])
            yield Label(source, first.target_titles[0], target, title)
        else:
            for answer in question.translations if right else [NO_EQUIVALENT]:
                yield Label(source, title, target, answer)


def _keys(judgement: Judgement) -> set[str]:
    return set(map(title_key, judgement.target_titles))
