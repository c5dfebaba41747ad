"""The articles and the sections that a coordinator asks a worklist for."""

import csv
import re
from collections.abc import Callable, Collection, Iterator, Sequence

import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz import fuzz, process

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
from wikiweave.sections.worklist.entries import SourceSection
from wikiweave.vectors.spelling import romanise
from wikiweave.workspace.folder import Workspace

FIRST_VERSION_WITH_CATEGORIES = 3
SUGGESTIONS = 3
MIN_LIKENESS = 80
_LINK = re.compile(r"\[\[:?([^\[\]|#]+)")
_BULLET = re.compile(r"^(?:[*#•–-]+|\d+[.)])\s*")


def articles_in(ws: Workspace, lang: str, category: str) -> set[str]:
    """Those that name the category themselves. It may be given with its prefix, or by address."""
    prefix, _, rest = (name := title_in(category).strip()).partition(":")
    has_prefix = site_in(ws, lang).namespaces.get(prefix.lower()) == CATEGORY_NAMESPACE
    key, articles, names = title_key(rest if has_prefix else name), set[str](), set[str]()
    for titles, categories in _memberships(ws, lang):
        keys = {own: title_key(own) for own in categories.unique().to_pylist()}
        same = pa.array([own for own in keys if keys[own] == key], pa.string())
        articles.update(titles.filter(pc.is_in(categories, same)).to_pylist())
        names.update(keys)
    if not articles:
        nearest = _nearest(key, names)
        cause = f"No article of {lang} is in the category {category!r}. {_remedy(nearest)}"
        raise NotFoundError(cause, code="no_category", name=category, alike=nearest)
    return articles


def articles_named(stored: StoredArticles, lang: str, titles: Sequence[str]) -> set[str]:
    """After redirects. A title may also be an address, a link, a list item or a table's row."""

    def article_of(line: str) -> str | None:
        named = (
            stored.title_of(lang, title_in(name))
            for name in _readings(" ".join(line.splitlines()).strip())
        )
        return next(filter(None, named), None)

    found = {title: article_of(title) for title in titles}
    unknown = [repr(title) for title, article in found.items() if article is None]
    if len(unknown) == len(found):
        raise NotFoundError(f"{lang} has none of these articles: {first_few(unknown)}.")
    if unknown:
        log.warning("Left out %d that %s lacks: %s.", len(unknown), lang, first_few(unknown))
    return set(filter(None, found.values()))


def _readings(line: str) -> Iterator[str]:
    """What a line of a list may mean by a title, the most literal first."""
    yield line
    yield from _LINK.findall(line)[:1]
    yield (item := _BULLET.sub("", line))
    for separator in "\t,;":
        yield from next(csv.reader([item], delimiter=separator), [])[:1]


def section_test(section: str, lang: str, index: TitleIndex) -> Callable[[SourceSection], bool]:
    """Whether a section is this one, which may be named in the wiki's language or a partner's."""
    wikis = [lang, *index.partners(lang)]

    def likely(code: str, title: str) -> set[str]:
        found = index.probabilities((code, lang), title)
        return {key for key, probability in found.items() if probability >= MIN_CONFIDENT}

    keys = {title_key(section)}.union(*(likely(code, section) for code in wikis))

    def is_wanted(wanted: SourceSection) -> bool:
        names = {title_key(wanted.heading), title_key(wanted.title or "")}
        return not keys.isdisjoint(names | likely(wanted.lang, wanted.heading))

    return is_wanted


def require_known_section(section: str, lang: str, index: TitleIndex) -> None:
    wikis = [lang, *index.partners(lang)]
    if not any(index.usage(code, section) for code in wikis):
        titles = {usage.title for code in wikis for usage in index.usages(code).values()}
        alike = _nearest(section, titles)
        cause = f"No section of {', '.join(wikis)} is called {section!r}. {_remedy(alike)}"
        raise NotFoundError(cause, code="no_section", name=section, alike=alike)


def _nearest(typed: str, names: Collection[str]) -> list[str]:
    """Those that hold what was typed, or else those spelled most like it."""
    holding = sorted(
        (n for n in names if title_key(typed) in title_key(n)), key=lambda n: (len(n), n)
    )
    spelled = process.extract(
        typed, sorted(names), scorer=fuzz.ratio, processor=romanise, score_cutoff=MIN_LIKENESS
    )
    return (holding or [name for name, *_ in spelled])[:SUGGESTIONS]


def _remedy(alike: Sequence[str]) -> str:
    return f"Did you mean {first_few(list(map(repr, alike)))}?" if alike else "Check its spelling."


def _memberships(ws: Workspace, lang: str) -> Iterator[tuple[pa.Array, pa.Array]]:
    for table in page_tables(ws, lang):
        if table.manifest.recipe.version < FIRST_VERSION_WITH_CATEGORIES:
            raise StaleError(
                f"{ws.root}: was built without categories. Repeat `wikiweave run` with the dumps."
            )
        for batch in table.batches(["title", "categories"], 1 << 16):
            rows = pc.list_parent_indices(batch["categories"])
            yield batch["title"].take(rows), batch["categories"].flatten()
