"""Markup at the start of a line: tables, headings, lists and paragraphs."""

import re

from wikiweave.corpus.wikitext.marks import BLOCK, GAP, HEADING, ITEM, WRAP

MAX_HEADING_LEVEL = 6

_TABLE_EDGE = re.compile(rf"\n[ \t:{GAP}{BLOCK}]*+(?:(\{{\|)|\|\}})")
_HEADING_LINE = re.compile(r"\n=[^\n]*+")
_BLANK = f" \t{GAP}"
_BLOCK_STARTS = frozenset("=*#:;-|!")


def remove_tables(text: str) -> str:
    """Return the text without tables. Their headings are kept, as tables also lay out sections."""
    kept: list[str] = []
    copied = depth = 0
    for edge in _TABLE_EDGE.finditer(text):
        if edge.lastindex:
            depth += 1
            if depth == 1:
                kept.append(text[copied : edge.start()])
                copied = edge.start()
        elif depth > 1:
            depth -= 1
        else:
            # At depth 0 a template opened the table, and `mark_lines` drops its rows.
            before = text[copied : edge.start()]
            kept += _headings_in(before) if depth else before, f"\n\n{GAP}"
            copied, depth = edge.end(), 0
    kept.append(_headings_in(text[copied:]) if depth else text[copied:])
    return "".join(kept)


def _headings_in(table: str) -> str:
    return "".join(line for line in _HEADING_LINE.findall(table) if _heading(line[1:]))


def _heading(line: str) -> str | None:
    line = line.rstrip(" \t")
    opening, closing = len(line) - len(line.lstrip("=")), len(line) - len(line.rstrip("="))
    level = min(opening, closing, MAX_HEADING_LEVEL, (len(line) - 1) // 2)
    return f"{HEADING}{level}{line[level:-level]}" if level > 0 else None


def mark_lines(text: str) -> str:
    """Put each paragraph, heading and list item on one line.

    Headings and items start with a mark.
    """
    marked: list[str] = []
    separator = "\n"
    for line in text.split("\n"):
        first = line[:1]
        if first in _BLOCK_STARTS:
            if first in "*#:;":
                block: str | None = ITEM + line.lstrip("*#:; ")
            elif first == "=":
                block = _heading(line)
            elif first == "-":
                block = line.lstrip("-") if line.startswith("----") else None
            elif first in "|!":
                # A row of a table that a template opened.
                block = "" if first == "|" or separator == "\n" else None
            else:
                block = None
            if block is not None:
                marked += "\n", block
                separator = "\n"
                continue
        if first not in _BLANK or line.strip(_BLANK):
            marked += separator, line
            separator = WRAP
        else:
            separator = "\n"
    return "".join(marked)
