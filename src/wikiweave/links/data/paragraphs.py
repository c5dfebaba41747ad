"""Paragraphs with their links, from the articles of some folds."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal, NamedTuple

from wikiweave.engine.local import Engine
from wikiweave.engine.sql import Query
from wikiweave.folds import HELD_OUT_FOLD, VALIDATION_FOLD
from wikiweave.workspace.folder import Workspace

MIN_PROSE_CHARACTERS = 80

Kind = Literal["prose", "dates", "list_items"]
"""Only prose links are scored. The others are mostly copying, or lack context."""


class Split(NamedTuple):
    """The articles in the folds `first` to `last` if `inside`, and otherwise all other articles."""

    first: int
    last: int
    inside: bool

    @classmethod
    def training(cls, validation: bool) -> "Split":
        return cls(HELD_OUT_FOLD, VALIDATION_FOLD if validation else HELD_OUT_FOLD, False)

    @classmethod
    def scoring(cls, validation: bool) -> "Split":
        fold = VALIDATION_FOLD if validation else HELD_OUT_FOLD
        return cls(fold, fold, True)

    @property
    def params(self) -> dict[str, int]:
        return {"first_fold": self.first, "last_fold": self.last, "inside": self.inside}


class Anchor(NamedTuple):
    start: int
    end: int
    label: int
    """The concept's row in the vocabulary."""


@dataclass(frozen=True)
class Paragraph:
    text: str
    anchors: list[Anchor]
    article: str | None = None
    """The article's concept."""
    kind: Kind = "prose"


@dataclass(frozen=True)
class ParagraphReader:
    ws: Workspace
    split: Split
    labels: Mapping[str, int]
    engine: Engine = field(default_factory=Engine)

    def by_kind(self, lang: str, skipped: Counter[str]) -> Iterator[Paragraph]:
        """Yield each paragraph once for each kind of link in it."""
        for paragraph, in_list in self._lines(lang, skipped):
            text, kinds = paragraph.text, dict[Kind, list[Anchor]]()
            for anchor in paragraph.anchors:
                if kind := _kind(text, text[anchor.start : anchor.end], in_list):
                    kinds.setdefault(kind, []).append(anchor)
                else:
                    skipped[f"paragraph under {MIN_PROSE_CHARACTERS} characters"] += 1
            for kind, anchors in kinds.items():
                yield Paragraph(text, anchors, paragraph.article, kind)

    def scored(self, lang: str, skipped: Counter[str]) -> Iterator[Paragraph]:
        for paragraph in self.by_kind(lang, skipped):
            if paragraph.kind == "prose":
                yield paragraph
            else:
                skipped[paragraph.kind.replace("_", " ")] += len(paragraph.anchors)

    def with_all_links(self, lang: str, skipped: Counter[str]) -> Iterator[Paragraph]:
        return (paragraph for paragraph, _ in self._lines(lang, skipped))

    def _lines(self, lang: str, skipped: Counter[str]) -> Iterator[tuple[Paragraph, bool]]:
        """Yield each line with a link to the vocabulary, and whether it is a list item."""
        views = {name: self.ws.table(name, lang) for name in ("links", "sections")}
        query = Query("links/sql/linked_sections.sql", views, self.split.params)
        for batch in self.engine.stream(query):
            for section in batch.to_pylist():
                lines = section["text"].split("\n")
                starts = [0, *accumulate(len(line) + 1 for line in lines)]
                anchors: dict[tuple[int, bool], list[Anchor]] = {}
                for link in sorted(section["links"], key=lambda link: link["start"]):
                    if (label := self.labels.get(link["concept"])) is None:
                        skipped["concept outside the vocabulary"] += 1
                        continue
                    line = bisect_right(starts, link["start"]) - 1
                    anchor = Anchor(link["start"] - starts[line], link["end"] - starts[line], label)
                    anchors.setdefault((line, link["in_list"]), []).append(anchor)
                for (line, in_list), found in anchors.items():
                    yield Paragraph(lines[line], found, section["concept"]), in_list


def _kind(line: str, anchor: str, in_list: bool) -> Kind | None:
    if any(character.isdigit() for character in anchor):
        return "dates"
    if in_list:
        return "list_items"
    return "prose" if len(line) >= MIN_PROSE_CHARACTERS else None
