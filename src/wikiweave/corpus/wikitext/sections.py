"""The last layer: marked text becomes sections, with each link's offsets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from wikiweave.corpus.sites.titles import decode_entities
from wikiweave.corpus.wikitext.marks import ANCHOR, BLOCK, GAP, HEADING, ITEM, WRAP

# What is left of `(…; born 1900)` or `(…)` when a template held the dots.
_HOLE = re.compile(rf"([(（])[ ,;:，、；]*+{GAP}[ ,;:，、；{GAP}]*+([)）]?)")
_BEFORE_STOP = re.compile(rf" {GAP}++(?=[,.](?:\s|$))")
_SPACES = re.compile("  +")


class Link(NamedTuple):
    start: int
    end: int
    target: str
    in_list: bool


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
        text = _HOLE.sub(lambda hole: GAP if hole[2] else hole[1], text)
        text = _BEFORE_STOP.sub("", text).replace(GAP, "")
    return _SPACES.sub(" ", text)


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
            links.append(Link(start, start + len(words), target, in_list))
        offset = end
    return "".join(pieces)
