"""The first pass over a wiki's dumps, which finds its templates and modules wherever they stand."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from wikiweave.corpus.dumps.header import Dump
from wikiweave.corpus.dumps.page import DroppedError
from wikiweave.corpus.dumps.pieces import Piece, pieces_of
from wikiweave.corpus.dumps.xml_pages import newest_text, page_element
from wikiweave.corpus.sites.site import TEMPLATE_NAMESPACE
from wikiweave.corpus.wikitext.expansion.library import (
    MODULE_NAMESPACE,
    LibraryFile,
    LibraryPage,
    write_library,
)
from wikiweave.engine.pool import ordered_map
from wikiweave.progress import progress
from wikiweave.workspace.table import Tally, add_counts, new_tally

# Most pages are not templates, and their start tells all that is needed of them.
_HEAD = re.compile(rb"<title>([^<]*+)</title>\s*+(?:<ns>\s*+(\d{1,9})\s*+</ns>)?")
_TIMESTAMP = re.compile(rb"<timestamp>(\d{4}-\d\d-\d\d)")
_DAY_IN_NAME = re.compile(r"wiki-(20\d\d)-?(\d\d)-?(\d\d)?(?!\d)")
FOUND = "template pages"


def library_pages(dump: Dump, piece: Piece, tally: Tally) -> Iterator[LibraryPage]:
    """`tally` gets how many have a source, and the last change's day. Parsing reports damage."""
    namespaces, newest = {**dump.site.namespaces, "module": MODULE_NAMESPACE}, b""
    for record in piece.records(new_tally()):
        if not (head := _HEAD.search(record, 0, 2000)):
            continue
        title = html.unescape(head[1].decode(errors="replace"))
        prefix, colon, rest = title.partition(":")
        namespace = int(head[2] or (colon and namespaces.get(prefix.lower())) or 0)
        source = None
        if namespace in (TEMPLATE_NAMESPACE, MODULE_NAMESPACE):
            with suppress(DroppedError):
                source = newest_text(page_element(record))
                tally[FOUND]["sources"] += 1
        if changed := _TIMESTAMP.search(record, 0, 2000):
            newest = max(newest, changed[1])
        yield LibraryPage(namespace, rest if namespace and colon else title, source)
    tally["last change"][newest.decode()] += 1


def day_of(dumps: Sequence[Dump], tally: Tally) -> datetime:
    """The day in a dump's name, or else that of its last change."""
    named = (_DAY_IN_NAME.search(dump.file.name) for dump in dumps)
    days = sorted("-".join(found.groups("01")) for found in named if found)
    for day in reversed([*sorted(tally["last change"]), *days]):
        with suppress(ValueError):
            return datetime.fromisoformat(day).replace(tzinfo=UTC)
    return datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)


@contextmanager
def temporary_library(dumps: Sequence[Dump], workers: int) -> Iterator[LibraryFile | None]:
    """For one wiki's dumps. None if they hold no template."""
    tally, dumps = new_tally(), [dump for dump in dumps if not dump.is_html]

    def pages() -> Iterable[LibraryPage]:
        pieces = ((dump, piece) for dump in dumps for piece in pieces_of(dump, workers))
        with progress("Finding templates", sum(dump.file.size for dump in dumps)) as advance:
            for found, counts, work in ordered_map(_listed, pieces, workers):
                yield from found
                add_counts(tally, counts)
                advance(work)

    with TemporaryDirectory(prefix="wikiweave-templates-") as folder:
        write_library(path := Path(folder) / "templates.sqlite", pages())
        yield LibraryFile(path, day_of(dumps, tally)) if tally[FOUND] else None


def _listed(task: tuple[Dump, Piece]) -> tuple[list[LibraryPage], Tally, int]:
    tally = new_tally()
    return list(library_pages(*task, tally)), tally, task[1].work
