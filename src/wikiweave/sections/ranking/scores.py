"""Each source title's best candidates, with their probabilities."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wikiweave.vectors.arrays import Indices
from wikiweave.vectors.groups import Floats, Values, pair_codes, positions_of

KEPT_CANDIDATES = 20


@dataclass(frozen=True)
class Scores:
    """Sorted by source, and then best first."""

    source: Indices
    target: Indices
    probability: Floats

    @classmethod
    def ranked(cls, source: Indices, target: Indices, probability: Floats) -> "Scores":
        ordered = cls(source, target, probability)[np.lexsort((target, -probability, source))]
        return ordered[ordered.rank <= KEPT_CANDIDATES]

    @classmethod
    def joined(cls, parts: Iterable["Scores"]) -> "Scores":
        rows = np.zeros(0, np.int64)
        listed = [(rows, rows, np.zeros(0, np.float32)), *(part.columns for part in parts)]
        return cls(*map(np.concatenate, zip(*listed, strict=True)))

    def __getitem__(self, chosen: Values | slice) -> "Scores":
        return Scores(self.source[chosen], self.target[chosen], self.probability[chosen])

    def __len__(self) -> int:
        return len(self.source)

    @property
    def columns(self) -> tuple[Indices, Indices, Floats]:
        return self.source, self.target, self.probability

    @cached_property
    def rank(self) -> Indices:
        """From 1."""
        return 1 + np.arange(len(self)) - np.searchsorted(self.source, self.source)

    def of_source(self, source: int) -> "Scores":
        return self[slice(*np.searchsorted(self.source, [source, source + 1]))]

    def probability_of(self, source: Indices, target: Indices) -> Floats:
        """NaN for a pair that is not listed."""
        codes = pair_codes(self.source, self.target)
        order = np.argsort(codes)
        found = positions_of(pair_codes(source, target), codes[order])
        return np.append(self.probability[order], np.float32(np.nan))[found]

    def revised(self, revisions: "Scores") -> "Scores":
        new = revisions.probability_of(self.source, self.target)
        probability = np.where(np.isnan(new), self.probability, new)
        return Scores.ranked(self.source, self.target, probability)
