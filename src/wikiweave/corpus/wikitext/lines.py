"""Markup at the start of a line: headings, lists and paragraphs."""

from wikiweave.corpus.wikitext.marks import GAP, HEADING, ITEM, WRAP

MAX_HEADING_LEVEL = 6

_BLANK = f" \t{GAP}"
_BLOCK_STARTS = frozenset("=*#:;-|!")


def marked_heading(line: str) -> str | None:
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
                block = marked_heading(line)
            elif first == "-":
                block = line.lstrip("-") if line.startswith("----") else None
            elif first in "|!":
                # A row with no sign of a table around it.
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
