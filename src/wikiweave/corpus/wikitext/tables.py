"""Tables. They are removed, except for their headings and for text that is only set in columns."""

import re

from wikiweave.corpus.wikitext.attributes import is_hidden, is_layout
from wikiweave.corpus.wikitext.lines import marked_heading
from wikiweave.corpus.wikitext.marks import BLOCK, GAP
from wikiweave.corpus.wikitext.table_ends import (
    ROW,
    Row,
    follows_template,
    is_two_tables,
    open_table_end,
    row_at,
)

_EDGE = re.compile(rf"\n[ \t:{GAP}{BLOCK}]*+(?:(\{{\|)|\|\}})")
_HEADING_LINE = re.compile(r"\n=[^\n]*+")
_CELL_ATTRIBUTES = re.compile(r"[^|\[]*+\|")
_BETWEEN_CELLS = re.compile(r"\|\||!!")
_LIST_FOLLOWS = re.compile(r"\s*+(?:[^\n|]*+\n)?[*#;]")
_AFTER_TABLE = f"\n\n{GAP}"


def remove_tables(text: str) -> str:
    """Return the text without tables. Their headings are kept, as tables also lay out sections."""
    found = ROW.search(text)
    if found is None:
        return text
    ends = _table_ends(text, found.start())
    kept: list[str] = []
    copied = position = layout_end = 0
    while found:
        row = row_at(text, found.start())
        in_layout = row.start < layout_end
        end, shown = row.end, None
        if row.markup.startswith("{|") and is_layout(row.markup) and not is_hidden(row.markup):
            if not in_layout:
                layout_end = ends.get(row.start) or _next_heading(text, row.end)
            shown = "\n"
        elif row.markup.startswith("|}"):
            end, shown = found.end(), _AFTER_TABLE
        elif row.markup.startswith("{|") or _starts_table(text, row, position, in_layout):
            is_closed = row.start in ends and not is_two_tables(text, row, ends)
            end = ends[row.start] if is_closed else open_table_end(text, row, ends)
            headings = "" if is_hidden(row.markup) else _headings_in(text[row.start : end])
            shown = headings + _AFTER_TABLE
        elif in_layout and row.markup.startswith(("|", "!")):
            shown = _cells_text(row.markup)
        if shown is not None:
            kept += text[copied : row.start], shown
            copied = end
        position = end
        found = ROW.search(text, position)
    kept.append(text[copied:])
    return "".join(kept)


def _table_ends(text: str, position: int) -> dict[int, int]:
    """Return where each table with a `|}` ends, by its start."""
    ends: dict[int, int] = {}
    starts: list[int] = []
    for edge in _EDGE.finditer(text, position, text.rfind("|}") + 2):
        if edge.lastindex:
            starts.append(edge.start())
        elif starts:
            ends[starts.pop()] = edge.end()
    return ends


def _starts_table(text: str, row: Row, earliest: int, in_layout: bool) -> bool:
    """Whether a row outside any `{|` is the first of a table that a template opened."""
    if row.markup.count("]]") > row.markup.count("[["):
        return False
    is_new_row = row.markup.startswith(("|-", "|+"))
    if in_layout:
        return (is_new_row or row.markup[0] == "!") and follows_template(text, row, earliest)
    if row.markup.rstrip().endswith("|") and _LIST_FOLLOWS.match(text, row.end):
        # The template sets lists in columns.
        return False
    has_cells = row.markup[0] in "|!" and _BETWEEN_CELLS.search(row.markup, 1)
    return is_new_row or bool(has_cells) or follows_template(text, row, earliest)


def _cells_text(markup: str) -> str:
    if markup.startswith("|-"):
        return "\n"
    shown = []
    for cell in _BETWEEN_CELLS.split(markup[1:].removeprefix("+")):
        attributes = _CELL_ATTRIBUTES.match(cell)
        if not (attributes and is_hidden(attributes[0])):
            shown.append(cell[attributes.end() if attributes else 0 :].strip())
    return "".join(f"\n\n{cell}" for cell in shown)


def _next_heading(text: str, position: int) -> int:
    found = text.find("\n=", position)
    return len(text) if found < 0 else found


def _headings_in(table: str) -> str:
    return "".join(line for line in _HEADING_LINE.findall(table) if marked_heading(line[1:]))
