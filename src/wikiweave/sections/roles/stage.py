"""The `roles` table: a row for each row of `titles`, with the probability of each role."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pyarrow as pa

from wikiweave.corpus.page_table import page_tables
from wikiweave.engine.local import Engine
from wikiweave.engine.parts import Stage, TableJob
from wikiweave.sections.roles.contents import mean_contents
from wikiweave.sections.roles.model import ROLES, role_probabilities
from wikiweave.sections.roles.wording import prototype_texts
from wikiweave.vectors.encoders import Encoder
from wikiweave.workspace.folder import WorkspaceUpdate
from wikiweave.workspace.table import Table, Tally

SCHEMA = pa.schema({"key": pa.string()} | dict.fromkeys(ROLES, pa.float32()))


@dataclass(frozen=True)
class _Wiki:
    titles: Table
    pages: Sequence[Table]
    encoder: Encoder


def find_roles(
    ws: WorkspaceUpdate, engine: Engine, encoder: Encoder, languages: Sequence[str]
) -> None:
    """Write `roles/<lang>` for each language, whose titles must have been counted."""
    params = {"encoder": encoder.name, "identity": encoder.identity}
    jobs = []
    for lang in languages:
        wiki = _Wiki(ws.table("titles", lang), page_tables(ws, lang), encoder)
        work = 1 + sum(table.manifest.rows for table in wiki.pages)
        jobs.append(TableJob(lang, wiki, [wiki.titles, *wiki.pages], params, work))
    stage = Stage("roles", "Finding the appendices", _role_batches, SCHEMA, jobs)
    if engine.is_local and stage.unwritten(ws):
        # So that the workers find them in the cache, and need no model of their own.
        encoder.prepare(prototype_texts())
        encoder.release()
    engine.run_stage(ws, stage)


def _role_batches(wiki: _Wiki, tally: Tally) -> Iterator[pa.RecordBatch]:
    rows = wiki.titles.read(["key", "title", "articles"])
    keys, titles = rows["key"].combine_chunks().cast(pa.string()), rows["title"].to_pylist()
    contents = mean_contents(wiki.pages, keys)
    found = role_probabilities(titles, rows["articles"].to_numpy(), contents, wiki.encoder)
    yield pa.record_batch([keys, *found.T], schema=SCHEMA)
