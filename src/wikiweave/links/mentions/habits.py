"""Counting a wiki's habits: which phrases its editors link, and where their links start and end."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import takewhile
from typing import Any, NamedTuple

import pyarrow as pa

from wikiweave.links.mentions.words import Words
from wikiweave.vectors.words import word_spans


class Usage(NamedTuple):
    """Of a phrase, a word, or a kind of boundary (`Words.boundary`)."""

    share: float = 0
    """The share of all articles that contain it."""
    seen: int = 0
    linked: int = 0
    """Of the articles that have any links, `seen` contain it and `linked` link it."""
    uses: int = 0
    """How often it occurs in those articles."""
    link_ends: int = 0
    link_goes_on: int = 0
    """How often a link ends just before it, and how often one goes on over it."""
    link_starts: int = 0
    link_came_over: int = 0
    """How often a link starts just after it, and how often one has started before."""


SCHEMA = pa.schema(
    {"phrase": pa.string(), "share": pa.float64()} | dict.fromkeys(Usage._fields[1:], pa.int64())
)


class HabitCounter:
    def __init__(self, anchors: Collection[str]) -> None:
        self._prefixes = {anchor[:end] for anchor in anchors for _, end in word_spans(anchor)}
        self._counts = {name: Counter[str]() for name in Usage._fields}
        self._articles = 0

    def add(self, article: Mapping[str, Any]) -> None:
        """Count a row of `sampled_articles.sql`."""
        links, counts = article["links"] or (), self._counts
        present = {link["anchor"] for link in links}
        counts["linked"].update(present)
        texts = {section["section"]: Words(section["text"]) for section in article["sections"]}
        for words in texts.values():
            present.update(words.words)
            # An article with no links is no evidence about what editors link.
            if links:
                counts["uses"].update(words.words)
                for first in (at for at, word in enumerate(words.words) if word in self._prefixes):
                    present.update(
                        takewhile(self._prefixes.__contains__, words.phrases_from(first))
                    )
        for link in links:
            self._add_edges(texts[link["section"]], link["start"], link["end"])
        counts["share"].update(present)
        counts["seen"].update(present if links else ())
        self._articles += 1

    def table(self) -> pa.Table:
        phrases = sorted(set().union(*self._counts.values()))
        columns: dict[str, Any] = {n: [c[p] for p in phrases] for n, c in self._counts.items()}
        columns["share"] = [count / self._articles for count in columns["share"]]
        return pa.table({"phrase": phrases, **columns}, schema=SCHEMA)

    def _add_edges(self, words: Words, start: int, end: int) -> None:
        first = bisect_right(words.spans, start, key=lambda span: span[1])
        after, counts = bisect_left(words.spans, end, key=lambda span: span[0]), self._counts
        if first >= after:
            return
        counts["link_starts"].update([words.boundary(first), *words.words[first - 1 : first]])
        counts["link_ends"].update([words.boundary(after), *words.words[after : after + 1]])
        for inner in range(first + 1, after):
            counts["link_came_over"].update([words.boundary(inner), words.words[inner - 1]])
            counts["link_goes_on"].update([words.boundary(inner), words.words[inner]])
