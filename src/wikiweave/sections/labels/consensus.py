"""What several people's judgements add up to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from wikiweave.languages import title_key
from wikiweave.sections.labels.cxserver_usage import usual_titles
from wikiweave.sections.labels.files import Label
from wikiweave.sections.labels.judgements import Judgement, plain_title

NO_EQUIVALENT = ""
"""As the target title of a rejected pair, it stands for every title."""


@dataclass(frozen=True)
class Opinions:
    """On one question: each labeller's latest answer, and the latest settlement. Oldest first."""

    judgements: Sequence[Judgement]

    @classmethod
    def of(cls, history: Iterable[Judgement]) -> "Opinions":
        latest: dict[str | None, Judgement] = {}
        for judgement in (j for j in history if j.verdict != "skip"):
            seat = None if judgement.settles else judgement.voter
            latest.pop(seat, None)
            latest[seat] = judgement
        return cls(list(latest.values()))

    @property
    def settlement(self) -> Judgement | None:
        return next((j for j in self.judgements if j.settles), None)

    @cached_property
    def disagree(self) -> bool:
        """Whether nothing has a majority, or two answers clash that no maintainer has seen."""
        if settlement := self.settlement:
            since = self.judgements[self.judgements.index(settlement) :]
            return any(_clash(settlement, judgement) for judgement in since)
        clashes = any(_clash(*two) for two in combinations(self.judgements, 2))
        return clashes or (bool(self.judgements) and not (self.accepted or self.rejected))

    @cached_property
    def accepted(self) -> list[Label]:
        """The pairs of titles that more than half found right, those with most votes first."""
        votes = Counter(key for j in self._deciding for key in _accepted_titles(j))
        spelled = {k: t for j in reversed(self._deciding) for k, t in _accepted_titles(j).items()}
        return self._labels([spelled[k] for k, n in votes.most_common() if self._is_majority(n)])

    @cached_property
    def rejected(self) -> list[Label]:
        against = sum(j.verdict not in ("translation", "same") for j in self._deciding)
        return self._labels([NO_EQUIVALENT] if self._is_majority(against) else [])

    def agrees_with(self, judgement: Judgement) -> bool:
        """Whether all of an answer is in use."""
        if not (titles := _accepted_titles(judgement)):
            return bool(self.rejected)
        used = {title_key(label.target_title) for label in self.accepted}
        return bool(used) if judgement.is_about_synonyms else titles.keys() <= used

    @cached_property
    def _deciding(self) -> Sequence[Judgement]:
        """An editor who corrects translators' usage has seen it, so usage yields to editors."""
        if settlement := self.settlement:
            return [settlement]
        return [j for j in self.judgements if not j.frequencies] or self.judgements

    def _is_majority(self, votes: int) -> bool:
        return 2 * votes > len(self._deciding)

    def _labels(self, answers: Sequence[str]) -> list[Label]:
        if not answers:
            return []
        first = self.judgements[0]
        (source, target), title = first.pair, plain_title(first.source_title)
        if not first.is_about_synonyms:
            return [Label(source, title, target, answer) for answer in answers]
        other = plain_title(first.target_titles[0])
        return [Label(source, title, target, other), Label(source, other, target, title)]


def opinions_of(history: Iterable[Judgement]) -> list[Opinions]:
    """For each question that has an answer."""
    by_question: dict[object, list[Judgement]] = {}
    for judgement in (j for j in history if j.verdict != "skip"):
        by_question.setdefault((judgement.pair, judgement.question), []).append(judgement)
    return list(map(Opinions.of, by_question.values()))


def _accepted_titles(judgement: Judgement) -> dict[str, str]:
    """By key. Two synonyms are one answer, whichever was named first."""
    if judgement.is_about_synonyms:
        return {"same": "same"} if judgement.verdict == "same" else {}
    titles = judgement.target_titles
    if judgement.frequencies:
        titles = tuple(usual_titles(dict(zip(titles, judgement.frequencies, strict=True))))
    return {title_key(title): title for title in map(plain_title, titles)}


def _clash(a: Judgement, b: Judgement) -> bool:
    shares_none = _accepted_titles(a).keys().isdisjoint(_accepted_titles(b))
    return a.verdict != b.verdict or (a.verdict == "translation" and shares_none)
