"""From texts to their link candidates and features. It keeps the model and the wikis loaded."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wikiweave.corpus.sites.site import known_wiki
from wikiweave.errors import InputError, require_neural_extra
from wikiweave.languages import wiki_code
from wikiweave.links.data.paragraphs import Split
from wikiweave.links.mentions.candidates import Candidates, LinkCandidate, Text, Vocabulary
from wikiweave.links.mentions.descriptions import Descriptions
from wikiweave.links.mentions.features import measure, to_describe
from wikiweave.links.mentions.wiki import Wiki
from wikiweave.links.mentions.words import Words
from wikiweave.links.run_folder import open_run
from wikiweave.progress import log
from wikiweave.workspace.folder import open_workspace

if TYPE_CHECKING:
    from wikiweave.links.model.link_model import LinkModel

MAX_CHARACTERS = 500_000


class Measured(NamedTuple):
    words: Words
    spans: list[LinkCandidate]
    """In the order of the text."""
    features: NDArray[np.float32]


class MentionFinder:
    def __init__(self, run: str | Path, workspace: str | Path) -> None:
        require_neural_extra("Linking")
        self.run, self.ws = open_run(run), open_workspace(workspace)
        self.run.require_link_head()
        self.vocabulary = Vocabulary.of(self.run)
        self._wikis: dict[str, Wiki] = {}
        self._descriptions: dict[str, Descriptions] = {}

    def wiki(self, name: str) -> Wiki:
        lang = code if (code := wiki_code(name)) in self.ws.languages else known_wiki(name)
        if lang not in self._wikis:
            self._wikis[lang] = Wiki.of(self.ws, lang, Split.training(self.run.config.validation))
            if not self._wikis[lang].titles.are_known:
                log.warning(
                    "%s: has no titles in %s, so links are less accurate and name only concepts. "
                    "Add that wiki's dump, or a concept table that has it.",
                    self.ws.root,
                    lang,
                )
        return self._wikis[lang]

    def read(self, texts: Sequence[Words]) -> list[Text]:
        """Return the texts encoded. Each must have a word."""
        from wikiweave.links.mentions.encoded_text import EncodedText

        return list(map(Text, texts, EncodedText.of_each(self._model, texts))) if texts else []

    def measure(
        self, texts: Sequence[Text], wiki: Wiki, vocabulary: Vocabulary | None = None
    ) -> list[Measured]:
        found = Candidates(texts, wiki, vocabulary or self.vocabulary)
        if wiki.lang not in self._descriptions:
            self._descriptions[wiki.lang] = Descriptions(self.ws, wiki.lang, self._model)
        wanted = {c: t for spans in found.by_text for c, t in to_describe(spans, found).items()}
        described = self._descriptions[wiki.lang].of(wanted)
        return [
            Measured(text.words, spans, measure(spans, text, found, described))
            for text, spans in zip(texts, found.by_text, strict=True)
        ]

    @cached_property
    def _model(self) -> "LinkModel":
        from wikiweave.links.model.checkpoints import load_model

        return load_model(self.run, reduced=True)


def check_probability(min_probability: float | None) -> None:
    if not 0 <= (min_probability or 0) <= 1:
        raise InputError(f"min_probability is {min_probability}, but must be from 0 to 1.")
