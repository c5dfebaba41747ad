"""Concept tables as users give them become `sitelinks` tables, which may span many wikis."""

import re
import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

import pyarrow as pa

from wikiweave.corpus.files import InputFile
from wikiweave.corpus.sites.site import Site, site_for
from wikiweave.corpus.sites.titles import normalise_title
from wikiweave.languages import is_wiki_code, wiki_code
from wikiweave.progress import log, progress
from wikiweave.storage import fingerprint
from wikiweave.tabular import read_rows
from wikiweave.workspace.folder import WorkspaceUpdate
from wikiweave.workspace.recipe import Recipe
from wikiweave.workspace.table import Table, Tally, new_tally

CODE = ("corpus/concepts/sitelinks.py", "corpus/sites", "tabular.py", "languages.py")
COLUMNS = ("concept", "lang", "title")
SCHEMA = pa.schema({**dict.fromkeys(COLUMNS, pa.string()), "fold": pa.int32()})
FOLDS = 10
ROWS_PER_BATCH = 1 << 16
_WIKIDATA_ID = re.compile(r"q\d+")


def read_sitelinks(ws: WorkspaceUpdate, file: InputFile) -> Table:
    recipe = Recipe.of(CODE, params={"file": file.stamp})
    table = ws.plan("sitelinks", fingerprint(file.location), recipe)
    if not table.is_complete():
        tally = new_tally()
        with progress(f"Reading {file.name}", file.size):
            table.write_part(0, SCHEMA, _batches(_rows(file, tally)), tally)
        table.finish(recipe)
        for reason, count in table.manifest.dropped.items():
            log.warning("%s: left out %d rows: %s", file.location, count, reason)
    return table


def no_sitelinks(ws: WorkspaceUpdate) -> Table:
    """An empty table, so that the same queries serve a language without concepts."""
    recipe = Recipe.of(CODE)
    table = ws.plan("sitelinks", "none", recipe)
    if not table.is_complete():
        table.write_part(0, SCHEMA, [], new_tally())
        table.finish(recipe)
    return table


def covering(tables: Sequence[Table], lang: str) -> list[Table]:
    return [table for table in tables if lang in table.manifest.counts.get("languages", {})]


def _rows(file: InputFile, tally: Tally) -> Iterator[tuple[str, str, str]]:
    with file.open() as stream:
        for _, (concept, wiki, title) in read_rows(stream, file.location, COLUMNS):
            if not (concept and wiki and title):
                tally["dropped"]["a cell is empty"] += 1
            elif (site := _site_named(wiki)) is None:
                tally["dropped"]["the language is no Wikipedia's"] += 1
            else:
                tally["languages"][site.lang] += 1
                concept = concept.upper() if _WIKIDATA_ID.fullmatch(concept) else concept
                yield concept, site.lang, normalise_title(title, site)


@lru_cache(maxsize=4096)
def _site_named(wiki: str) -> Site | None:
    return site_for(wiki_code(wiki)) if is_wiki_code(wiki_code(wiki)) else None


def _batches(rows: Iterator[tuple[str, str, str]]) -> Iterator[pa.RecordBatch]:
    while batch := list(islice(rows, ROWS_PER_BATCH)):
        # A fold depends on the concept alone, so a split never parts an article's translations.
        folds = [zlib.crc32(row[0].encode()) % FOLDS for row in batch]
        yield pa.record_batch([*zip(*batch, strict=True), folds], schema=SCHEMA)
