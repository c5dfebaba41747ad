"""The one step in which labels override the ranker's guesses."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from wikiweave.languages import title_key
from wikiweave.sections.alignment.guesses import MAX_GUESS_PROBABILITY
from wikiweave.sections.labels.consensus import NO_EQUIVALENT
from wikiweave.sections.labels.files import Label
from wikiweave.sections.titles.answers import Candidate, TitleUsage
from wikiweave.workspace.pairs import Pair

# A title that was labelled in the other direction has its odds multiplied, and then raised.
REVERSE_FACTOR, REVERSE_ODDS = 5, 0.4


@dataclass
class TitleLabels:
    """What people have said of one title, for one target wiki."""

    title: str = ""
    accepted: list[str] = field(default_factory=list)
    rejected: set[str] = field(default_factory=set)
    """The keys of titles. `NO_EQUIVALENT` rejects them all."""
    reversed: list[str] = field(default_factory=list)
    """The target wiki's titles that were labelled with this one."""


def labels_by_title(
    accepted: Iterable[Label], rejected: Iterable[Label]
) -> dict[Pair, dict[str, TitleLabels]]:
    """By pair of languages, and then by the key of the source title."""
    found: dict[Pair, dict[str, TitleLabels]] = defaultdict(dict)

    def about(label: Label) -> TitleLabels:
        title = label.source_title
        return found[label.pair].setdefault(title_key(title), TitleLabels(title))

    for label in accepted:
        about(label).accepted.append(label.target_title)
        if label.source_lang != label.target_lang:
            reverse = Label(label.target_lang, label.target_title, *label[:2])
            about(reverse).reversed.append(label.source_title)
    for label in rejected:
        about(label).rejected.add(title_key(label.target_title))
    return dict(found)


def apply_overrides(
    guesses: Sequence[Candidate],
    target_usages: Mapping[str, TitleUsage],
    labels: TitleLabels | None = None,
) -> list[Candidate]:
    """A title's final candidates, best first. A label beats the model."""
    if labels is None:
        return list(guesses)
    accepted = {title_key(answer): answer for answer in labels.accepted}
    first = [
        Candidate(target_usages[key].title if key in target_usages else typed, 1.0, "label")
        for key, typed in accepted.items()
    ]
    if NO_EQUIVALENT in labels.rejected:
        return first
    reverse = {title_key(title): title for title in labels.reversed}
    spelled = {k: target_usages[k].title if k in target_usages else t for k, t in reverse.items()}
    others = _with_reverse_labels(guesses, spelled) if reverse else guesses
    return first + [c for c in others if title_key(c.title) not in {*accepted, *labels.rejected}]


def _with_reverse_labels(
    guesses: Sequence[Candidate], reverse: Mapping[str, str]
) -> list[Candidate]:
    """Evidence, and not an answer: several titles can have one counterpart.

    Such a label also shows that there is a counterpart, so it gets the chance of there being none.
    """
    by_key = {title_key(guess.title): guess for guess in guesses}
    spare = REVERSE_ODDS + max(1 - sum(guess.probability for guess in guesses), 0)
    for key, title in reverse.items():
        own = by_key[key].probability if key in by_key else 0
        by_key[key] = Candidate(title, REVERSE_FACTOR * own + spare / len(reverse), "rule")
    total = sum(candidate.probability for candidate in by_key.values())
    shares = (
        replace(c, probability=round(min(c.probability / total, MAX_GUESS_PROBABILITY), 4))
        for c in by_key.values()
    )
    return sorted(shares, key=lambda candidate: -candidate.probability)
