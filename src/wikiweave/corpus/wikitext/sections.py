"""The last layer: marked text becomes sections, with each link's offsets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from wikiweave.corpus.sites.titles import decode_entities
from wikiweave.corpus.wikitext.marks import ANCHOR, BLOCK, GAP, HEADING, ITEM, WRAP

# What is left of `(…; born 1900)` or `(…)` when a template held the dots.
# A pattern that starts with one rare character is searched for several times as fast.
_HOLES = {
    bracket: re.compile(rf"({re.escape(bracket)})[ ,;:，、；]*+{GAP}[ ,;:，、；{GAP}]*+([)）]?)")
    for bracket in "(（"
}
# And of `(Berlin, …)`.
_BEFORE_BRACKET = re.compile(rf"{GAP}(?=[)）])")
_BETWEEN_SPACE_AND_STOP = re.compile(rf"{GAP}(?<= {GAP}){GAP}*+(?=[,.](?:\s|$))")


class Link(NamedTuple):
    start: int
    end: int
    target: str
    in_list: bool


# A named tuple's own constructor is written in Python, and this is the parser's hottest call.
_new_link = partial(tuple.__new__, Link)


@dataclass
class Section:
    level: int
    heading: str
    text: str = ""
    """A paragraph or list item on each line."""
    links: list[Link] = field(default_factory=list)


def split_sections(marked: str, targets: list[str]) -> list[Section]:
    remaining = iter(targets)
    lead, *others = _plain(marked).split(HEADING)
    sections = [_with_body(Section(0, ""), lead, remaining)]
    for other in others:
        line, _, body = other.partition("\n")
        if ANCHOR in line:
            for _ in range(line.count(ANCHOR) // 2):
                next(remaining)
        heading = line[1:].replace(ANCHOR, "").replace(BLOCK, " ").replace(ITEM, "")
        section = Section(int(line[0]), " ".join(heading.split()))
        sections.append(_with_body(section, body, remaining))
    return sections


def _plain(marked: str) -> str:
    text = decode_entities(marked).replace(WRAP, " ").replace("\xa0", " ").replace("\t", " ")
    if GAP in text:
        for bracket, pattern in _HOLES.items():
            if bracket in text:
                text = pattern.sub(lambda hole: GAP if hole[2] else hole[1], text)
        *bracketed, last = _BEFORE_BRACKET.split(text)
        text = "".join([*(piece.rstrip(f" ,;，、；{GAP}") for piece in bracketed), last])
        *ending_in_space, last = _BETWEEN_SPACE_AND_STOP.split(text)
        text = "".join([*(piece[:-1] for piece in ending_in_space), last]).replace(GAP, "")
    first, *after_spaces = text.split("  ")
    return " ".join([first, *filter(None, (piece.lstrip(" ") for piece in after_spaces))])


def _with_body(section: Section, body: str, targets: Iterator[str]) -> Section:
    lines: list[str] = []
    links = section.links
    offset = 0
    for line in body.replace(BLOCK, "\n").split("\n"):
        in_list = ITEM in line
        line = (line.replace(ITEM, "") if in_list else line).strip(" ")
        if ANCHOR in line:
            line = _unmark(line, offset, in_list, targets, links)
        if line:
            lines.append(line)
            offset += len(line) + 1
    section.text = "\n".join(lines)
    return section


def _unmark(
    line: str, offset: int, in_list: bool, targets: Iterator[str], links: list[Link]
) -> str:
    pieces = line.split(ANCHOR)
    for index in range(1, len(pieces), 2):
        anchor, target = pieces[index], next(targets)
        offset += len(pieces[index - 1])
        end = offset + len(anchor)
        if words := anchor.strip():
            start = offset if words is anchor else offset + anchor.index(words)
            links.append(_new_link((start, start + len(words), target, in_list)))
        offset = end
    return "".join(pieces)
