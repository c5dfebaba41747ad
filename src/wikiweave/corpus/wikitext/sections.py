"""The last layer: marked text becomes sections, with each link's offsets."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from wikiweave.corpus.sites.titles import decode_entities
from wikiweave.corpus.wikitext.holes import close_gaps, remove_empty_pairs
from wikiweave.corpus.wikitext.marks import ANCHOR, BLOCK, GAP, HEADING, ITEM, WRAP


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
    has_gaps = GAP in marked
    # Entities are still undecoded here, so brackets in `<nowiki>` stay.
    text = decode_entities(remove_empty_pairs(marked) if has_gaps else marked)
    text = text.replace(WRAP, " ").replace("\xa0", " ").replace("\t", " ")
    if has_gaps:
        text = close_gaps(text)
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
