"""Hit@k: how often the right concept is among the k best predictions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Hits:
    hit_at_1: float
    hit_at_10: float


@dataclass(frozen=True)
class LinkScores:
    links: int
    visible: Hits
    masked: Hits


@dataclass(frozen=True)
class Check:
    """Accuracy after some steps, on a sample of the articles that are not trained on."""

    step: int
    links: LinkScores | None
    words: float | None
    """The share of masked words that MLM gets right."""

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> "Check":
        if links := record["links"]:
            links = LinkScores(links["links"], Hits(**links["visible"]), Hits(**links["masked"]))
        return cls(record["step"], links, record["words"])

    def figures(self) -> dict[str, float]:
        figures = {} if self.words is None else {"masked words": self.words}
        if self.links:
            figures["visible hit@1"] = self.links.visible.hit_at_1
            figures["masked hit@10"] = self.links.masked.hit_at_10
        return figures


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
