"""The last stage: each pair's scored candidates, by name. Labels and rules are applied later."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.engine.parts import ROWS_PER_BATCH, Stage, TableJob
from wikiweave.errors import first_few
from wikiweave.progress import log
from wikiweave.sections.alignment.stored import read_scores
from wikiweave.sections.settings import align_command
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.pairs import Pair, pair_name, pair_of
from wikiweave.workspace.table import Table, Tally

# Only a label is certain.
MAX_GUESS_PROBABILITY = 0.999
BYTES_PER_SCORE = 200
SCHEMA = pa.schema(
    {
        "source_key": pa.string(),
        "source_title": pa.string(),
        "source_articles": pa.int64(),
        "target_title": pa.string(),
        "probability": pa.float32(),
        "rank": pa.int32(),
    }
)


@dataclass(frozen=True)
class _PairScores:
    titles: Sequence[Table]
    local: Table
    revisions: Sequence[Table]


def guess_tables(ws: Workspace) -> dict[Pair, Table]:
    """`alignments` for two languages, and `synonyms` for a language with itself."""
    synonyms = {(table.shard, table.shard): table for table in ws.tables("synonyms")}
    return {pair_of(table.shard): table for table in ws.tables("alignments")} | synonyms


def stale_pairs(ws: Workspace, pairs: Sequence[Pair]) -> list[str]:
    """The names of those that were aligned before their corpus or the settings last changed."""
    stale = ws.stale_tables(by_version=False)
    return ["-".join(pair) for pair in pairs if f"alignments/{pair_name(*pair)}" in stale]


def warn_of_stale_pairs(ws: Workspace, pairs: Sequence[Pair]) -> None:
    if names := stale_pairs(ws, pairs):
        log.warning(
            "These pairs are out of date, and keep their earlier answers: %s. Run `%s`.",
            *(first_few(names), align_command(ws)),
        )


def guess_stages(ws: Workspace, pairs: Sequence[Pair]) -> Iterator[Stage[_PairScores]]:
    jobs: dict[str, list[TableJob[_PairScores]]] = {"alignments": [], "synonyms": []}
    for a, b in pairs:
        local, revisions = ws.table("local_scores", pair_name(a, b)), ws.tables("global_scores")
        shard = _PairScores([ws.table("titles", a), ws.table("titles", b)], local, revisions)
        name, shard_name = ("synonyms", a) if a == b else ("alignments", local.shard)
        work, memory = 1 + local.manifest.rows, BYTES_PER_SCORE * local.manifest.rows
        jobs[name].append(TableJob(shard_name, shard, [local, *revisions], {}, work, memory))
    for name, of_name in jobs.items():
        yield Stage(name, f"Writing the {name}", _named_scores, SCHEMA, of_name)


def _named_scores(shard: _PairScores, tally: Tally) -> Iterator[pa.RecordBatch]:
    scores = read_scores(shard.local)
    for table in shard.revisions:
        scores = scores.revised(read_scores(table, pc.field("pair") == shard.local.shard))
    source, target = (table.read(["key", "title", "articles"]) for table in shard.titles)
    aligned = tally["titles"]["aligned"] = int((scores.rank == 1).sum())
    tally["dropped"]["the title has no candidate"] = len(source) - aligned
    for start in range(0, len(scores), 8 * ROWS_PER_BATCH):
        part = slice(start, start + 8 * ROWS_PER_BATCH)
        columns = [
            *source.take(scores.source[part]).columns,
            target["title"].take(scores.target[part]),
            np.minimum(scores.probability[part], MAX_GUESS_PROBABILITY),
            scores.rank[part].astype(np.int32),
        ]
        yield from pa.table(columns, schema=SCHEMA).to_batches()
