"""Groups of titles, from all of a workspace's languages, that mean the same."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import pyarrow.compute as pc

from wikiweave.errors import InputError
from wikiweave.languages import title_key
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.workspace.folder import open_workspace
from wikiweave.workspace.pairs import Pair

Title = tuple[str, str]
"""A language, and a title in its commonest spelling."""
Affinities = dict[tuple[Title, Title], float]
MIN_READ = 0.02
MIN_LINK = 0.3
MIN_AVERAGE = 0.2


@dataclass(frozen=True)
class TitleCluster:
    titles: dict[str, list[str]]
    """By language, commonest first."""
    articles: int
    """How many articles have one of the titles, counted for each title."""


def title_clusters(
    workspace: str | Path, *, title: str | None = None, lang: str | None = None
) -> list[TitleCluster]:
    """The clusters, commonest first. A title is in at most one. `title` and `lang` filter them."""
    ws = open_workspace(workspace)
    if title is not None and not title_key(title):
        raise InputError("The title is empty. Name one, or leave it out for all clusters.")
    languages = ws.languages if lang is None else [ws.language(lang)]
    affinities, articles, pairs = _affinities(TitleIndex(ws, tables_in_memory=2))
    clusters = []
    for members in merged(affinities, pairs):
        if any(
            code in languages and (title is None or title_key(title) == title_key(name))
            for code, name in members
        ):
            titles: dict[str, list[str]] = {}
            for code, name in sorted(members, key=lambda t: (t[0], -articles.get(t, 0), t[1])):
                titles.setdefault(code, []).append(name)
            clusters.append(TitleCluster(titles, sum(articles.get(t, 0) for t in members)))
    return sorted(clusters, key=lambda cluster: (-cluster.articles, list(cluster.titles.items())))


def merged(affinities: Affinities, pairs: Collection[Pair]) -> list[list[Title]]:
    """The groups. Strongest links first, two are joined if their members also agree on average.

    The average keeps one ambiguous title from chaining two meanings together.
    """
    groups: dict[Title, list[Title]] = {}
    links = sorted((-value, link) for link, value in affinities.items() if value >= MIN_LINK)
    for _, (first, second) in links:
        ours, theirs = groups.get(first, [first]), groups.get(second, [second])
        if ours is theirs:
            continue
        known = [(a, b) for a, b in product(ours, theirs) if (a[0], b[0]) in pairs]
        total = sum(affinities.get((min(link), max(link)), 0) for link in known)
        if total >= MIN_AVERAGE * len(known):
            joined = ours + theirs
            groups |= dict.fromkeys(joined, joined)
    return list({id(group): group for group in groups.values()}.values())


def _affinities(index: TitleIndex) -> tuple[Affinities, dict[Title, int], set[Pair]]:
    """Each link's mean over its two directions, each title's articles, and the pairs read."""
    pairs = {*index.aligned_pairs(), *index.tables}
    affinities: Affinities = {}
    articles: dict[Title, int] = {}
    columns = ["source_title", "source_articles", "target_title", "probability"]
    for source, target in sorted(pairs):
        rows = index.table((source, target)).select(columns)
        likely = rows.filter(pc.field("probability") >= MIN_READ).to_pydict()
        for title, count, other, probability in zip(*likely.values(), strict=True):
            first, second = (source, title), (target, other)
            link = min(first, second), max(first, second)
            affinities[link] = affinities.get(link, 0) + probability / 2
            articles[first] = count
    return affinities, articles, pairs
