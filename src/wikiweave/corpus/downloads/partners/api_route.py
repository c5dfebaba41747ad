"""A partner's articles from the Action API. Wikitext is fetched only if its revision is new."""

from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import Literal

from wikiweave.corpus.articles.action_api import TITLES_PER_REQUEST, ActionApi, LivePage
from wikiweave.corpus.downloads.partners.route import SAMPLE_ARTICLES
from wikiweave.corpus.downloads.partners.store import Pages, PageStore, PartnerPage, stored_pages
from wikiweave.corpus.downloads.partners.subjects import Subject
from wikiweave.errors import NetworkError
from wikiweave.languages import database_name
from wikiweave.progress import log, progress
from wikiweave.storage import fingerprint

PAGES_PER_ARTICLE = 20
"""A dump's average page is a redirect or a stub, and a small wiki's subjects are long articles."""
ENGLISH_PAGE_BYTES = 1_000
BYTES_PER_TITLE = 100
LINKS_DESCRIBED = 2_000
"""The commonest link targets, whose concepts and redirects cost 40 requests."""
_FACTS = {"prop": "revisions|pageprops", "rvprop": "ids", "ppprop": "wikibase_item|disambiguation"}
_WIKITEXT = _FACTS | {"rvprop": "ids|content", "rvslots": "main"}


class ApiRoute:
    source: Literal["dump", "api"] = "api"
    version: str | None = None

    def __init__(self, api: ActionApi, lang: str, folder: Path, page_bytes: float | None) -> None:
        """`page_bytes` is the compressed size of the wiki's average page, if a dump tells it."""
        self._article_bytes = int(PAGES_PER_ARTICLE * (page_bytes or ENGLISH_PAGE_BYTES))
        self._api, self.lang, self.url = api, lang, api.url_of(lang)
        self.date = f"{datetime.now(UTC):%Y%m%d}"
        self.store_path = folder / f"{database_name(lang)}-api-{fingerprint(self.url)}.sqlite"
        self._described: Pages = {}

    def estimate(self, subjects: int, needs_lookup: bool) -> int:
        articles = max(subjects + SAMPLE_ARTICLES - stored_pages(self.store_path), 0)
        titles = subjects * (1 + needs_lookup) + LINKS_DESCRIBED
        return articles * self._article_bytes + titles * BYTES_PER_TITLE

    def look_up(self, subjects: Sequence[Subject]) -> dict[Subject, str]:
        found = {}
        with progress(f"Finding titles in {self.lang}", len(subjects)) as advance:
            for lang in dict.fromkeys(subject.lang for subject in subjects):
                own = {subject.title: subject for subject in subjects if subject.lang == lang}
                for title, page in self._api.linked(lang, list(own), self.lang):
                    if page.title == title and page.others.get(self.lang):
                        found[own[title]] = page.others[self.lang]
                    advance(1)
        return found

    def read(self, titles: Collection[str], store: PageStore) -> Pages:
        stored = store.pages()
        pages = self._facts([title for title in titles if title in stored], "Checking revisions")
        unread = [title for title in titles if title not in stored]
        return pages | self._wikitext([*unread, *_changed(pages, stored)], store)

    def sample(self, linked: Sequence[str], taken: Pages, store: PageStore) -> Pages:
        asked = [title for title in linked[:LINKS_DESCRIBED] if title not in taken]
        self._described = self._facts(asked, "Resolving the commonest links")
        chosen, stored = _first_articles(self._described, taken), store.pages()
        if len(chosen) < SAMPLE_ARTICLES:
            # The last sample's random articles stay, or every run would draw others.
            known = taken | self._described
            others = [title for title in sorted(stored) if title not in known] or self._random()
            chosen = _first_articles(chosen | self._facts(others, "Drawing a sample"), taken)
        changed = _changed(chosen, stored)
        fetched = self._wikitext(changed, store)
        current = {title: page for title, page in chosen.items() if title not in changed}
        return _first_articles(current | fetched, taken)

    def describe(self, linked: Sequence[str], taken: Pages, store: PageStore) -> Pages:
        return self._described

    def _random(self) -> list[str]:
        try:
            return self._api.random_titles(self.lang, SAMPLE_ARTICLES)
        except NetworkError as error:
            log.warning("The sample of %s has only linked articles. %s", self.lang, error)
            return []

    def _facts(self, titles: Sequence[str], doing: str) -> Pages:
        pages: Pages = {}
        with progress(f"{doing} in {self.lang}", len(titles)) as advance:
            for title, found in self._api.pages(self.lang, titles, _FACTS):
                pages |= {page.title: page for page, _ in _pages(title, found)}
                advance(1)
        return pages

    def _wikitext(self, titles: Sequence[str], store: PageStore) -> Pages:
        pages: Pages = {}
        with progress(f"Downloading {len(titles):,} pages of {self.lang}", len(titles)) as advance:
            for start in range(0, len(titles), TITLES_PER_REQUEST):
                batch = titles[start : start + TITLES_PER_REQUEST]
                answers = self._api.pages(self.lang, batch, _WIKITEXT)
                read = [p for t, a in answers if a.wikitext is not None for p in _pages(t, a)]
                store.add(read)
                pages |= {page.title: page for page, _ in read}
                advance(len(batch))
        return pages


def _pages(asked: str, found: LivePage) -> Iterator[tuple[PartnerPage, str]]:
    if found.is_article:
        if asked != found.title:
            yield PartnerPage(asked, redirect=found.title, to_section=found.to_section), ""
        page = PartnerPage(
            found.title,
            found.page_id,
            found.revision,
            concept=found.concept,
            disambiguation=found.disambiguation,
        )
        yield page, found.wikitext or ""


def _changed(pages: Pages, stored: Pages) -> list[str]:
    """Return the articles whose current wikitext is not in the store."""
    revisions = {title: page.revision for title, page in stored.items() if page.revision}
    articles = (page for page in pages.values() if page.redirect is None)
    return [page.title for page in articles if revisions.get(page.title, 0) != page.revision]


def _first_articles(pages: Pages, taken: Pages) -> Pages:
    usable = (p for p in pages.values() if not (p.redirect or p.disambiguation or p.title in taken))
    return {page.title: page for page in islice(usable, SAMPLE_ARTICLES)}
