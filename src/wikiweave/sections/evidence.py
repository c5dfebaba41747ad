"""All that is known about the titles of one ordered pair of languages."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.sections.lexicon import Floats, Indices, Lexicon, floats
from wikiweave.sections.statistics import pair_name
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.table import Table


@dataclass(frozen=True)
class Cooccurrence:
    """Counts are of the articles that exist in both languages."""

    source: Indices
    target: Indices
    articles: Floats
    position_gap: Floats
    size_gap: Floats
    link_overlap: Floats
    source_articles: Floats
    """For each title of the source lexicon."""
    target_articles: Floats
    shared_articles: int

    @property
    def dice(self) -> Floats:
        either = self.source_articles[self.source] + self.target_articles[self.target]
        return 2 * self.articles / either


@dataclass(frozen=True)
class Evidence:
    source: Lexicon
    target: Lexicon
    cooccurrence: Cooccurrence

    @classmethod
    def without_corpus(cls, source: Lexicon, target: Lexicon) -> "Evidence":
        rows, values = np.zeros(0, np.int64), np.zeros(0, np.float32)
        of_source, of_target = (np.zeros(len(side), np.float32) for side in (source, target))
        none = Cooccurrence(rows, rows, values, values, values, values, of_source, of_target, 0)
        return cls(source, target, none)


@dataclass(frozen=True)
class PairTables:
    """Where a pair's evidence lies. Small, so that it can be sent to a worker."""

    source: tuple[Table, Table]
    target: tuple[Table, Table]
    cooccurrence: Table

    @classmethod
    def of(cls, ws: Workspace, source: str, target: str) -> "PairTables":
        return cls(
            (ws.table("titles", source), ws.table("title_vectors", source)),
            (ws.table("titles", target), ws.table("title_vectors", target)),
            ws.table("cooccurrence", pair_name(*sorted((source, target)))),
        )

    @property
    def tables(self) -> list[Table]:
        return [*self.source, *self.target, self.cooccurrence]

    def load(self) -> Evidence:
        source, target = Lexicon.from_tables(*self.source), Lexicon.from_tables(*self.target)
        counts = self.cooccurrence.read()
        sides = "ab" if self.source[0].shard < self.target[0].shard else "ba"
        source_rows, source_articles = _side(counts, sides[0], self.source[0])
        target_rows, target_articles = _side(counts, sides[1], self.target[0])
        cooccurrence = Cooccurrence(
            source=source_rows,
            target=target_rows,
            articles=floats(counts["articles"]),
            position_gap=floats(counts["position_gap"]),
            size_gap=floats(counts["size_gap"]),
            link_overlap=floats(counts["link_overlap"]),
            source_articles=source_articles,
            target_articles=target_articles,
            shared_articles=counts["shared_articles"][0].as_py() if len(counts) else 0,
        )
        return Evidence(source, target, cooccurrence)


def _side(counts: pa.Table, side: str, titles: Table) -> tuple[Indices, Floats]:
    keys = titles.read(["key"])["key"]
    rows = pc.index_in(counts[f"key_{side}"], keys).to_numpy().astype(np.int64)
    totals = np.zeros(len(keys), np.float32)
    totals[rows] = counts[f"articles_{side}"].to_numpy()
    return rows, totals
