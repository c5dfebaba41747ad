"""The first stage: each dump becomes a table of parsed pages."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial

import pyarrow as pa

from wikiweave.corpus.bundles import check_complete
from wikiweave.corpus.dumps.header import Dump
from wikiweave.corpus.dumps.page import Page
from wikiweave.corpus.dumps.pages import read_pages
from wikiweave.corpus.dumps.pieces import PLANNED_WORKERS, Piece, is_stream, pieces_of
from wikiweave.corpus.dumps.revisions import superseded_records, without_records
from wikiweave.corpus.sites.new_wikis import recipe_params, with_new_prefixes
from wikiweave.corpus.template_table import find_templates, library_in
from wikiweave.corpus.wikitext.markup import Markup, count_markup
from wikiweave.corpus.wikitext.sizes import section_sizes, section_sources
from wikiweave.corpus.wikitext.template_rules import rules_for
from wikiweave.engine.local import Engine
from wikiweave.engine.parts import Part
from wikiweave.languages import title_key
from wikiweave.progress import progress
from wikiweave.storage import fingerprint
from wikiweave.workspace.folder import Workspace, WorkspaceUpdate
from wikiweave.workspace.recipe import TableRecipe
from wikiweave.workspace.table import Table, Tally

# A batch is a group of rows, all of which is read to find one article.
CHARACTERS_PER_BATCH = 2 << 20

_SECTION = pa.struct(
    {
        "section": pa.int32(),
        "level": pa.int32(),
        "heading": pa.string(),
        "key": pa.string(),
        "top_section": pa.int32(),
        "text": pa.string(),
        "source_bytes": pa.int32(),
        "source_characters": pa.int32(),
        # Null where the section's wikitext is unknown.
        "markup": pa.struct(dict.fromkeys(Markup._fields, pa.int16())),
    }
)
_LINK = pa.struct(
    {
        "section": pa.int32(),
        "start": pa.int32(),
        "end": pa.int32(),
        "anchor": pa.string(),
        "target": pa.string(),
        "in_list": pa.bool_(),
    }
)
SCHEMA = pa.schema(
    {
        "page": pa.int64(),
        "page_id": pa.int64(),
        "title": pa.string(),
        "redirect": pa.string(),
        "concept": pa.string(),
        "disambiguation": pa.bool_(),
        "categories": pa.list_(pa.string()),
        "sections": pa.list_(_SECTION),
        "links": pa.list_(_LINK),
    }
)


@dataclass(frozen=True)
class _DumpPiece:
    dump: Dump
    piece: Piece
    first_page: int
    """Pages are numbered in reading order, since their ids can repeat across dumps."""


def page_tables(ws: Workspace, lang: str) -> list[Table]:
    return [table for table in ws.tables("pages") if table.shard.partition(".")[0] == lang]


def parse_dumps(
    ws: WorkspaceUpdate, engine: Engine, dumps: dict[str, list[Dump]], allow_partial: bool
) -> None:
    """Write `pages/<lang>.<n>` for the nth dump of each language, in place of its earlier ones."""
    planned: list[tuple[Dump, int, TableRecipe, Table]] = []
    wikis, own_templates = {*ws.languages, *dumps}, find_templates(ws, engine, dumps)
    for lang, files in dumps.items():
        ws.forget(*page_tables(ws, lang))
        for number, given in enumerate(files):
            dump = replace(given, site=with_new_prefixes(given.site, wikis))
            siteinfo = dump.siteinfo and dump.siteinfo.stamp
            rules = fingerprint(rules_for(lang, dump.templates))
            params = {"file": dump.file.stamp, "siteinfo": siteinfo, "templates": rules}
            if dump.is_html and len(files) > 1:
                # Another file may hold a page's newer revision.
                params["beside"] = fingerprint([other.file.stamp for other in files])
            if lang in own_templates:
                params["own templates"] = fingerprint([t.id for t in own_templates[lang]])
            recipe = TableRecipe.of("pages", params=params | recipe_params(dump.site))
            planned.append((dump, number, recipe, ws.plan("pages", f"{lang}.{number}", recipe)))
    unparsed = [plan for plan in planned if not plan[3].is_complete()]
    superseded = {
        file: records
        for lang in sorted({dump.site.lang for dump, *_ in unparsed if dump.is_html})
        for file, records in superseded_records(dumps[lang]).items()
    }
    with ExitStack() as stack:
        libraries = {
            lang: stack.enter_context(library_in(ws, own_templates[lang], dumps[lang]))
            for lang in {dump.site.lang for dump, *_ in unparsed} & own_templates.keys()
        }
        parts, streams = list[Part[_DumpPiece]](), []
        for given, number, _, table in unparsed:
            dump = replace(given, library=libraries.get(given.site.lang))
            cut = partial(_parts, table, dump, number, superseded.get(dump.file, ()))
            streams.append(cut) if is_stream(dump) else parts.extend(cut())
        with progress("Parsing dumps", sum(dump.file.size for dump, *_ in unparsed)) as advance:
            engine.write_parts(_page_batches, SCHEMA, parts, advance, streams=streams)
    for _, _, recipe, table in unparsed:
        engine.finish(table, recipe)
    for dump, _, _, table in planned:
        check_complete(dump.file, table.manifest.counts, allow_partial, "pages")


def _parts(
    table: Table, dump: Dump, number: int, superseded: Collection[int]
) -> Iterator[Part[_DumpPiece]]:
    for index, piece in enumerate(without_records(pieces_of(dump, PLANNED_WORKERS), superseded)):
        yield Part(table, index, _DumpPiece(dump, piece, number << 48 | index << 28), piece.work)


def _page_batches(shard: _DumpPiece, tally: Tally) -> Iterator[pa.RecordBatch]:
    pages: list[Page] = []
    first_page, characters = shard.first_page, 0
    for page in read_pages(shard.dump, shard.piece, tally):
        pages.append(page)
        characters += sum(len(section.text) for section in page.sections)
        if characters >= CHARACTERS_PER_BATCH:
            yield _batch(pages, first_page)
            pages, first_page, characters = [], first_page + len(pages), 0
    yield _batch(pages, first_page)


def _batch(pages: Sequence[Page], first_page: int) -> pa.RecordBatch:
    columns = [
        range(first_page, first_page + len(pages)),
        [page.page_id for page in pages],
        [page.title for page in pages],
        [page.redirect for page in pages],
        [page.concept for page in pages],
        [page.is_disambiguation for page in pages],
        [page.categories for page in pages],
        [list(_section_rows(page)) for page in pages],
        [
            [
                (position, start, end, section.text[start:end], target, in_list)
                for position, section in enumerate(page.sections)
                for start, end, target, in_list in section.links
            ]
            for page in pages
        ],
    ]
    return pa.record_batch(columns, schema=SCHEMA)


def _section_rows(page: Page) -> Iterator[tuple[object, ...]]:
    sources = section_sources(page.wikitext, page.sections)
    top_section, sizes = 0, section_sizes(sources, page.sections)
    for position, (section, size) in enumerate(zip(page.sections, sizes, strict=True)):
        if section.level <= 2:
            top_section = position
        level, heading = section.level, section.heading
        markup = count_markup(sources[position]) if sources else None
        yield position, level, heading, title_key(heading), top_section, section.text, *size, markup
