"""A worklist as a table to share: CSV for a spreadsheet, or a wikitable for a project's page."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from wikiweave.sections.advice.skeleton import as_text
from wikiweave.sections.worklist.entries import WantedSection, WorklistEntry
from wikiweave.sections.worklist.subjects import UnwrittenSubject
from wikiweave.tabular import spreadsheet_safe

WorklistFormat = Literal["csv", "wikitable"]
ENTRY_COLUMNS = ("article", "words", "missing", "unnamed", "versions")
SUBJECT_COLUMNS = ("concept", "links", "versions")


class _Item(NamedTuple):
    """A part of a cell."""

    text: str
    page: str | None = None
    """What it links to, with the prefix of its wiki."""


_Row = Sequence[Sequence[_Item]]


def entry_table(entries: Iterable[WorklistEntry], format: WorklistFormat) -> str:
    return _WRITERS[format](ENTRY_COLUMNS, map(_entry_row, entries))


def subject_table(subjects: Iterable[UnwrittenSubject], format: WorklistFormat) -> str:
    return _WRITERS[format](SUBJECT_COLUMNS, map(_subject_row, subjects))


def _entry_row(entry: WorklistEntry) -> _Row:
    def items(sections: Iterable[WantedSection]) -> Iterator[_Item]:
        for section in sections:
            lang, heading = next(iter(section.languages.items()))
            size = f"empty, {section.words}" if section.empty else section.words
            text = f"{section.title or f'{lang}: {heading}'} ({size})"
            yield _Item(text, f"{lang}:{entry.versions[lang].title}#{heading}")

    versions = entry.versions.items()
    return (
        [_Item(entry.article, entry.article)],
        [_Item(str(entry.words))],
        list(items(entry.missing)),
        list(items(entry.unnamed)),
        [_Item(f"{lang}: {v.title} ({v.words})", f"{lang}:{v.title}") for lang, v in versions],
    )


def _subject_row(subject: UnwrittenSubject) -> _Row:
    versions = [_Item(f"{lang}: {t}", f"{lang}:{t}") for lang, t in subject.versions.items()]
    return [_Item(subject.concept)], [_Item(str(subject.links))], versions


def _as_csv(columns: Sequence[str], rows: Iterable[_Row]) -> str:
    cells = ([spreadsheet_safe("; ".join(i.text for i in cell)) for cell in row] for row in rows)
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows([columns, *cells])
    return text.getvalue()


def _as_wikitable(columns: Sequence[str], rows: Iterable[_Row]) -> str:
    lines = ['{| class="wikitable sortable"', "! " + " !! ".join(map(str.capitalize, columns))]
    for row in rows:
        lines += "|-", "| " + " || ".join(" · ".join(map(_wikitext, cell)) for cell in row)
    return "\n".join([*lines, "|}\n"])


def _wikitext(item: _Item) -> str:
    if item.page is None:
        return as_text(item.text)
    # A link's target cannot hold these even as entities, and only a heading can have them.
    page = item.page.partition("#")[0] if set(item.page) & set("[]{}<>|") else item.page
    return f"[[:{as_text(page)}|{as_text(item.text)}]]"


_WRITERS = {"csv": _as_csv, "wikitable": _as_wikitable}
