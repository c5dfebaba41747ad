"""An article's outline, terms and vectors: all that matching needs of it."""

from dataclasses import dataclass
from functools import cached_property

from wikiweave.corpus.articles.outline import Outline
from wikiweave.corpus.articles.version import ArticleVersion
from wikiweave.corpus.articles.wiki_titles import WikiTitles
from wikiweave.errors import InputError
from wikiweave.sections.matching.content import Content
from wikiweave.sections.ranking.lexicon import encoder_text
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.vectors.arrays import Vectors
from wikiweave.vectors.encoders import NO_ENCODER, Encoder

MAX_HEADINGS = 600


def too_long(version: ArticleVersion) -> InputError | None:
    """Why an article cannot be matched, if so. Every section is compared with every other."""
    cause = f"{version.lang}:{version.title} has over {MAX_HEADINGS} headings, too many to compare."
    return InputError(cause) if len(version.sections) > MAX_HEADINGS else None


@dataclass(frozen=True)
class EncodedArticle:
    outline: Outline
    content: Content
    title_vectors: Vectors


class ArticleEncoder:
    def __init__(self, index: TitleIndex) -> None:
        self._index = index

    @cached_property
    def encoder(self) -> Encoder:
        """The workspace's own, or spelling if its method uses none."""
        return self._index.on_demand.encoder or Encoder(NO_ENCODER)

    def encode(self, version: ArticleVersion, *, passages: bool = True) -> EncodedArticle:
        """`passages` take most of the time."""
        outline = Outline(version)
        linked = {link.target for section in version.sections for link in section.links}
        concepts = WikiTitles.of(self._index.ws, version.lang).concepts_of(linked)
        with_passages = passages and self.encoder.name != NO_ENCODER
        return EncodedArticle(
            outline,
            Content.of(outline, concepts, self.encoder if with_passages else None),
            self.encoder.encode([encoder_text(section.heading) for section in version.sections]),
        )
