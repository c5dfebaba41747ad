"""Current articles from the live wikis, cached on disk for a few minutes."""

import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import asdict
from functools import partial
from pathlib import Path

from wikiweave.corpus.articles.action_api import ActionApi, LivePage, one_question
from wikiweave.corpus.articles.version import ArticleVersion
from wikiweave.corpus.parsing import parse_page
from wikiweave.corpus.sites.new_wikis import site_in
from wikiweave.corpus.sites.site import Site, site_for
from wikiweave.corpus.sites.titles import MAX_TITLE_BYTES
from wikiweave.corpus.wikitext.sizes import section_sizes, section_sources
from wikiweave.errors import InputError
from wikiweave.storage import cache_folder, fingerprint, read_versioned, write_versioned
from wikiweave.workspace.folder import Workspace

FRESH_SECONDS = 300
CACHE_FORMAT = 1
SERVER_SECONDS = 90
"""How long a request to our server may wait for the wikis. It outlasts a minute's rate limit."""
COMMAND_SECONDS = 900


class LiveArticles:
    def __init__(
        self,
        api_url: str | None = None,
        contact: str | None = None,
        access_token: str | None = None,
        max_seconds: float | None = None,
    ) -> None:
        seconds = max_seconds or SERVER_SECONDS
        self._api = ActionApi(api_url, contact, access_token, max_seconds=seconds)
        self._folder = cache_folder() / "articles"
        self._site: Callable[[str], Site] = site_for

    def for_workspace(self, ws: Workspace) -> "LiveArticles":
        """Return a source that shares this connection, and knows the workspace's new wikis."""
        source = copy(self)
        source._site = partial(site_in, ws)
        return source

    @one_question()
    def find(
        self, lang: str, titles: Sequence[str], links_to: Collection[str] | None = None
    ) -> dict[str, ArticleVersion]:
        wanted = None if links_to is None else sorted(set(links_to) - {lang})
        pages = {t: self._cached(lang, t, wanted) for t in titles if _is_valid_title(t)}
        if unknown := [title for title, page in pages.items() if page is None]:
            self._forget_old()
            for title, page in self._api.articles(lang, unknown, wanted):
                pages[title], page.links_to = page, wanted
                # Callers go on with the title that a redirect led to.
                for name in {title, page.title}:
                    file = self._file(lang, name)
                    write_versioned(file, CACHE_FORMAT, asdict(page), checksum=True)
        versions = {}
        for title, found in pages.items():
            if found and found.wikitext is not None:
                sections = parse_page(found.wikitext, self._site(lang), found.title).sections
                sizes = section_sizes(section_sources(found.wikitext, sections), sections)
                versions[title] = ArticleVersion(lang, found.title, sections, sizes, found.others)
        return versions

    @one_question()
    def page(self, lang: str, title: str, revision: int | None = None) -> LivePage | None:
        """Return an article with its wikitext, past the cache, or None if there is none."""
        if not _is_valid_title(title):
            return None
        found = (
            self._api.revision(lang, revision)
            if revision
            else dict(self._api.articles(lang, [title], ()))[title]
        )
        return found if found and found.wikitext is not None else None

    def _file(self, lang: str, title: str) -> Path:
        return self._folder / f"{fingerprint([self._api.url, lang, title])}.json"

    def _cached(self, lang: str, title: str, links_to: list[str] | None) -> LivePage | None:
        file = self._file(lang, title)
        # A damaged entry, or one from a newer wikiweave, is downloaded again.
        with suppress(FileNotFoundError, InputError, TypeError):
            if _is_fresh(file):
                page = LivePage(**read_versioned(file, CACHE_FORMAT))
                return page if _has_links(page, links_to) else None
        return None

    def _forget_old(self) -> None:
        for file in self._folder.glob("[0-9a-f]" * 16 + ".json"):
            with suppress(FileNotFoundError):
                if not _is_fresh(file):
                    file.unlink()


def live_articles(
    live: bool,
    api_url: str | None,
    contact: str | None,
    access_token: str | None,
    max_seconds: float | None = None,
) -> LiveArticles | None:
    """Return a source of live articles if `live` or `api_url` is given."""
    return LiveArticles(api_url, contact, access_token, max_seconds) if live or api_url else None


def _has_links(page: LivePage, links_to: list[str] | None) -> bool:
    if page.links_to is None or page.wikitext is None:
        return True
    return links_to is not None and set(links_to) <= set(page.links_to)


def _is_fresh(file: Path) -> bool:
    return time.time() - file.stat().st_mtime < FRESH_SECONDS


def _is_valid_title(title: str) -> bool:
    """Whether the API can be asked for this title. It reads `|` and U+001F as separators."""
    return 0 < len(title.strip().encode()) <= MAX_TITLE_BYTES and not set(title) & {"|", "\x1f"}
