"""How often two wikis' titles head sections about the same concept."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy import sparse

from wikiweave.vectors.arrays import Indices
from wikiweave.vectors.groups import Floats, pair_codes, positions_of


@dataclass(frozen=True)
class Cooccurrence:
    """Pairs of titles, sorted. Counts are of the articles that exist in both languages."""

    source: Indices
    target: Indices
    columns: dict[str, Floats] = field(default_factory=dict)
    """`articles` with both titles, `source_articles` and `target_articles` with each, and more."""

    @classmethod
    def of(cls, source: Indices, target: Indices, columns: dict[str, Floats]) -> "Cooccurrence":
        order = np.argsort(pair_codes(source, target))
        return cls(source[order], target[order], {n: v[order] for n, v in columns.items()})

    @classmethod
    def unknown(cls) -> "Cooccurrence":
        return cls(np.zeros(0, np.int64), np.zeros(0, np.int64))

    def reversed(self) -> "Cooccurrence":
        sides = {"source_articles": "target_articles", "target_articles": "source_articles"}
        columns = {sides.get(name, name): values for name, values in self.columns.items()}
        return Cooccurrence.of(self.target, self.source, columns)

    def __getitem__(self, column: str) -> Floats:
        unknown = np.broadcast_to(np.float32(np.nan), len(self.source))
        return self.columns.get(column, unknown)

    @cached_property
    def codes(self) -> Indices:
        return pair_codes(self.source, self.target)

    @cached_property
    def dice(self) -> Floats:
        return 2 * self["articles"] / (self["source_articles"] + self["target_articles"])

    @cached_property
    def smoothed_dice(self) -> Floats:
        """Dice, lowered for pairs that share few articles."""
        return self.dice * self["articles"] / (self["articles"] + 2)

    def dice_matrix(self, shape: tuple[int, int]) -> sparse.csr_array:
        return sparse.csr_array((self.smoothed_dice, (self.source, self.target)), shape)

    def rows_of(self, source: Indices, target: Indices) -> Indices:
        """-1 for titles that never co-occur."""
        return positions_of(pair_codes(source, target), self.codes)

    def totals(self, side: str, titles: int) -> Floats:
        """For each title of the `source` or `target` lexicon, the shared articles that have it."""
        totals = np.zeros(titles, np.float32)
        totals[getattr(self, side)] = self[f"{side}_articles"]
        return totals
