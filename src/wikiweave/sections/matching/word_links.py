"""Which words of one article translate which of another."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel
from scipy import sparse

from wikiweave.sections.evidence.terms import word_terms
from wikiweave.sections.matching.bags import Bags
from wikiweave.vectors.arrays import Indices, Vectors, chunks, unit_length
from wikiweave.vectors.groups import Floats, Values
from wikiweave.vectors.sparse_rows import largest_in_rows
from wikiweave.vectors.spelling import romanise
from wikiweave.vectors.token_vectors import TokenVectors

# A link's strength rises from 0 to 1 between these values.
COSINES = 0.17, 0.4
SPELLINGS = 0.6, 0.85
DICTIONARY_WEIGHTS = 0.05, 0.4
MIN_COGNATE_LETTERS = 4
BYTES_OF_RARE_WORD = 8


@dataclass(frozen=True)
class Words:
    """The words of an article's sections, or of its sentences."""

    bags: Bags
    vectors: Vectors | None
    """Less their mean, which stands for the language. None without an encoder."""
    weights: Floats
    """A word counts for more the rarer it is, here and in general."""

    @classmethod
    def of(cls, bags: Bags, tokens: TokenVectors | None) -> "Words":
        spread = np.sqrt(bags.texts_with_each(), dtype=np.float32)
        if tokens is None or not bags.terms:
            lengths = np.array([len(word.encode()) for word in bags.terms], np.float32)
            rarity = 3 * np.minimum(lengths / BYTES_OF_RARE_WORD, 1) ** 2
            return cls(bags, None, np.asarray(rarity / spread, np.float32))
        vectors, rarities = tokens.of(bags.terms)
        uses = bags.counts.sum(axis=0)
        centred = unit_length(vectors - uses @ vectors / (uses.sum() + 1))
        return cls(bags, centred, np.asarray(rarities / spread, np.float32))

    @cached_property
    def weighted(self) -> sparse.csr_array:
        return sparse.csr_array(self.bags.counts.sqrt() * self.weights)

    def texts(self, rows: slice) -> "Words":
        return replace(self, bags=Bags(self.bags.terms, self.bags.counts[rows]))

    def with_next(self) -> "Words":
        """Each text joined to the next."""
        counts = self.bags.counts
        joined = counts + sparse.eye_array(counts.shape[0], k=1, dtype=np.float32) @ counts
        return replace(self, bags=Bags(self.bags.terms, joined))

    @cached_property
    def is_number(self) -> Values:
        return np.array([word[0].isdigit() for word in self.bags.terms], np.bool_)


def word_links(ours: Words, theirs: Words, dictionary: sparse.csr_array | None) -> sparse.csr_array:
    """From 0 to 1 for each pair of words, by the encoder or by the two wikis' dictionary."""
    links = sparse.csr_array((len(ours.weights), len(theirs.weights)), dtype=np.float32)
    if ours.vectors is not None and theirs.vectors is not None:
        # The vectors of two numbers are always near.
        a, b = ours.vectors * ~ours.is_number[:, None], theirs.vectors * ~theirs.is_number[:, None]
        links = sparse.vstack([_strong(a[rows] @ b.T, COSINES) for rows in _blocks(links)], "csr")
    if dictionary is not None:
        terms = word_terms(ours.bags.terms), word_terms(theirs.bags.terms)
        known = dictionary[terms[0]][:, terms[1]]
        known.data = _strength(known.data, DICTIONARY_WEIGHTS)
        links = links.maximum(known)
    return links


def cognate_links(ours: Words, theirs: Words) -> sparse.csr_array:
    """As `word_links`, by spelling. Numbers must be equal."""
    sides = ours, theirs
    spelled = [[romanise(word) for word in side.bags.terms] for side in sides]
    digits = (
        Bags.of(["".join(filter(str.isdigit, word))] if word[:1].isdigit() else [] for word in own)
        for own in spelled
    )
    first, second = Bags.beside(*digits)
    links = sparse.csr_array(first @ second.T)
    a, b = (
        np.array(
            [w if len(w) >= MIN_COGNATE_LETTERS and w[0].isalpha() else no for w in own], object
        )
        for own, no in zip(spelled, "<>", strict=True)
    )
    alike = [
        _strong(process.cdist(a[rows], b, scorer=Indel.normalized_similarity), SPELLINGS)
        for rows in _blocks(links)
    ]
    return links.maximum(sparse.vstack(alike, "csr")) if alike else links


def best_links(links: sparse.csr_array) -> sparse.csr_array:
    """Those that are the best of either of their words."""
    return largest_in_rows(links, 1).maximum(largest_in_rows(links.T.tocsr(), 1).T)


def coverage(ours: Words, theirs: Words, links: sparse.csr_array) -> Vectors:
    """For each of our texts and each of theirs, the weighted share of our words that theirs has."""
    is_there = links @ theirs.bags.counts.sign().T
    np.minimum(is_there.data, 1, out=is_there.data)
    totals = np.maximum(ours.weighted.sum(axis=1), 1e-6)[:, None]
    return np.asarray((ours.weighted @ is_there).toarray() / totals, np.float32)


def _blocks(links: sparse.csr_array) -> list[Indices]:
    return list(chunks(np.arange(links.shape[0]), links.shape[1]))


def _strong(values: Values, bounds: tuple[float, float]) -> sparse.csr_array:
    cells = np.flatnonzero(values > bounds[0])
    entries = _strength(values.ravel()[cells], bounds), np.divmod(cells, max(values.shape[1], 1))
    return sparse.csr_array(entries, shape=values.shape)


def _strength(values: Values, bounds: tuple[float, float]) -> Floats:
    return np.interp(values, bounds, (0, 1)).astype(np.float32)
