"""How often two wikis' titles head sections about the same concept."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from wikiweave.vectors.arrays import Indices
from wikiweave.vectors.groups import Floats, pair_codes, positions_of, ranks_within

# More articles do not make a narrow lead safe: titles such as "References" are in nearly all.
ENOUGH_ARTICLES = 25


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

    @cached_property
    def lead(self) -> Floats:
        """How far a pair leads any other of either title, in rough standard errors of Dice."""
        rivals = np.zeros(len(self.source), np.float32)
        for side in self.source, self.target:
            is_second = ranks_within(side, self.dice) == 1
            second = np.zeros(side.max(initial=0) + 1, np.float32)
            second[side[is_second]] = self.dice[is_second]
            rivals = np.maximum(rivals, second[side])
        articles = np.minimum(self["articles"], ENOUGH_ARTICLES)
        return np.asarray(np.maximum(self.dice - rivals, 0) * np.sqrt(articles))

    def rows_of(self, source: Indices, target: Indices) -> Indices:
        """-1 for titles that never co-occur."""
        return positions_of(pair_codes(source, target), self.codes)

    def totals(self, side: str, titles: int) -> Floats:
        """For each title of the `source` or `target` lexicon, the shared articles that have it."""
        totals = np.zeros(titles, np.float32)
        totals[getattr(self, side)] = self[f"{side}_articles"]
        return totals
