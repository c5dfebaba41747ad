"""Candidate pairs of titles with their features, and the sets of features that methods use."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from wikiweave.sections.ranking.wikis import Wikis
from wikiweave.vectors.arrays import Indices
from wikiweave.vectors.groups import Floats, Values
from wikiweave.workspace.pairs import Pair

Pairs = TypeVar("Pairs")
STARTING_FEATURE = "first_pass"
DEFAULT_LOG_ODDS = -3.0


@dataclass(frozen=True)
class FeatureRows:
    """Pairs of titles, sorted, with a row of features for each."""

    source: Indices
    target: Indices
    values: Floats
    names: Sequence[str]

    @classmethod
    def of(cls, source: Indices, target: Indices, columns: Mapping[str, Values]) -> "FeatureRows":
        matrix = np.stack(list(columns.values()), axis=1, dtype=np.float32)
        return cls(source, target, matrix, list(columns))

    def column(self, name: str) -> Floats:
        return self.values[:, self.names.index(name)]

    def of_source(self, source: int) -> "FeatureRows":
        return self.where(slice(*np.searchsorted(self.source, [source, source + 1])))

    def where(self, kept: Values | slice) -> "FeatureRows":
        return FeatureRows(self.source[kept], self.target[kept], self.values[kept], self.names)

    @property
    def starting_log_odds(self) -> Floats:
        """What the trees add to: the first pass's estimate, if the method has one."""
        if STARTING_FEATURE in self.names:
            return self.column(STARTING_FEATURE)
        return np.full(len(self.source), DEFAULT_LOG_ODDS, np.float32)


@dataclass(frozen=True)
class FeatureSet:
    directions: Mapping[str, int]
    """By name: 1 if a feature may only raise the probability, -1 only lower it, and 0 either."""
    rows: Callable[[Wikis, Pair, Indices | None], Iterator[FeatureRows]]
    """Finds the candidates of some sorted source titles, or of all, and computes their features."""
    unanswered_weight: float = 1
    """The training weight of a labelled title whose answer is not among its candidates."""
    has_network: bool = False
    """Whether a network learns the bundled ranker's part, which leaves trees to a user's labels."""


@dataclass(frozen=True)
class Features:
    translations: FeatureSet
    synonyms: FeatureSet

    def for_pair(self, pair: Pair) -> FeatureSet:
        """A language paired with itself means its synonyms."""
        return self.synonyms if pair[0] == pair[1] else self.translations


def by_name(features: Mapping[Callable[[Pairs], Values], int]) -> dict[str, int]:
    return {feature.__name__: direction for feature, direction in features.items()}
