"""A wiki's anchor statistics. They are kept in the user's cache, so suggesting only reads."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

import pyarrow as pa
from filelock import FileLock

from wikiweave.engine.local import Engine
from wikiweave.engine.sql import Query, SqlStage
from wikiweave.links.data.paragraphs import Split
from wikiweave.progress import progress
from wikiweave.storage import cache_folder
from wikiweave.vectors.words import word_spans
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.recipe import TableRecipe
from wikiweave.workspace.table import Table, new_tally

MAX_WORDS = 6
MAX_SAMPLED_ARTICLES = 20_000
SAMPLE_SQL = "links/sql/sampled_articles.sql"
USAGE = pa.schema(
    {"phrase": pa.string(), "share": pa.float64(), "seen": pa.int64(), "linked": pa.int64()}
)
"""`share` is the share of all articles that contain the phrase.

Of the articles that have any links, `seen` contain it and `linked` link it.
"""


def anchor_tables(ws: Workspace, lang: str, split: Split) -> tuple[Table, Table]:
    """Return two tables: the concepts that each anchor links to, and the counts of each phrase."""
    views = {name: ws.table(name, lang) for name in ("articles", "sections", "links")}
    counting = Query("links/sql/anchor_concepts.sql", views, split.params)
    articles = views["articles"].manifest.rows
    one_in = 1 + articles // MAX_SAMPLED_ARTICLES
    sampling = Query(SAMPLE_SQL, views, {**split.params, "one_in": one_in})
    recipe = TableRecipe.of("anchor_usage", list(views.values()), sampling.params)
    folder = cache_folder() / "anchors-1"
    targets = Table(folder / "leads" / lang / counting.recipe.fingerprint)
    usage = Table(folder / "usage" / lang / recipe.fingerprint)
    usage.folder.mkdir(parents=True, exist_ok=True)
    with FileLock(usage.folder / "lock"):
        Engine().run_queries("", [SqlStage(targets, counting)])
        if not usage.is_complete():
            rows = _usage(sampling, f"Counting the anchors of {lang}", articles // one_in)
            usage.write_part(0, USAGE, rows.to_batches(), new_tally())
            usage.finish(recipe)
    return targets, usage


def phrases_from(words: list[tuple[int, int]], first: int, text: str) -> Iterator[str]:
    """Yield the phrases that start at a word, shortest first."""
    return (text[words[first][0] : end] for _, end in words[first : first + MAX_WORDS])


def _usage(sampling: Query, description: str, expected_articles: int) -> pa.Table:
    linked = Counter(a for article in _rows(sampling) for a in set(article["anchors"] or ()))
    prefixes = {anchor[:end] for anchor in linked for _, end in word_spans(anchor)}
    anywhere, seen, articles = Counter[str](), Counter[str](), 0
    with progress(description, expected_articles) as advance:
        for article in _rows(sampling):
            present = set(article["anchors"] or ())
            for text in article["texts"]:
                words = word_spans(text)
                for first, (start, end) in enumerate(words):
                    present.add(text[start:end])
                    phrases = phrases_from(words, first, text)
                    present.update(takewhile(prefixes.__contains__, phrases))
            anywhere.update(present)
            # An article with no links is no evidence about which phrases editors link.
            seen.update(present if article["anchors"] else ())
            articles += 1
            advance(1)
    rows = [(p, anywhere[p] / articles, seen[p], linked[p]) for p in sorted(anywhere)]
    return pa.table(list(zip(*rows, strict=True)), schema=USAGE) if rows else USAGE.empty_table()


def _rows(query: Query) -> Iterator[dict[str, Any]]:
    for batch in Engine().stream(query):
        for row in range(len(batch)):
            yield from batch.slice(row, 1).to_pylist()
