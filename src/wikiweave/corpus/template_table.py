"""The stage before parsing: each dump's templates, modules and titles."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice

import pyarrow as pa

from wikiweave.corpus.dumps.header import Dump
from wikiweave.corpus.dumps.pieces import PLANNED_WORKERS, Piece, is_stream, pieces_of
from wikiweave.corpus.dumps.template_pages import FOUND, day_of, library_pages
from wikiweave.corpus.wikitext.expansion.library import LibraryFile, LibraryPage, write_library
from wikiweave.engine.local import Engine
from wikiweave.engine.parts import Part
from wikiweave.progress import progress
from wikiweave.storage import UNFINISHED
from wikiweave.workspace.folder import WorkspaceUpdate
from wikiweave.workspace.recipe import TableRecipe
from wikiweave.workspace.table import Table, Tally, add_counts, new_tally

SCHEMA = pa.schema({"namespace": pa.int32(), "title": pa.string(), "source": pa.string()})
PAGES_PER_BATCH = 1024


def find_templates(
    ws: WorkspaceUpdate, engine: Engine, dumps: Mapping[str, Sequence[Dump]]
) -> dict[str, list[Table]]:
    """Write `templates/<lang>.<n>` for each XML dump. Return those of the wikis that have any."""
    planned: list[tuple[Dump, TableRecipe, Table]] = []
    for lang, files in dumps.items():
        ws.forget(*(t for t in ws.tables("templates") if t.shard.partition(".")[0] == lang))
        for number, dump in enumerate(dump for dump in files if not dump.is_html):
            recipe = TableRecipe.of("templates", params={"file": dump.file.stamp})
            planned.append((dump, recipe, ws.plan("templates", f"{lang}.{number}", recipe)))
    unread = [plan for plan in planned if not plan[2].is_complete()]
    parts = [part for dump, _, t in unread if not is_stream(dump) for part in _parts(t, dump)]
    streams = [partial(_parts, table, dump) for dump, _, table in unread if is_stream(dump)]
    with progress("Finding templates", sum(dump.file.size for dump, *_ in unread)) as advance:
        engine.write_parts(_batches, SCHEMA, parts, advance, streams=streams)
    for _, recipe, table in unread:
        engine.finish(table, recipe)
    tables = {lang: [t for dump, _, t in planned if dump.site.lang == lang] for lang in dumps}
    return {
        lang: own for lang, own in tables.items() if any(FOUND in t.manifest.counts for t in own)
    }


@contextmanager
def library_in(
    ws: WorkspaceUpdate, tables: Sequence[Table], dumps: Sequence[Dump]
) -> Iterator[LibraryFile]:
    """In the workspace, which every worker can read. The next writer clears one that is left."""
    path, tally = ws.root.absolute() / f"{UNFINISHED}templates-{tables[0].shard}", new_tally()
    for table in tables:
        add_counts(tally, table.manifest.counts)
    batches = (batch for table in tables for batch in table.batches(SCHEMA.names, PAGES_PER_BATCH))
    try:
        rows = (zip(*batch.to_pydict().values(), strict=True) for batch in batches)
        write_library(path, (LibraryPage(*row) for own in rows for row in own))
        yield LibraryFile(path, day_of(dumps, tally))
    finally:
        path.unlink(missing_ok=True)


def _parts(table: Table, dump: Dump) -> Iterator[Part[tuple[Dump, Piece]]]:
    for index, piece in enumerate(pieces_of(dump, PLANNED_WORKERS)):
        yield Part(table, index, (dump, piece), piece.work)


def _batches(shard: tuple[Dump, Piece], tally: Tally) -> Iterator[pa.RecordBatch]:
    pages = library_pages(*shard, tally)
    while some := list(islice(pages, PAGES_PER_BATCH)):
        yield pa.record_batch(list(map(list, zip(*some, strict=True))), schema=SCHEMA)
