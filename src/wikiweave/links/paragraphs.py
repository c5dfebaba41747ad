"""Paragraphs with their links, from the training articles or the held-out ones."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal, NamedTuple

import pyarrow as pa

from wikiweave.engine.local import Engine
from wikiweave.engine.sql import Query
from wikiweave.workspace.folder import Workspace

HELD_OUT_FOLD = 0
MIN_PROSE_CHARACTERS = 80

Kind = Literal["prose", "dates", "list_items"]
"""Only prose links are trained on and scored. The others are mostly copying, or lack context."""


class Anchor(NamedTuple):
    start: int
    end: int
    label: int
    """The concept's row in the vocabulary."""


@dataclass(frozen=True)
class Paragraph:
    article: str | None
    """The article's concept."""
    kind: Kind
    text: str
    anchors: list[Anchor]


def choose_vocabulary(ws: Workspace, engine: Engine, size: int) -> pa.Table:
    views = {name: ws.tables(name) for name in ("links", "concepts")}
    params = {"held_out_fold": HELD_OUT_FOLD, "size": size}
    return engine.collect(Query("links/sql/vocabulary.sql", views, params))


def read_paragraphs(
    ws: Workspace,
    engine: Engine,
    lang: str,
    labels: Mapping[str, int],
    skipped: Counter[str],
    *,
    held_out: bool,
) -> Iterator[Paragraph]:
    """A paragraph comes once for each kind of link in it."""
    views = {name: ws.table(name, lang) for name in ("links", "sections")}
    params = {"held_out_fold": HELD_OUT_FOLD, "held_out": held_out}
    for batch in engine.stream(Query("links/sql/linked_sections.sql", views, params)):
        for section in batch.to_pylist():
            lines = section["text"].split("\n")
            starts = [0, *accumulate(len(line) + 1 for line in lines)]
            anchors: dict[tuple[int, Kind], list[Anchor]] = {}
            for link in sorted(section["links"], key=lambda link: link["start"]):
                index = bisect_right(starts, link["start"]) - 1
                start, end = link["start"] - starts[index], link["end"] - starts[index]
                if link["concept"] not in labels:
                    skipped["concept outside the vocabulary"] += 1
                elif kind := _kind(lines[index], lines[index][start:end], link["in_list"]):
                    anchor = Anchor(start, end, labels[link["concept"]])
                    anchors.setdefault((index, kind), []).append(anchor)
                else:
                    skipped[f"paragraph under {MIN_PROSE_CHARACTERS} characters"] += 1
            for (index, kind), found in anchors.items():
                yield Paragraph(section["concept"], kind, lines[index], found)


def _kind(line: str, anchor: str, in_list: bool) -> Kind | None:
    if any(character.isdigit() for character in anchor):
        return "dates"
    if in_list:
        return "list_items"
    return "prose" if len(line) >= MIN_PROSE_CHARACTERS else None
