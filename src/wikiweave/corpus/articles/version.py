"""One language's version of an article, and where versions come from."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from wikiweave.corpus.wikitext.sections import Section
from wikiweave.corpus.wikitext.sizes import Size


@dataclass(frozen=True)
class ArticleVersion:
    lang: str
    title: str
    sections: Sequence[Section]
    """The lead first."""
    sizes: Sequence[Size]
    others: Mapping[str, str]
    """The titles of the other versions, by language."""
    exists: bool = True
    is_read: bool = True
    """False if it is yet to be written, or if only its title is known."""

    @classmethod
    def unread(cls, lang: str, title: str, *, exists: bool = False) -> "ArticleVersion":
        return cls(lang, title, [Section(0, "")], [Size(0, 0)], {}, exists, is_read=False)


class ArticleSource(Protocol):
    def find(
        self, lang: str, titles: Sequence[str], links_to: Collection[str] | None = None
    ) -> dict[str, ArticleVersion]:
        """Return the articles that exist, by their titles as given. Redirects are followed.

        Their `others` may be limited to the wikis of `links_to`, where that saves requests.
        """
