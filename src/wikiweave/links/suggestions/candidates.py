"""Spans that could be links: known anchors, titles, and words that the model recognises."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

from anyascii import anyascii
from rapidfuzz import fuzz

from wikiweave.corpus.sites.titles import capitalise
from wikiweave.links.run_folder import LinkRun
from wikiweave.links.suggestions.anchor_tables import MAX_WORDS, phrases_from
from wikiweave.links.suggestions.wiki import Wiki

if TYPE_CHECKING:
    from wikiweave.links.suggestions.encoded_text import EncodedText

MAX_MENTIONS = 3
MAX_CONCEPTS_PER_ANCHOR = 3
MIN_PROPOSAL_PROBABILITY = 0.1
MIN_SIMILARITY = 0.6


@dataclass(frozen=True)
class Text:
    text: str
    words: list[tuple[int, int]]
    encoded: "EncodedText"

    def between(self, first: int, end: int) -> str:
        return self.text[self.words[first][0] : self.words[end - 1][1]]

    def range_of(self, span: "LinkCandidate") -> tuple[int, int]:
        return self.words[span.first][0], self.words[span.end - 1][1]


@dataclass(frozen=True)
class Vocabulary:
    concepts: Sequence[str]
    titles: Sequence[str]
    links: Sequence[int]
    rows: Mapping[str, int]

    @classmethod
    def of(cls, run: LinkRun) -> "Vocabulary":
        columns = run.vocabulary().to_pydict()
        return cls(columns["concept"], columns["title"], columns["links"], run.labels())


@dataclass(frozen=True, order=True)
class LinkCandidate:
    first: int
    end: int
    """Word offsets, end exclusive."""
    concept: str
    phrase: str
    title: str | None
    """None where the wiki's titles are not known."""


def find_spans(text: Text, wiki: Wiki, vocabulary: Vocabulary) -> list[LinkCandidate]:
    """Return the candidates in text order. Only the first few mentions of a phrase are kept."""
    listed = set(_known_phrases(text, wiki))
    best = text.encoded.best_by_word()
    guessed = {vocabulary.concepts[row] for row, _ in best}
    titles = wiki.titles.titles_of(guessed | {concept for _, _, concept in listed})
    spans, mentions = [], Counter[tuple[str, str]]()
    for first, end, concept in sorted(
        {*listed, *_predicted_phrases(text, best, titles, vocabulary)}
    ):
        phrase = text.between(first, end)
        mentions[phrase, concept] += 1
        exists = concept in titles or not wiki.titles.are_known
        if exists and "\n" not in phrase and mentions[phrase, concept] <= MAX_MENTIONS:
            spans.append(LinkCandidate(first, end, concept, phrase, titles.get(concept)))
    return spans


@lru_cache(maxsize=1 << 16)
def similarity(phrase: str, title: str) -> float:
    """Return how similar the spellings are, from 0 to 1, romanised and without the qualifier."""
    return fuzz.ratio(anyascii(phrase).lower(), anyascii(title.partition(" (")[0]).lower()) / 100


def _known_phrases(text: Text, wiki: Wiki) -> Iterator[tuple[int, int, str]]:
    runs = [
        (first, end, phrase)
        for first in range(len(text.words))
        for end, phrase in enumerate(phrases_from(text.words, first, text.text), first + 1)
    ]
    titles = {phrase: capitalise(phrase, wiki.site) for _, _, phrase in runs}
    titled, linked = wiki.titles.concepts_of(set(titles.values())), wiki.concepts_linked(titles)
    for first, end, phrase in runs:
        if concept := titled.get(titles[phrase]):
            yield first, end, concept
        if phrase in linked:
            for concept, _ in Counter(linked[phrase]).most_common(MAX_CONCEPTS_PER_ANCHOR):
                yield first, end, concept


def _predicted_phrases(
    text: Text, best: list[tuple[int, float]], titles: Mapping[str, str], vocabulary: Vocabulary
) -> Iterator[tuple[int, int, str]]:
    """Yield runs of words for which the model predicts one concept. This finds inflected forms."""
    for row, group in groupby(range(len(best)), lambda word: best[word][0]):
        run = list(group)
        most_probable = max(run, key=lambda word: best[word][1])
        if best[most_probable][1] >= math.log(MIN_PROPOSAL_PROBABILITY):
            concept = vocabulary.concepts[row]
            title = titles.get(concept, vocabulary.titles[row])
            around = range(max(most_probable - MAX_WORDS // 2, 0), most_probable + 1)
            options = [
                (similarity(text.between(first, end), title), first - end, first, end)
                for first in around
                for end in range(most_probable + 1, min(first + MAX_WORDS, len(best)) + 1)
            ]
            score, _, first, end = max(options)
            if score >= MIN_SIMILARITY:
                yield first, end, concept
            else:
                yield most_probable, most_probable + 1, concept
                yield from [(run[0], run[-1] + 1, concept)] if len(run) <= MAX_WORDS else []
