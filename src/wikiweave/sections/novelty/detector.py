"""From two articles' sentences to those that are new."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy import sparse

from wikiweave.sections.matching.bags import Bags
from wikiweave.sections.matching.word_links import Words, cognate_links, word_links
from wikiweave.sections.novelty import close_reading, features
from wikiweave.sections.settings import model_file_name
from wikiweave.trees.choice import Array
from wikiweave.trees.model import Trees
from wikiweave.vectors.arrays import Vectors
from wikiweave.vectors.encoders import NO_ENCODER, Encoder
from wikiweave.vectors.sentences import sentences_of
from wikiweave.vectors.words import words_of

# The expected share of new words from which a sentence is called new. It gave the best F1.
MIN_NEW = 0.4
FEATURES = features.FEATURES | dict.fromkeys(close_reading.FEATURES, -1)


@dataclass(frozen=True)
class Sentences:
    texts: list[str]
    sections: list[int]
    """Which of the given texts each stands in."""
    places: Vectors
    """How many sentences of its paragraph come before each."""
    words: Words

    @classmethod
    def of(cls, texts: Sequence[str], encoder: Encoder) -> "Sentences":
        found = [
            (sentence, section, place, own)
            for section, text in enumerate(texts)
            for paragraph in text.split("\n")
            for place, sentence in enumerate(sentences_of(paragraph))
            if (own := words_of(sentence))
        ]
        words = Words.of(Bags.of(own for *_, own in found), encoder.token_vectors())
        places = np.array([place for _, _, place, _ in found], np.float32)
        return cls([row[0] for row in found], [row[1] for row in found], places, words)


class SentenceEvidence:
    """On whether their sentences say each of ours. Both sides must have some."""

    def __init__(
        self, ours: Sentences, theirs: Sentences, dictionary: sparse.csr_array | None
    ) -> None:
        self.ours, self._theirs, sides = ours, theirs, (ours.words, theirs.words)
        links = word_links(*sides, dictionary).maximum(cognate_links(*sides))
        self._rows, self._likest = features.sentence_rows(*sides, links, ours.places)

    def quick_rows(self) -> Vectors:
        """A row of `FEATURES` for each of our sentences, without a close reading."""
        unread = np.full((len(self._rows), len(close_reading.FEATURES)), np.nan, np.float32)
        return np.hstack([self._rows, unread])

    def rows(self, new_shares: Array, encoder: Encoder) -> Vectors:
        """With a close reading of the sentences that these estimates leave most in doubt."""
        if encoder.name == NO_ENCODER:
            return self.quick_rows()
        order = np.argsort(abs(new_shares - MIN_NEW), kind="stable")
        texts = self.ours.texts, self._theirs.texts
        return np.hstack(
            [self._rows, close_reading.read_closely(*texts, order, self._likest, encoder)]
        )


def new_sentences(
    source: Sequence[str],
    target: Sequence[str],
    encoder: Encoder,
    dictionary: sparse.csr_array | None = None,
) -> list[list[str]]:
    """For each of the source's texts, its sentences that none of the target's texts says."""
    ours, theirs = Sentences.of(source, encoder), Sentences.of(target, encoder)
    shares = np.ones(len(ours.texts))
    if ours.texts and theirs.texts:
        evidence, trees = SentenceEvidence(ours, theirs, dictionary), bundled_detector(encoder.name)
        shares = trees.probabilities(evidence.quick_rows())
        shares = trees.probabilities(evidence.rows(shares, encoder))
    new: list[list[str]] = [[] for _ in source]
    for row in np.flatnonzero(shares >= MIN_NEW):
        new[ours.sections[row]].append(ours.texts[row])
    return new


def detector_file(encoder: str) -> Path:
    return Path(__file__).with_name("models") / model_file_name(encoder)


@cache
def bundled_detector(encoder: str) -> Trees:
    return Trees.load(detector_file(encoder), FEATURES)
