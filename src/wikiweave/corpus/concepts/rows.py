"""Converting the records of each kind of concept source into table rows."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

import orjson
import pyarrow as pa

from wikiweave.corpus.concepts.sources import (
    COLUMNS_READ,
    CONCEPT_TABLE,
    SITELINKS_SQL,
    WIKIDATA,
    Source,
)
from wikiweave.corpus.concepts.sql_rows import sql_rows, sql_text
from wikiweave.corpus.sites.site import Site, is_known_wiki, site_for
from wikiweave.corpus.sites.titles import is_article_title, normalise_title
from wikiweave.languages import is_wiki_code, wiki_code
from wikiweave.tabular import read_rows
from wikiweave.workspace.table import Tally

Row = tuple[str | int | bool | None, ...]

_ID, _TEXT, _FLAG = pa.int64(), pa.string(), pa.bool_()
SCHEMAS = {
    "sitelinks": pa.schema({"concept": _TEXT, "lang": _TEXT, "title": _TEXT}),
    "page_list": pa.schema({"page_id": _ID, "title": _TEXT, "is_redirect": _FLAG}),
    "redirects": pa.schema({"page_id": _ID, "target": _TEXT}),
    "page_props": pa.schema({"page_id": _ID, "concept": _TEXT, "disambiguation": _FLAG}),
    "langlinks": pa.schema({"lang": _TEXT, "page_id": _ID, "to_lang": _TEXT, "to_title": _TEXT}),
}
TABLE_OF_KIND = {
    **dict.fromkeys((CONCEPT_TABLE, WIKIDATA, SITELINKS_SQL), "sitelinks"),
    "page": "page_list",
    "redirect": "redirects",
    "page_props": "page_props",
    "langlinks": "langlinks",
}
_WIKIDATA_ID = re.compile(r"q\d+")
# What spreadsheets and databases write where a look-up failed.
_NO_ID = re.compile(r"#[\w/]+[!?]?|null|none|nan|n/?a|\\N|[-?]", re.IGNORECASE)


def concept_table_rows(source: Source, tally: Tally) -> Iterator[Row]:
    with source.file.open() as stream:
        name, columns = source.file.location, SCHEMAS["sitelinks"].names
        for _, (concept, wiki, title) in read_rows(stream, name, columns, (), {"language": "lang"}):
            concept = concept.upper() if _WIKIDATA_ID.fullmatch(concept) else concept
            is_missing = _NO_ID.fullmatch(concept)
            row = "the concept is a placeholder" if is_missing else _sitelink(concept, wiki, title)
            yield from _kept(row, tally)


def dump_rows(source: Source, line_blocks: Iterable[bytes], tally: Tally) -> Iterator[Row]:
    if source.kind == WIKIDATA:
        yield from _wikidata_rows(line_blocks, tally)
        return
    convert = _SQL_ROWS[source.kind]
    for values in sql_rows(line_blocks, source.columns, COLUMNS_READ[source.kind], tally):
        try:
            row = convert(source, *values)
        except ValueError as error:
            row = "not UTF-8" if isinstance(error, UnicodeError) else "malformed row"
        yield from _kept(row, tally)


def _kept(row: Row | str, tally: Tally) -> list[Row]:
    """Count the row and return it in a list. A string is the reason why a row was dropped."""
    if isinstance(row, str):
        tally["dropped"][row] += 1
        return []
    tally["read"]["rows"] += 1
    return [row]


def _wikidata_rows(line_blocks: Iterable[bytes], tally: Tally) -> Iterator[Row]:
    for line in (line for lines in line_blocks for line in lines.split(b"\n")):
        entity = line.strip().removeprefix(b"\xef\xbb\xbf").removeprefix(b"[").removesuffix(b",")
        tally["read"]["footers"] += entity.endswith(b"]")
        if entity := entity.removesuffix(b"]"):
            try:
                item = orjson.loads(entity)
                # PHP writes an empty object as [].
                links = (item.get("sitelinks") or {}).items()
                rows = [_sitelink(str(item["id"]), wiki, link["title"]) for wiki, link in links]
            except (ValueError, KeyError, TypeError, AttributeError):
                rows = ["malformed JSON"]
            for row in rows:
                yield from _kept(row, tally)


@lru_cache(maxsize=4096)
def _site_named(wiki: str) -> Site | None:
    if not is_wiki_code(code := wiki_code(wiki)):
        return None
    # Only its dump tells whether a new wiki capitalises titles, so the catalogue sees to that.
    return site_for(code) if is_known_wiki(code) else replace(site_for(code), capitalises=False)


def _sitelink(concept: str, wiki: str, title: str) -> Row | str:
    if not (concept and wiki and title):
        return "a cell is empty"
    if (site := _site_named(wiki)) is None:
        return "the site is no Wikipedia"
    title = normalise_title(title, site)
    return (concept, site.lang, title) if is_article_title(title, site) else "other namespace"


def _number(value: bytes) -> int:
    if len(value) > 18:
        raise ValueError(value)
    return int(value.strip(b"'"))


def _title(value: bytes) -> str:
    return sql_text(value).replace("_", " ")


def _item(_: Source, item: bytes, wiki: bytes, title: bytes) -> Row | str:
    return _sitelink(f"Q{_number(item)}", sql_text(wiki), sql_text(title))


def _page(_: Source, page: bytes, namespace: bytes, title: bytes, redirects: bytes) -> Row | str:
    if _number(namespace):
        return "other namespace"
    return _number(page), _title(title), bool(_number(redirects))


def _redirect(_: Source, page: bytes, namespace: bytes, title: bytes, wiki: bytes) -> Row | str:
    if _number(namespace) or sql_text(wiki):
        return "leads to no article"
    return _number(page), _title(title)


def _property(_: Source, page: bytes, name: bytes, value: bytes) -> Row | str:
    if (known := sql_text(name)) == "wikibase_item":
        return _number(page), sql_text(value).upper() or None, False
    return (_number(page), None, True) if known == "disambiguation" else "another property"


def _langlink(source: Source, page: bytes, wiki: bytes, title: bytes) -> Row | str:
    # A link to a section would join a subject to a broader one.
    if b"#" in title:
        return "leads to a section"
    link = _sitelink("-", sql_text(wiki), sql_text(title))
    return link if isinstance(link, str) else (source.lang, _number(page), *link[1:])


_SQL_ROWS: dict[str, Callable[..., Row | str]] = {
    SITELINKS_SQL: _item,
    "page": _page,
    "redirect": _redirect,
    "page_props": _property,
    "langlinks": _langlink,
}
