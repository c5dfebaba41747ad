"""The queries that count section titles, in each wiki and in each pair of wikis."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wikiweave.engine.local import Engine
from wikiweave.engine.sql import Query, SqlStage, plan_query
from wikiweave.errors import first_few
from wikiweave.progress import log
from wikiweave.workspace.folder import Workspace, WorkspaceUpdate
from wikiweave.workspace.pairs import Pair, languages_of, pair_name, unordered
from wikiweave.workspace.table import Table

# Each of an article's titles is paired with each of its other version's. An article with more is a
# list, which would cost more than a thousand others and say nothing of which titles match.
MAX_SECTIONS = 100
BELOW_FLOOR = "below the frequency floor"
# Each query of one wiki, in order, with the tables that it reads.
QUERIES = {
    "headings": ("outlines",),
    "titles": ("headings",),
    "exemplars": ("sections", "outlines"),
}


@dataclass(frozen=True, kw_only=True)
class Scope:
    """How much a method counts."""

    deepest_level: int
    partners: int
    """How many co-occurring titles each title keeps."""
    all_partners_up_to: int = 0
    """Two wikis that share no more articles than this keep them all."""


def count_titles(
    ws: WorkspaceUpdate, engine: Engine, pairs: Sequence[Pair], max_titles: int, scope: Scope
) -> None:
    languages = languages_of(pairs)
    engine.run_queries(
        "Listing sections", list(_outline_queries(ws, languages, scope.deepest_level))
    )
    engine.run_queries("Counting titles", list(_count_queries(ws, pairs, max_titles, scope)))
    lists = (ws.table("long_articles", lang) for lang in languages)
    if names := [f"{t.shard}:{a}" for t in lists for a in t.read()["article"].to_pylist()]:
        log.warning(
            "Articles with over %d sections, or %d with subsections, are left out of the title "
            "counts (%d): %s",
            *(MAX_SECTIONS, 2 * MAX_SECTIONS, len(names), first_few(names)),
        )
    rare = {lang: ws.table("titles", lang).manifest.dropped for lang in languages}
    if counts := [f"{lang} {n:,}" for lang, dropped in rare.items() for n in dropped.values()]:
        log.info(
            "Titles of a single subsection, or below the frequency floor that --max-titles sets, "
            "are ranked only when looked up: %s.",
            first_few(counts),
        )


def counted_table(ws: Workspace, name: str, shard: str) -> Table:
    """The table of that name, except that `outlines` comes without the long articles."""
    return (name == "outlines" and ws.find("short_outlines", shard)) or ws.table(name, shard)


def _outline_queries(
    ws: WorkspaceUpdate, languages: Sequence[str], deepest_level: int
) -> Iterator[SqlStage]:
    for lang in languages:
        views = {"sections": ws.table("sections", lang)}
        yield plan_query(ws, lang, Query(_sql("outlines"), views, {"deepest_level": deepest_level}))
        views, params = {"outlines": ws.table("outlines", lang)}, {"max_sections": MAX_SECTIONS}
        yield plan_query(ws, lang, Query(_sql("long_articles"), views, params))


def _count_queries(
    ws: WorkspaceUpdate, pairs: Sequence[Pair], max_titles: int, scope: Scope
) -> Iterator[SqlStage]:
    for lang in languages_of(pairs):
        ws.forget(*filter(None, [ws.find("short_outlines", lang)]))
        if ws.table("long_articles", lang).manifest.rows:
            views = {name: ws.table(name, lang) for name in ("outlines", "long_articles")}
            yield plan_query(ws, lang, Query(_sql("short_outlines"), views))
        for name, reads in QUERIES.items():
            views = {view: counted_table(ws, view, lang) for view in reads}
            floor = Query(_sql(name), views, {"max_titles": max_titles}, drops=BELOW_FLOOR)
            yield plan_query(ws, lang, floor if name == "titles" else Query(_sql(name), views))
    for pair in unordered(pairs):
        views = pair_views(ws, pair, "outlines", "titles")
        params = {"partners": scope.partners, "all_partners_up_to": scope.all_partners_up_to}
        yield plan_query(ws, pair_name(*pair), Query(_sql("cooccurrence"), views, params))


def pair_views(ws: Workspace, pair: Pair, *names: str) -> dict[str, Table]:
    """These tables of the two wikis, as `NAME_a` and `NAME_b`."""
    sides = dict(zip("ab", pair, strict=True))
    return {
        f"{name}_{side}": counted_table(ws, name, sides[side]) for name in names for side in sides
    }


def _sql(name: str) -> str:
    return f"sections/alignment/sql/{name}.sql"
