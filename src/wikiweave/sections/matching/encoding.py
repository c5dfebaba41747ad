"""An article's outline, terms and vectors: all that matching needs of it."""

import threading
from dataclasses import dataclass
from functools import cached_property

from cachetools import LRUCache, cached

from wikiweave.corpus.articles.outline import Outline
from wikiweave.corpus.articles.version import ArticleVersion
from wikiweave.corpus.articles.wiki_titles import WikiTitles
from wikiweave.errors import InputError
from wikiweave.sections.matching.bags import Bags
from wikiweave.sections.matching.content import Content
from wikiweave.sections.matching.word_links import Words
from wikiweave.sections.roles import Role
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.vectors.arrays import Vectors
from wikiweave.vectors.encoders import NO_ENCODER, Encoder
from wikiweave.vectors.words import words_of

MAX_HEADINGS = 600
ARTICLES_IN_MEMORY = 32


def too_long(version: ArticleVersion) -> InputError | None:
    """Why an article cannot be matched, if so. Every section is compared with every other."""
    cause = f"{version.lang}:{version.title} has over {MAX_HEADINGS} headings, too many to compare."
    return InputError(cause, code="too_long") if len(version.sections) > MAX_HEADINGS else None


@dataclass(frozen=True)
class EncodedArticle:
    """Each has a row for every section."""

    outline: Outline
    content: Content
    heading_words: Words
    title_vectors: Vectors | None
    """The stored ones, or NaN."""
    roles: list[Role | None]


class ArticleEncoder:
    """It runs no model on the text, which would take seconds."""

    def __init__(self, index: TitleIndex) -> None:
        self._index = index
        # An entry holds its version, so no other can get the same id.
        kept = LRUCache[int, EncodedArticle](ARTICLES_IN_MEMORY)
        self.encode = cached(kept, key=id, lock=threading.Lock())(self._encode)

    @cached_property
    def encoder(self) -> Encoder:
        """The workspace's own, or spelling if its method uses none."""
        return self._index.on_demand.encoder or Encoder(NO_ENCODER)

    def prepare(self) -> None:
        """Fill the cache that workers then read, so that none needs a model of its own."""
        self.encoder.token_vectors()
        self.encoder.release()

    def _encode(self, version: ArticleVersion) -> EncodedArticle:
        index, sections, tokens = self._index, version.sections, self.encoder.token_vectors()
        linked = {link.target for section in sections for link in section.links}
        concepts = WikiTitles.of(index.ws, version.lang).concepts_of(linked)
        outline, headings = Outline(version), [section.heading for section in sections]
        return EncodedArticle(
            outline,
            Content.of(sections, concepts, tokens),
            Words.of(Bags.of(map(words_of, headings)), tokens),
            index.clues.title_vectors(version.lang, headings) if index.on_demand.encoder else None,
            index.roles.in_outline(outline),
        )
