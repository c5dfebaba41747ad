"""Where a table ends if a dropped template opened or closed it.

All that is left of such a template is a gap, usually on a line of its own. A row is easy to tell,
so the question is whether the lines after a row go on with its cell, or follow the table.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from wikiweave.corpus.wikitext.marks import BLOCK, GAP

_BLANK = f" \t{BLOCK}"
# A row may also start with a template, and then shows by its cells or attributes.
ROW = re.compile(
    rf"\n(?:[ \t:{GAP}{BLOCK}]*+(?:\{{\||\|\}})|[{_BLANK}{GAP}]*+[|!]"
    rf"|[{_BLANK}]*+{GAP}(?:[^\n|!]*+(?:[|!](?![|!])[^\n|!]*+)*+[|!]"
    rf"|[ {GAP}]*+(?:class|style|colspan|rowspan|align|bgcolor|width) ?=))"
)
_GAP_LINE = re.compile(rf"\n[{_BLANK}]*+{GAP}[{_BLANK}{GAP}]*+(?=\n|\Z)")
_GAP_FIRST = re.compile(rf"\n[{_BLANK}]*+{GAP}")
_BLANK_LINE = re.compile(r"\n[ \t]*+\n")
_HEADING = re.compile(r"\n=[^\n]*=[ \t]*+(?=\n|\Z)")
_NO_TEXT = f"{_BLANK}{GAP}\n"


class Row(NamedTuple):
    """A line of table markup from its line break on, or a whole table inside another."""

    start: int
    end: int
    markup: str
    """The line without its indent."""


def row_at(text: str, start: int) -> Row:
    end = text.find("\n", start + 1)
    end = len(text) if end < 0 else end
    return Row(start, end, text[start + 1 : end].lstrip(f"{_BLANK}:{GAP}"))


def rows_from(text: str, position: int, ends: Mapping[int, int]) -> Iterator[Row]:
    """Yield the rows after a position. `ends` says where each closed table ends, by its start."""
    while found := ROW.search(text, position):
        row = row_at(text, found.start())
        position = ends.get(row.start, row.end)
        # A picture's caption may also go on after a line break and a pipe.
        if row.start in ends or row.markup.count("]]") <= row.markup.count("[["):
            yield Row(row.start, position, row.markup)


def follows_template(text: str, row: Row, earliest: int) -> bool:
    """Whether a template that could open a table stands just before a row, or starts it."""
    before = text[earliest : row.start].rstrip(f"{_BLANK}\n")
    return before.endswith(GAP) or bool(_GAP_FIRST.match(text, row.start))


def is_two_tables(text: str, first: Row, ends: Mapping[int, int]) -> bool:
    """Whether a template closes this table, so that its `|}` belongs to a later one."""
    end = ends[first.start]
    if not _GAP_LINE.search(text, first.start, end):
        return False
    last, is_closed, has_prose = first, False, False
    for row in rows_from(text, first.end, ends):
        if row.start >= end:
            break
        between = text[last.end : row.start]
        if not is_closed and not last.markup.rstrip().endswith("|"):
            is_closed = bool(_GAP_LINE.match("\n" + between.lstrip("\n")))
        has_prose = is_closed and (has_prose or bool(between.strip(_NO_TEXT)))
        if row.start not in ends:
            if has_prose and _GAP_LINE.match("\n" + between.rstrip().rpartition("\n")[2]):
                return True
            is_closed = has_prose = False
        last = row
    return False


def open_table_end(text: str, first: Row, ends: Mapping[int, int]) -> int:
    """Return the end of a table that lacks its `{|`, its `|}` or both.

    Ending too early does little harm, as the next row then starts a table again.
    """
    last = first
    for row in rows_from(text, first.end, ends):
        if heading := _HEADING.search(text, last.end, row.start):
            return _last_cell_end(text, last, heading.start())
        if _is_outside(text, last, row):
            return _last_cell_end(text, last, row.start)
        if row.markup.startswith("|}"):
            return text.index("|}", row.start) + 2
        last = row
    heading = _HEADING.search(text, last.end)
    return _last_cell_end(text, last, heading.start() if heading else len(text))


def _is_outside(text: str, last: Row, row: Row) -> bool:
    """Whether the text between two rows lies between two tables."""
    if not text[last.end : row.start].strip(_NO_TEXT):
        return False
    if last.markup.startswith("|-") and not _GAP_FIRST.search(text, last.end, row.start):
        return True
    closer = _GAP_FIRST.search(text, last.end, row.start)
    if row.markup.startswith("{|"):
        return closer is not None or _may_have_closed(text, last)
    closer = _GAP_LINE.search(text, last.end, row.start) or (
        closer if _BLANK_LINE.search(text, last.end, row.start) else None
    )
    return closer is not None and follows_template(text, row, closer.end())


def _may_have_closed(text: str, row: Row) -> bool:
    """Whether this is an inner table that a template closed, so that `|}` closed the outer."""
    return row.markup.startswith("{|") and bool(_GAP_LINE.search(text, row.start, row.end))


def _last_cell_end(text: str, last: Row, limit: int) -> int:
    if last.markup.startswith("|-") or _may_have_closed(text, last):
        return last.end
    alone, leading, blank = (
        found.start() if (found := pattern.search(text, last.end, limit)) else limit
        for pattern in (_GAP_LINE, _GAP_FIRST, _BLANK_LINE)
    )
    # A template with text beside it is more often a part of the cell.
    beside_text = last.end if last.markup.rstrip().endswith(GAP) else leading
    if alone < limit and not beside_text <= blank < alone:
        return alone
    return min(beside_text, blank)
