"""Rotating one language's word vectors onto another's, by orthogonal Procrustes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wikiweave.engine.local import Engine
from wikiweave.engine.parts import Stage, TableJob
from wikiweave.engine.sql import Query, plan_query
from wikiweave.errors import first_few
from wikiweave.folds import HELD_OUT_FOLD
from wikiweave.progress import log
from wikiweave.vectors.arrays import Vectors, procrustes
from wikiweave.vectors.fasttext import ensure_word_vectors
from wikiweave.vectors.word_vectors import WordVectors
from wikiweave.vectors.words import words_of
from wikiweave.workspace.folder import Workspace, WorkspaceUpdate, update_workspace
from wikiweave.workspace.pairs import (
    Pair,
    chosen_pairs,
    languages_of,
    pair_name,
    pair_of,
    unordered,
)
from wikiweave.workspace.table import Table, Tally

SCHEMA = pa.schema(
    {"kind": pa.string(), "anchors": pa.int64(), "rotation": pa.list_(pa.list_(pa.float32()))}
)
_QUALIFIER = re.compile(r" \([^()]*\)$")


@dataclass(frozen=True)
class AlignedVectors:
    source_lang: str
    target_lang: str
    anchors: dict[str, int]
    """How many word pairs each rotation was fitted on: `wikidata` titles, and `identical` words."""


class WordVectorPair(NamedTuple):
    """The tables of two languages, whose codes are in alphabetical order."""

    a: Table
    b: Table
    anchors: Table

    @classmethod
    def of(cls, ws: Workspace, a: str, b: str) -> "WordVectorPair":
        anchors = ws.table("anchors", pair_name(a, b))
        return cls(ws.table("word_vectors", a), ws.table("word_vectors", b), anchors)

    def titles(self, *, held_out: bool) -> list[tuple[str, str]]:
        return [
            (_QUALIFIER.sub("", row["title_a"]), _QUALIFIER.sub("", row["title_b"]))
            for row in self.anchors.read().to_pylist()
            if (row["fold"] == HELD_OUT_FOLD) == held_out
        ]

    def held_out_words(self) -> list[tuple[str, str]]:
        """Return the held-out titles that are one word in both languages."""
        divided = ((words_of(a), words_of(b)) for a, b in self.titles(held_out=True))
        return [(a[0], b[0]) for a, b in divided if len(a) == len(b) == 1]


def align_vectors(
    workspace: str | Path, *, pairs: str | Sequence[str] | None = None, jobs: int | None = None
) -> list[AlignedVectors]:
    """Align every pair of languages, or `pairs`. A language without word vectors is trained."""
    engine = Engine(jobs)
    with update_workspace(workspace) as ws:
        chosen = unordered(chosen_pairs(ws, pairs))
        align_words(ws, engine, chosen)
    tables = (ws.table("word_alignments", pair_name(*pair)).read() for pair in chosen)
    return [
        AlignedVectors(a, b, {row["kind"]: row["anchors"] for row in rows.to_pylist()})
        for (a, b), rows in zip(chosen, tables, strict=True)
    ]


def align_words(ws: WorkspaceUpdate, engine: Engine, pairs: Sequence[Pair]) -> None:
    ensure_word_vectors(ws, languages_of(pairs), engine)
    stages = []
    for a, b in unordered(pairs):
        views = {"concepts_a": ws.table("concepts", a), "concepts_b": ws.table("concepts", b)}
        query = Query("vectors/sql/anchors.sql", views)
        stages.append(plan_query(ws, pair_name(a, b), query))
    engine.run_queries("Finding anchors", stages)
    shards = {pair_name(*pair): WordVectorPair.of(ws, *pair) for pair in unordered(pairs)}
    jobs = [TableJob(name, tables, tables) for name, tables in shards.items()]
    stage = Stage("word_alignments", "Aligning word vectors", _rotations, SCHEMA, jobs)
    engine.run_stage(ws, stage)
    _warn_of_few_anchors([ws.table("word_alignments", name) for name in shards])


def _warn_of_few_anchors(tables: Sequence[Table]) -> None:
    def is_determined(table: Table) -> bool:
        return any(row["anchors"] >= len(row["rotation"]) > 0 for row in table.read().to_pylist())

    if weak := ["-".join(pair_of(table.shard)) for table in tables if not is_determined(table)]:
        log.warning(
            "%s: fewer anchors than dimensions, so the aligned word vectors are mostly noise. "
            "More articles and concepts would help.",
            first_few(weak),
        )


def read_rotations(table: Table, source: str) -> dict[str, Vectors]:
    """Return the rotations from `source`, either of the table's languages, to the other one."""
    is_forward = table.shard.startswith(f"{source}.")
    matrices = {r["kind"]: np.array(r["rotation"], np.float32) for r in table.read().to_pylist()}
    return {
        kind: (matrix if is_forward else matrix.T)
        for kind, matrix in matrices.items()
        if matrix.size
    }


def _rotations(tables: WordVectorPair, tally: Tally) -> Iterator[pa.RecordBatch]:
    a, b = WordVectors.read(tables.a), WordVectors.read(tables.b)
    titles = tables.titles(held_out=False)
    held_out = {word for pair in tables.held_out_words() for word in pair}
    identical = [word for word in a.words if word in b.index and word not in held_out]
    anchors = {
        "wikidata": (
            a.mean_of_words([title for title, _ in titles]),
            b.mean_of_words([title for _, title in titles]),
        ),
        "identical": (
            a.vectors[[a.index[word] for word in identical]],
            b.vectors[[b.index[word] for word in identical]],
        ),
    }
    for kind, (first, second) in anchors.items():
        usable = int((first.any(axis=1) & second.any(axis=1)).sum())
        tally["dropped"]["an anchor has no known word"] += len(first) - usable
        rotation = procrustes(first.T @ second).tolist() if usable else []
        yield pa.record_batch([[kind], [usable], [rotation]], schema=SCHEMA)
