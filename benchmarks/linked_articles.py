"""Whole articles with their editors' links, against which suggestions are trained and scored."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.links.data.paragraphs import Split
from wikiweave.workspace.folder import Workspace


@dataclass(frozen=True)
class LinkedArticle:
    title: str
    concept: str
    text: str
    anchors: dict[str, set[str]]
    """The anchor texts of each linked concept."""
    links: list[tuple[int, int, str | None]]
    """Each link's start, end and concept, if it has one."""

    def has_link(self, concept: str, anchor: str) -> bool:
        return anchor in self.anchors.get(concept, ())


def linked_articles(
    ws: Workspace, lang: str, split: Split, max_characters: int
) -> Iterator[LinkedArticle]:
    """Yield the split's articles that have a resolved link, cut after a whole paragraph."""
    in_folds = pc.field("fold").isin(range(split.first, split.last + 1))
    links = defaultdict(list)
    for link in ws.table("links", lang).read(where=in_folds).to_pylist():
        links[link["article"], link["section"]].append(link)
    titles = pa.array({title for title, _ in links}, pa.string())
    sections = ws.table("sections", lang).read(where=pc.field("article").isin(titles)).to_pylist()
    for (title, concept), rows in groupby(sections, itemgetter("article", "concept")):
        texts, anchors, remaining, placed, offset = [], defaultdict(set), max_characters, [], 0
        for section in rows:
            text = section["text"]
            texts.append(
                text if len(text) <= remaining else text[: max(remaining, 0)].rpartition("\n")[0]
            )
            for link in links[title, section["section"]]:
                if link["end"] <= len(texts[-1]):
                    target = link["target_concept"]
                    placed.append((offset + link["start"], offset + link["end"], target))
                    if target:
                        anchors[target].add(link["anchor"])
            offset += len(texts[-1]) + bool(texts[-1])
            remaining -= len(text)
        if anchors:
            yield LinkedArticle(
                title, concept, "\n".join(filter(None, texts)), dict(anchors), placed
            )
