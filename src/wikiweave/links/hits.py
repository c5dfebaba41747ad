"""How often the right concept is among the best guesses."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Hits:
    hit_at_1: float
    hit_at_10: float


@dataclass(frozen=True)
class LinkScores:
    links: int
    visible: Hits
    masked: Hits


class HitCounter:
    def __init__(self) -> None:
        self._links = 0
        self._hits = [0, 0, 0, 0]

    def add(self, label: int, visible: Sequence[int], masked: Sequence[int]) -> None:
        self._links += 1
        tops = visible[:1], visible, masked[:1], masked
        self._hits = [n + (label in top) for n, top in zip(self._hits, tops, strict=True)]

    def scores(self) -> LinkScores:
        shares = [hits / max(self._links, 1) for hits in self._hits]
        return LinkScores(self._links, Hits(*shares[:2]), Hits(*shares[2:]))
