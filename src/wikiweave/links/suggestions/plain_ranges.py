"""The parts of wikitext that are outside all markup, where add-a-link's client looks for words."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from wikiweave.links.suggestions.placing import Range, ranges_between

_WHOLE = re.compile(
    r"<!--.*?(?:-->|\Z)|^=[^\n]*=[ \t]*$|&#?\w++;|\b(?:https?|ftp)://[^\s<>\[\]{}|]++"
    r"|\[(?:https?:|ftp:)?//[^\]\n]*+\]",
    re.DOTALL | re.MULTILINE,
)
_MARK = re.compile(
    r"\{\{|\}\}|\[\[|\]\]|^[ :]*+\{\||^ *+\|\}(?!\})|''++|\n|<(/?)([A-Za-z]\w*+)[^<>]*+>",
    re.MULTILINE,
)
_OPENERS = {"}}": "{{", "]]": "[[", "|}": "{|"}
_EMPHASIS = {2: ["i"], 3: ["b"], 4: ["b"]}


def plain_ranges(wikitext: str) -> list[Range]:
    """Leaves out templates, links, tables, headings, tags and their content, bold and italics."""
    whole = [match.span() for match in _WHOLE.finditer(wikitext)]
    uncommented = re.sub(r"(?s)<!--.*?(?:-->|\Z)", lambda found: " " * len(found[0]), wikitext)
    return list(ranges_between([*whole, *_paired(uncommented)], len(wikitext)))


def range_around(span: Range, ranges: Sequence[Range]) -> Range | None:
    """Return the one of the sorted ranges that holds the span."""
    place = bisect_right(ranges, span[0], key=lambda own: own[0]) - 1
    return ranges[place] if place >= 0 and span[1] <= ranges[place][1] else None


def _paired(wikitext: str) -> Iterator[Range]:
    opened, emphasis = defaultdict[str, list[int]](list), dict[str, int]()
    for mark in _MARK.finditer(wikitext):
        name, closes = mark[0].lstrip(" :"), False
        if name == "\n":
            # Bold and italics end with their line.
            yield from ((emphasis.pop(kind), mark.start()) for kind in list(emphasis))
            continue
        if name[0] == "'":
            for kind in _EMPHASIS.get(len(name), ["i", "b"]):
                if kind in emphasis:
                    yield emphasis.pop(kind), mark.end()
                else:
                    emphasis[kind] = mark.start()
            continue
        if mark[2]:
            yield mark.span()
            if name.endswith("/>"):
                continue
            name, closes = mark[2].lower(), bool(mark[1])
        elif name in _OPENERS:
            name, closes = _OPENERS[name], True
        if not closes:
            opened[name].append(mark.start())
        elif opened[name]:
            yield opened[name].pop(), mark.end()
