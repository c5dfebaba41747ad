"""The articles in a workspace, by title."""

import threading
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from cachetools import LRUCache, cached

from wikiweave.corpus.articles.search import TitleSearch
from wikiweave.corpus.articles.version import ArticleVersion
from wikiweave.corpus.page_table import page_tables
from wikiweave.corpus.sites.new_wikis import site_in
from wikiweave.corpus.sites.titles import normalise_title
from wikiweave.corpus.wikitext.sections import Link, Section
from wikiweave.corpus.wikitext.sizes import Size
from wikiweave.workspace.folder import Workspace

LANGUAGES_IN_MEMORY = 16
ARTICLES_IN_MEMORY = 256
TITLES_IN_MEMORY = 40_000_000


class StoredArticles:
    def __init__(self, ws: Workspace) -> None:
        self._ws = ws
        # An article's versions are looked for in every wiki's list, so this is bounded by rows.
        lists = LRUCache[Any, pa.Table](TITLES_IN_MEMORY, getsizeof=len)
        self._listed = cached(lists, lock=threading.Lock())(self._read_list)
        self._search = lru_cache(LANGUAGES_IN_MEMORY)(
            lambda lang: TitleSearch(self._listed(lang)["title"])
        )
        self._kept = LRUCache[tuple[str, int], ArticleVersion](ARTICLES_IN_MEMORY)
        self._lock = threading.Lock()

    def find(
        self, lang: str, titles: Sequence[str], links_to: Collection[str] | None = None
    ) -> dict[str, ArticleVersion]:
        if lang not in self._ws.languages:
            return {}
        rows = {title: row for title in titles if (row := self._row(lang, title))}
        concepts = {row["page"]: row["concept"] for row in rows.values()}
        with self._lock:
            found = {page: kept for page in concepts if (kept := self._kept.get((lang, page)))}
        found |= self._read(lang, {page: c for page, c in concepts.items() if page not in found})
        with self._lock:
            self._kept.update({(lang, page): version for page, version in found.items()})
        return {title: found[row["page"]] for title, row in rows.items()}

    def title_of(self, lang: str, asked: str) -> str | None:
        """Return the title of the article that `find` would."""
        row = self._row(lang, asked)
        return row["title"] if row else None

    def titles_about(self, concept: str) -> dict[str, str]:
        """Return the title of the concept's article in each language that has one."""
        about = pc.field("concept") == concept
        found = ((lang, self._listed(lang).filter(about)) for lang in self._ws.languages)
        return {lang: rows["title"][0].as_py() for lang, rows in found if len(rows)}

    def search(self, lang: str, text: str, top: int) -> list[str]:
        """Return any article that the text names, then the shortest titles that contain it."""
        if lang not in self._ws.languages:
            return []
        found = self._search(lang).holding(text)
        shortest = found.take(pc.sort_indices(pc.utf8_length(found))[:top]).to_pylist()
        named = self._row(lang, text)
        return list(dict.fromkeys([named["title"], *shortest] if named else shortest))[:top]

    def _row(self, lang: str, asked: str) -> dict[str, Any] | None:
        title, listed = normalise_title(asked, site_in(self._ws, lang)), self._listed(lang)
        rows = listed.filter(pc.field("title") == title)
        if not rows:
            reached = self._ws.table("targets", lang).read(["article"], pc.field("title") == title)
            rows = listed.filter(pc.field("title").isin(reached["article"].combine_chunks()))
        if not rows:
            rows = listed.filter(pc.equal(pc.utf8_lower(listed["title"]), pc.utf8_lower(title)))
        return rows.to_pylist()[0] if len(rows) == 1 else None

    def _read_list(self, lang: str) -> pa.Table:
        return self._ws.table("articles", lang).read(["page", "title", "concept"])

    def _read(self, lang: str, concepts: Mapping[int, str | None]) -> dict[int, ArticleVersion]:
        """By page. Pages are stored in order, so only their groups of rows are read."""
        if not concepts:
            return {}
        wanted, columns = pc.field("page").isin([*concepts]), ["page", "title", "sections", "links"]
        rows = (r for t in page_tables(self._ws, lang) for r in t.read(columns, wanted).to_pylist())
        return {row["page"]: self._version(lang, row, concepts[row["page"]]) for row in rows}

    def _version(self, lang: str, row: Mapping[str, Any], concept: str | None) -> ArticleVersion:
        sections = [Section(s["level"], s["heading"], s["text"]) for s in row["sections"]]
        for link in row["links"]:
            sections[link["section"]].links.append(Link(*(link[name] for name in Link._fields)))
        sizes = [Size(s["source_bytes"], s["source_characters"]) for s in row["sections"]]
        titles = self.titles_about(concept) if concept else {}
        titles.pop(lang, None)
        return ArticleVersion(lang, row["title"], sections, sizes, titles)
