"""What the two ways to a partner's articles have in common."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Literal, Protocol

from wikiweave.corpus.downloads.partners.store import Pages, PageStore
from wikiweave.corpus.downloads.partners.subjects import Subject

SAMPLE_ARTICLES = 500
"""Enough for the titles that one article in a hundred has to be seen several times."""
MAX_REDIRECTS = 3


class Route(Protocol):
    """Only articles and redirects are returned, and an article's wikitext is in the store."""

    source: Literal["dump", "api"]
    lang: str
    url: str
    date: str
    version: str | None
    """Changes when the partner's pages do. None if only asking for them can tell."""
    store_path: Path

    def estimate(self, subjects: int, needs_lookup: bool) -> int:
        """Return the bytes that are still to download for so many subjects."""

    def look_up(self, subjects: Sequence[Subject]) -> dict[Subject, str]:
        """Return the partner's titles for subjects that no table links to it."""

    def read(self, titles: Collection[str], store: PageStore) -> Pages:
        """Return these pages, and those that they redirect to."""

    def sample(self, linked: Sequence[str], taken: Pages, store: PageStore) -> Pages:
        """Return further articles, favouring the first of `linked`."""

    def describe(self, linked: Sequence[str], taken: Pages, store: PageStore) -> Pages:
        """Return the concepts and redirects that are cheap to learn. No wikitext is fetched."""
