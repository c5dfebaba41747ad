"""A wiki's anchor statistics and leads, which are computed once and kept in the user's cache."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from filelock import FileLock

from wikiweave.engine.local import Engine
from wikiweave.engine.sql import Query, SqlStage
from wikiweave.links.data.paragraphs import Split
from wikiweave.links.mentions.habits import SCHEMA, HabitCounter
from wikiweave.progress import progress
from wikiweave.storage import cache_folder
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.recipe import TableRecipe
from wikiweave.workspace.table import Table, new_tally

MAX_SAMPLED_ARTICLES = 20_000
LEAD_CHARACTERS = 160


def anchor_tables(ws: Workspace, lang: str, split: Split) -> tuple[Table, Table]:
    """Return two tables: the concepts that each anchor links to, and each phrase's `Usage`."""
    views = {name: ws.table(name, lang) for name in ("articles", "sections", "links")}
    targets = _queried(lang, Query("links/sql/anchor_concepts.sql", views, split.params))
    articles = views["articles"].manifest.rows
    one_in = 1 + articles // MAX_SAMPLED_ARTICLES
    sampling = Query("links/sql/sampled_articles.sql", views, {**split.params, "one_in": one_in})
    recipe = TableRecipe.of("anchor_usage", list(views.values()), sampling.params)
    usage = Table(_folder("anchor_usage", lang, recipe))
    with FileLock(usage.folder / "lock"):
        if not usage.is_complete():
            counter = HabitCounter({k["anchor"] for a in _rows(sampling) for k in a["links"] or ()})
            with progress(f"Counting the anchors of {lang}", articles // one_in) as advance:
                for article in _rows(sampling):
                    counter.add(article)
                    advance(1)
            usage.write_part(0, SCHEMA, counter.table().to_batches(), new_tally())
            usage.finish(recipe)
    return targets, usage


def lead_table(ws: Workspace, lang: str) -> Table:
    views, params = {"sections": ws.table("sections", lang)}, {"characters": LEAD_CHARACTERS}
    return _queried(lang, Query("links/sql/concept_leads.sql", views, params))


def _queried(lang: str, query: Query) -> Table:
    table = Table(_folder(query.stage, lang, query.recipe))
    with FileLock(table.folder / "lock"):
        Engine().run_queries("", [SqlStage(table, query)])
    return table


def _folder(name: str, lang: str, recipe: TableRecipe) -> Path:
    folder = cache_folder() / "anchors-1" / name / lang / recipe.fingerprint
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _rows(query: Query) -> Iterator[dict[str, Any]]:
    for batch in Engine().stream(query):
        for row in range(len(batch)):
            yield from batch.slice(row, 1).to_pylist()
