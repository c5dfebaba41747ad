"""The stage that turns each source into a table, on all cores."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

import pyarrow as pa

from wikiweave.corpus.bundles import Bundle, bundles_of, check_complete, line_blocks
from wikiweave.corpus.concepts.rows import SCHEMAS, TABLE_OF_KIND, concept_table_rows, dump_rows
from wikiweave.corpus.concepts.sources import CONCEPT_TABLE, Source
from wikiweave.engine.local import Engine
from wikiweave.engine.parts import Part
from wikiweave.progress import log, progress
from wikiweave.storage import fingerprint
from wikiweave.workspace.folder import WorkspaceUpdate
from wikiweave.workspace.recipe import TableRecipe
from wikiweave.workspace.table import Table, Tally, new_tally

ROWS_PER_BATCH = 1 << 16
BUNDLE_BYTES = 16 << 20
# A worker's own bundle, and those that wait for it, each also as a message.
WORKER_BYTES = 8 * BUNDLE_BYTES

_Shard = tuple[Source, Bundle | None]


def read_source(ws: WorkspaceUpdate, engine: Engine, source: Source, allow_partial: bool) -> Table:
    """Return the source as a table.

    It replaces the earlier one of the same wiki or, for a source of many wikis, of the same file.
    """
    file, name = source.file, TABLE_OF_KIND[source.kind]
    recipe = TableRecipe.of(name, params={"file": file.stamp})
    table = ws.plan(name, source.lang or fingerprint(file.location), recipe)
    if not table.is_complete():
        with progress(f"Reading {file.name}", file.size) as advance:
            streams = [partial(_parts, table, source)]
            engine.write_parts(
                _batches, SCHEMAS[name], [], advance, streams=streams, memory=WORKER_BYTES
            )
        engine.finish(table, recipe, {"read": {"footers": not source.has_footer}})
        if dropped := ", ".join(f"{why} {n:,}" for why, n in table.manifest.dropped.items()):
            log.warning("%s: rows left out: %s", file.location, dropped)
    check_complete(file, table.manifest.counts, allow_partial, "rows")
    return table


def empty_table(ws: WorkspaceUpdate, name: str) -> Table:
    """Return an empty table, so that the same queries work for a language without this source."""
    recipe = TableRecipe.of(name)
    table = ws.plan(name, "none", recipe)
    if not table.is_complete():
        table.write_part(0, SCHEMAS[name], [], new_tally())
        table.finish(recipe)
    return table


def covering(tables: Sequence[Table], lang: str) -> list[Table]:
    return [table for table in tables if lang in table.manifest.counts.get("languages", {})]


def _parts(table: Table, source: Source) -> Iterator[Part[_Shard]]:
    file = source.file
    if source.kind == CONCEPT_TABLE:
        yield Part(table, 0, (source, None), file.size)
        return
    bundles = bundles_of(file, lambda stream, _: line_blocks(file, stream), BUNDLE_BYTES)
    for index, bundle in enumerate(bundles):
        yield Part(table, index, (source, bundle), bundle.work)


def _batches(shard: _Shard, tally: Tally) -> Iterator[pa.RecordBatch]:
    source, bundle = shard
    name = TABLE_OF_KIND[source.kind]
    if bundle is None:
        rows = concept_table_rows(source, tally)
    else:
        rows = dump_rows(source, bundle.records(tally), tally)
    while batch := list(islice(rows, ROWS_PER_BATCH)):
        columns = list(zip(*batch, strict=True))
        if name == "sitelinks":
            tally["languages"].update(columns[1])
        yield pa.record_batch(columns, schema=SCHEMAS[name])
