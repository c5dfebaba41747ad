"""Choosing one copy of a wiki's pages, which Wikimedia publishes in several forms."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wikiweave.corpus.dumps.header import Dump
from wikiweave.corpus.dumps.missing_parts import warn_of_missing_parts
from wikiweave.corpus.files import natural_order
from wikiweave.progress import log

_PACKING = r"(?:\.bz2|\.gz|\.xz)?"
_ARTICLES = re.compile(
    r"(?P<run>.*)-(?P<job>pages-(?:articles|meta-current)(?:-multistream)?)"
    rf"(?P<part>\d*\.xml(?:-p\d+p\d+)?){_PACKING}"
)
_EXPORT = re.compile(rf"(?P<run>.*)(?P<job>-)(?P<part>p\d+p\d+\.xml){_PACKING}")
_HTML = re.compile(r"(?P<run>.*)-(?P<job>enterprise-html)(?P<part>)\..*")
_DATED_RUN = re.compile(r"[a-z_-]+wiki-(?:ns0-)?(\d{4}-?\d\d-?\d\d|latest)")
_YEAR_ONWARDS = re.compile(r"(?<=wiki-)(?:\d{4,8}|latest)")


class _Edition(NamedTuple):
    """One form of a dump. Of several, the one that sorts last is read."""

    date: str
    is_one_file: bool
    is_articles: bool
    job: str


def newest_edition(dumps: Sequence[Dump]) -> list[Dump]:
    """Return the dumps to read for one wiki: the newest run, as one file if possible.

    Files that are not named as Wikimedia names them are all read.
    """
    kept: list[Dump] = []
    runs: dict[str, dict[_Edition, dict[str, Dump]]] = {}
    # A file and its unpacked copy are the same part, and the unpacked one is quicker to read.
    for dump in sorted(dumps, key=lambda dump: dump.file.compression is None):
        name = dump.file.name.lower()
        found = _ARTICLES.fullmatch(name) or _EXPORT.fullmatch(name) or _HTML.fullmatch(name)
        if found is None:
            kept.append(dump)
            continue
        dated = _DATED_RUN.fullmatch(found["run"])
        date, part = dated[1].replace("-", "") if dated else "", found["part"]
        edition = _Edition(date, part in ("", ".xml"), "articles" in name, found["job"])
        folder = dump.file.location.removesuffix(dump.file.name)
        run = "" if dated else folder + found["run"]
        runs.setdefault(run, {}).setdefault(edition, {})[part] = dump
    for editions in runs.values():
        warn_of_missing_parts([dump.file for dump in editions[max(editions)].values()])
        kept += editions[max(editions)].values()
    kept.sort(key=lambda dump: (_date_in_name(dump), natural_order(dump.file.name)))
    if len(set(map(_date_in_name, kept)) - {""}) > 1:
        names = ", ".join(dump.file.name for dump in kept[-5:])
        log.warning("Reading dumps of several dates. Each title's newest text is used: %s", names)
    return kept


def _date_in_name(dump: Dump) -> str:
    found = _YEAR_ONWARDS.search(dump.file.name.lower())
    return found[0] if found else ""
