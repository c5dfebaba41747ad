"""The articles and the sections that a coordinator asks a worklist for."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.corpus.articles.finder import title_in
from wikiweave.corpus.articles.stored import StoredArticles
from wikiweave.corpus.page_table import page_tables
from wikiweave.corpus.sites.new_wikis import site_in
from wikiweave.corpus.sites.site import CATEGORY_NAMESPACE
from wikiweave.errors import NotFoundError, StaleError, first_few
from wikiweave.languages import title_key
from wikiweave.progress import log
from wikiweave.sections.titles.answers import MIN_CONFIDENT
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.sections.worklist.entries import WantedSection, WorklistEntry
from wikiweave.workspace.folder import Workspace

FIRST_VERSION_WITH_CATEGORIES = 3
SUGGESTIONS = 3


def articles_in(ws: Workspace, lang: str, category: str) -> set[str]:
    """Those that name the category themselves. It may be given with its prefix, or by address."""
    prefix, _, rest = (name := title_in(category).strip()).partition(":")
    has_prefix = site_in(ws, lang).namespaces.get(prefix.lower()) == CATEGORY_NAMESPACE
    key, articles, alike = title_key(rest if has_prefix else name), set[str](), set[str]()
    for titles, categories in _memberships(ws, lang):
        keys = {own: title_key(own) for own in categories.unique().to_pylist()}
        same = pa.array([own for own in keys if keys[own] == key], pa.string())
        articles.update(titles.filter(pc.is_in(categories, same)).to_pylist())
        alike.update(own for own in keys if key in keys[own])
    if not articles:
        nearest = sorted(alike, key=lambda c: (len(c), c))[:SUGGESTIONS]
        names = first_few(list(map(repr, nearest)))
        remedy = f"Did you mean {names}?" if alike else "Check its spelling."
        cause = f"No article of {lang} is in the category {category!r}. {remedy}"
        raise NotFoundError(cause, code="no_category", name=category, alike=nearest)
    return articles


def articles_named(stored: StoredArticles, lang: str, titles: Sequence[str]) -> set[str]:
    """After redirects. A title may also be an address or a link."""
    bare = {t: title_in(t.strip().removeprefix("[[").removesuffix("]]")) for t in titles}
    found = {title: stored.title_of(lang, name) for title, name in bare.items()}
    unknown = [repr(title) for title, article in found.items() if article is None]
    if len(unknown) == len(found):
        raise NotFoundError(f"{lang} has none of these articles: {first_few(unknown)}.")
    if unknown:
        log.warning("Left out %d that %s lacks: %s.", len(unknown), lang, first_few(unknown))
    return set(filter(None, found.values()))


def lacking(
    entries: Iterable[WorklistEntry], section: str, lang: str, index: TitleIndex
) -> Iterator[WorklistEntry]:
    """With only this section, which may be named in the wiki's language or in a partner's."""
    keys = {title_key(section)}
    synonyms = index.probabilities((lang, lang), section)
    keys |= {key for key, probability in synonyms.items() if probability >= MIN_CONFIDENT}

    def is_wanted(wanted: WantedSection) -> bool:
        names = wanted.title or "", *wanted.languages.values()
        return not keys.isdisjoint(map(title_key, names))

    for entry in entries:
        missing, unnamed = ([*filter(is_wanted, own)] for own in (entry.missing, entry.unnamed))
        if kept := missing + unnamed:
            languages = {code for wanted in kept for code in wanted.languages}
            versions = {code: v for code, v in entry.versions.items() if code in languages}
            words = max(wanted.words for wanted in kept)
            yield replace(entry, words=words, missing=missing, unnamed=unnamed, versions=versions)


def _memberships(ws: Workspace, lang: str) -> Iterator[tuple[pa.Array, pa.Array]]:
    for table in page_tables(ws, lang):
        if table.manifest.recipe.version < FIRST_VERSION_WITH_CATEGORIES:
            raise StaleError(
                f"{ws.root}: was built without categories. Repeat `wikiweave run` with the dumps."
            )
        for batch in table.batches(["title", "categories"], 1 << 16):
            rows = pc.list_parent_indices(batch["categories"])
            yield batch["title"].take(rows), batch["categories"].flatten()
