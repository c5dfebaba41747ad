"""An article with all that matching needs to know of it."""

from dataclasses import dataclass
from functools import cached_property

from wikiweave.corpus.articles.version import ArticleVersion
from wikiweave.corpus.articles.wiki_titles import WikiTitles
from wikiweave.errors import InputError
from wikiweave.sections.matching.content import Content
from wikiweave.sections.matching.outline import Outline
from wikiweave.sections.on_demand import encoder_of
from wikiweave.sections.ranking.lexicon import encoder_text
from wikiweave.sections.settings import PAPER, Settings
from wikiweave.vectors.arrays import Vectors
from wikiweave.vectors.encoders import NO_ENCODER, Encoder
from wikiweave.workspace.folder import Workspace

MAX_HEADINGS = 600


@dataclass(frozen=True)
class Reading:
    outline: Outline
    content: Content
    title_vectors: Vectors


class Reader:
    def __init__(self, ws: Workspace) -> None:
        self._ws = ws

    @cached_property
    def encoder(self) -> Encoder:
        """The workspace's own. The paper's word vectors cannot read a passage."""
        if Settings.of(self._ws).preset == PAPER:
            return Encoder(NO_ENCODER)
        return encoder_of(self._ws, self._ws.tables("synonyms")[0].shard)

    def read(self, version: ArticleVersion, *, passages: bool = True) -> Reading:
        """Encoding passages takes most of the time."""
        if len(version.sections) > MAX_HEADINGS:
            raise InputError(
                f"{version.lang}:{version.title} has over {MAX_HEADINGS} headings, "
                "which is too many to compare."
            )
        outline = Outline(version)
        linked = {link.target for section in version.sections for link in section.links}
        concepts = WikiTitles.of(self._ws, version.lang).concepts_of(linked)
        reads = passages and self.encoder.name != NO_ENCODER
        return Reading(
            outline,
            Content.of(outline, concepts, self.encoder if reads else None),
            self.encoder.encode([encoder_text(section.heading) for section in version.sections]),
        )
