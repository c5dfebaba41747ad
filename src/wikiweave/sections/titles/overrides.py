"""The one step in which labels override the ranker's guesses."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from wikiweave.languages import title_key
from wikiweave.sections.labels.consensus import NO_EQUIVALENT
from wikiweave.sections.labels.files import Label
from wikiweave.sections.titles.answers import Candidate, TitleUsage
from wikiweave.workspace.pairs import Pair


@dataclass
class TitleLabels:
    """What people have said of one title, for one target wiki."""

    title: str = ""
    accepted: list[str] = field(default_factory=list)
    rejected: set[str] = field(default_factory=set)
    """The keys of titles. `NO_EQUIVALENT` rejects them all."""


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
    for label in rejected:
        about(label).rejected.add(title_key(label.target_title))
    return dict(found)


def apply_overrides(
    pair: Pair,
    title: str,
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
    return first + [c for c in guesses if title_key(c.title) not in {*accepted, *labels.rejected}]
