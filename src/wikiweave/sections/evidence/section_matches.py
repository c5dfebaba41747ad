"""Which sections of one subject's two articles are counterparts, learned without labels.

This is Fellegi and Sunter's record linkage. Each clue's weight starts from a guess, and is then
estimated for this pair of wikis, by matching and counting in turn. One clue is how often the same
two titles were matched in other articles.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
from scipy import sparse

from wikiweave.sections.evidence.contents import KINDS
from wikiweave.sections.evidence.dictionaries import translator
from wikiweave.sections.evidence.terms import idf_weighted, term_matrix, title_terms
from wikiweave.vectors.arrays import Indices, unit_rows
from wikiweave.vectors.groups import Floats, Values, pair_codes, values_at
from wikiweave.vectors.sparse_rows import all_pairs_within, entry_rows

ROUNDS = 5
MESSAGE_ROUNDS = 4
# The odds that a section has a counterpart at all.
MATCH_ODDS = 2.0
# A weight's starting guess counts for this many matches.
PRIOR_MATCHES = 40
NEGLIGIBLE_ODDS = 0.003
ARTICLES_PER_BLOCK = 32
COSINES = np.array([1e-6, 0.02, 0.04, 0.07, 0.1, 0.15, 0.2, 0.3, 0.45, 0.65])
POSITION_GAPS = np.array([0.03, 0.07, 0.12, 0.2, 0.3, 0.45, 0.6])
SIZE_GAPS = np.array([0.25, 0.5, 0.8, 1.2, 1.8, 2.6])
ASSOCIATIONS = np.array([0.01, 0.03, 0.07, 0.15, 0.3, 0.5])
OTHER_USES = np.array([2, 6])


@dataclass(frozen=True)
class SharedSections:
    """One wiki's sections in the shared articles, which both wikis number alike."""

    article: Indices
    """Sorted."""
    contents: pa.Table

    @cached_property
    def title(self) -> Indices:
        keys = self.contents["key"].combine_chunks().dictionary_encode()
        return np.asarray(keys.indices, np.int64)

    @cached_property
    def uses(self) -> Indices:
        """How many of these sections have the same title as each."""
        return np.bincount(self.title)[self.title]

    @cached_property
    def is_top(self) -> Values:
        return np.asarray(np.asarray(self.contents["level"]) == 2)

    @cached_property
    def position(self) -> Values:
        """How far down its article each is, from 0 to 1. A subsection counts as a third."""
        steps = np.where(self.is_top, 1, 1 / 3)
        totals = np.bincount(self.article, steps)
        before = steps.cumsum() - (totals.cumsum() - totals)[self.article]
        return np.asarray((before - steps / 2) / totals[self.article])

    @cached_property
    def size(self) -> Values:
        """Log of its length over that of its article's typical section."""
        logs = np.log(np.asarray(self.contents["characters"]) + 20)
        return np.asarray(logs - np.bincount(self.article, logs)[self.article] / self.siblings)

    @property
    def siblings(self) -> Indices:
        return np.bincount(self.article)[self.article]

    def terms(self, kind: str) -> sparse.csr_array:
        if kind != "heading":
            return term_matrix(self.contents[kind])
        return title_terms(self.contents["key"].combine_chunks().unique())[self.title]

    def starts(self, articles: int) -> Indices:
        return np.searchsorted(self.article, np.arange(articles + 1))


@dataclass(frozen=True)
class _Clue:
    """One comparison of each pair of sections, in bins. The last bin is for "unknown"."""

    bins: Values
    chance: Values
    """Each pair's weight, if sections were paired at random."""
    guesses: Values
    """Each other bin's log-likelihood ratio, before that is estimated."""

    @classmethod
    def of(
        cls, values: Values, edges: Values, guess: Callable[[Values], Values], chance: Values
    ) -> "_Clue":
        bins = np.where(np.isnan(values), len(edges) + 1, np.searchsorted(edges, values, "right"))
        return cls(bins, chance, guess(np.append(0, edges)))

    @cached_property
    def _totals(self) -> Values:
        return self._counts(self.bins, self.chance)

    def _counts(self, bins: Values, weights: Values) -> Values:
        return np.bincount(bins, weights, len(self.guesses) + 1)[:-1]

    def weights(self, likely: Indices, probability: Values) -> Values:
        """Each pair's log-likelihood ratio: how much commoner its bin is among the matches."""
        bins, matched = self.bins[likely], probability[likely]
        at_random = (self._totals + 1e-3) / (self._totals + 1e-3).sum()
        others = self._totals - self._counts(bins, matched * self.chance[likely])
        others += PRIOR_MATCHES * at_random
        matches = at_random * np.exp(self.guesses)
        matches = PRIOR_MATCHES * matches / matches.sum() + self._counts(bins, matched)
        ratios = np.log(matches / matches.sum() / (others / others.sum()))
        return np.append(ratios, 0).astype(np.float32)[self.bins]


def match_sections(
    a: SharedSections, b: SharedSections, articles: int, dictionary: sparse.csr_array
) -> tuple[Indices, Indices, Floats]:
    """Each section of `a` with each of the same article in `b`, and the chance that they match."""
    i, j = all_pairs_within(a.starts(articles), b.starts(articles))
    if not len(i):
        return i, j, np.zeros(0, np.float32)
    chance = (1 / np.sqrt(a.siblings[i] * b.siblings[j])).astype(np.float32)
    clues = _content_clues(a, b, i, j, dictionary, chance)
    title_clue = _title_clue(a, b, i, j, chance)
    # At first, two titles are taken to match in half the articles that they share.
    probability, likely = np.full(len(i), 0.5, np.float32), np.zeros(0, np.int64)
    for _ in range(ROUNDS):
        weight = sum(
            clue.weights(likely, probability) for clue in (*clues, title_clue(probability))
        )
        odds = MATCH_ODDS * chance * np.exp(weight)
        likely, probability = np.flatnonzero(odds >= NEGLIGIBLE_ODDS), np.zeros_like(probability)
        probability[likely] = _one_to_one(i[likely], j[likely], odds[likely])
    return i, j, probability


def _content_clues(
    a: SharedSections,
    b: SharedSections,
    i: Indices,
    j: Indices,
    dictionary: sparse.csr_array,
    chance: Values,
) -> list[_Clue]:
    clues = [
        _Clue.of(abs(a.position[i] - b.position[j]), POSITION_GAPS, lambda gap: -2 * gap, chance),
        _Clue.of(abs(a.size[i] - b.size[j]), SIZE_GAPS, lambda gap: -0.4 * gap, chance),
        _Clue(1 * (a.is_top[i] != b.is_top[j]), chance, np.array([0, -1])),
    ]
    translate = translator(dictionary)
    # Without their headings' words, the empty sections of a skeleton would match by position.
    for kind in (*KINDS, "heading"):
        ours, theirs = (idf_weighted(side.terms(kind)) for side in (a, b))
        if kind in ("words", "heading"):
            ours = unit_rows(ours @ translate)
        is_known = (np.diff(ours.indptr) > 0)[i] & (np.diff(theirs.indptr) > 0)[j]
        if is_known.any():
            cosines = np.where(is_known, _cosines(a.article, ours, b.article, theirs, i, j), np.nan)
            clues.append(_Clue.of(cosines, COSINES, lambda cosine: 6 * np.sqrt(cosine), chance))
    return clues


def _title_clue(
    a: SharedSections, b: SharedSections, i: Indices, j: Indices, chance: Values
) -> Callable[[Values], _Clue]:
    """How often a pair's titles were matched in the other articles, given the latest matches.

    It says more the more of those articles there are, so each amount has its own bins.
    """
    width, strata = len(ASSOCIATIONS) + 1, len(OTHER_USES) + 1
    guesses = np.tile(6 * np.sqrt(np.append(0, ASSOCIATIONS)), strata)
    known = np.flatnonzero((a.uses > 1)[i] & (b.uses > 1)[j])
    uses_a, uses_b = a.uses[i[known]] - 1, b.uses[j[known]] - 1
    _, pair = np.unique(pair_codes(a.title[i[known]], b.title[j[known]]), return_inverse=True)
    first_bin = width * np.searchsorted(OTHER_USES, np.minimum(uses_a, uses_b), "right")
    uses = np.sqrt(uses_a * uses_b)

    def clue(probability: Values) -> _Clue:
        elsewhere = np.bincount(pair, probability[known])[pair] - probability[known]
        bins = np.full(len(i), len(guesses))
        bins[known] = first_bin + np.searchsorted(ASSOCIATIONS, elsewhere / uses)
        return _Clue(bins, chance, guesses)

    return clue


def _cosines(
    article_a: Indices,
    ours: sparse.csr_array,
    article_b: Indices,
    theirs: sparse.csr_array,
    i: Indices,
    j: Indices,
) -> Floats:
    """For each pair. An article's sections get columns of their own, so no others are compared."""
    cosines = np.zeros(len(i), np.float32)
    for first in range(0, article_a[-1] + 1, ARTICLES_PER_BLOCK):
        bounds = first, first + ARTICLES_PER_BLOCK
        rows_a, rows_b = (slice(*np.searchsorted(of, bounds)) for of in (article_a, article_b))
        blocks = (ours[rows_a], article_a[rows_a]), (theirs[rows_b], article_b[rows_b])
        own_a, own_b = (pair_codes(article[entry_rows(m)], m.indices) for m, article in blocks)
        distinct = pa.array(np.append(own_a, own_b)).dictionary_encode()
        columns = np.split(np.asarray(distinct.indices), [len(own_a)])
        x, y = (
            sparse.csr_array((m.data, own, m.indptr), (m.shape[0], len(distinct.dictionary)))
            for (m, _), own in zip(blocks, columns, strict=True)
        )
        cells = slice(*np.searchsorted(i, [rows_a.start, rows_a.stop]))
        cosines[cells] = values_at(x @ y.T, i[cells] - rows_a.start, j[cells] - rows_b.start)
    return cosines


def _one_to_one(i: Indices, j: Indices, odds: Values) -> Values:
    """Each pair's probability, if a section has one counterpart or none (belief propagation)."""
    free = np.ones(len(odds))
    for _ in range(MESSAGE_ROUNDS):
        claims = odds * free
        wanted = odds / (1 + np.bincount(i, claims)[i] - claims)
        free = 1 / (1 + np.bincount(j, wanted)[j] - wanted)
    claims = odds * free
    return np.asarray(claims / (1 + np.bincount(i, claims)[i]))
