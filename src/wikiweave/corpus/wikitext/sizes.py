"""The size of each section's wikitext, which translation tools use to estimate the work."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from wikiweave.corpus.wikitext.sections import Section

# Comments are matched so that the headings inside them are skipped.
_HEADING = re.compile(
    r"<!--.*?(?:-->|\Z)|\n(=[^\n]*=)[ \t]*+(?:<!--[^\n]*-->)?[ \t]*+(?=\n|\Z)", re.DOTALL
)


class Size(NamedTuple):
    bytes: int
    """From the start of the heading to the start of the next."""
    characters: int
    """The same, without the line of a level-2 heading."""


def section_sources(wikitext: str, sections: Sequence[Section]) -> list[str] | None:
    """Return each section's wikitext. None if it is unknown, or markup hides or adds a heading."""
    starts = [found.start() for found in _HEADING.finditer("\n" + wikitext) if found[1]]
    if not wikitext or len(starts) != len(sections) - 1:
        return None
    return [wikitext[start:end] for start, end in pairwise([0, *starts, len(wikitext)])]


def section_sizes(sources: Sequence[str] | None, sections: Sequence[Section]) -> list[Size]:
    """Return the size of each section's source, or of its plain text where there are none."""
    if sources is None:
        return [Size(len(section.text.encode()), len(section.text)) for section in sections]
    return [
        Size(len(source.encode()), len(source.partition("\n")[2] if s.level in (1, 2) else source))
        for s, source in zip(sections, sources, strict=True)
    ]
