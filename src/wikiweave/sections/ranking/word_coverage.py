"""How well the words of one title translate those of another.

One dictionary comes from the wikis' concepts and sections. Another is learned here, from the titles
that choose each other, and finds conventions that no encoder knows.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from wikiweave.sections.ranking.lexicon import Lexicon
from wikiweave.vectors.arrays import Indices
from wikiweave.vectors.groups import Floats, Values, share, values_at
from wikiweave.vectors.sparse_rows import entry_pairs, entry_rows, row_maxima

SMOOTHING = 1.0
SAME_SPELLING = 0.5


class Coverage(NamedTuple):
    """For each pair of titles, from 0 to 1. Rare words count for more than common ones."""

    source_by_titles: Floats
    target_by_titles: Floats
    source: Floats
    """By either dictionary."""
    target: Floats
    contradiction: Floats
    """How much better the worst word of either title is translated by a word outside the other."""


@dataclass(frozen=True)
class WordTranslations:
    source_stems: sparse.csr_array
    """A row per title and a column per stem, with the stem's weight in that title."""
    target_stems: sparse.csr_array
    known: sparse.csr_array
    """The dictionary of the concepts and sections, by those columns."""
    source_best: Floats
    """For each stem, the weight of its best translation there."""
    target_best: Floats
    counterpart_stems: sparse.csr_array
    """For each source title, the weight of each target stem among its counterparts."""
    together: sparse.csr_array
    source_totals: Floats
    target_totals: Floats

    @classmethod
    def learn(
        cls,
        source: Lexicon,
        target: Lexicon,
        certainty: sparse.csr_array,
        dictionary: sparse.csr_array,
    ) -> "WordTranslations":
        (ours, our_terms), (theirs, their_terms) = _stems(source), _stems(target)
        _, *same = np.intersect1d(our_terms, their_terms, return_indices=True)
        entries = np.full(len(same[0]), SAME_SPELLING, np.float32), tuple(same)
        alike = sparse.csr_array(entries, shape=(len(our_terms), len(their_terms)))
        counterpart_stems = certainty @ theirs.sign()
        together = sparse.csr_array(ours.sign().T @ counterpart_stems)
        together.sort_indices()
        ours_translated = dictionary[our_terms]
        return cls(
            ours,
            theirs,
            sparse.csr_array(ours_translated[:, their_terms].maximum(alike)),
            row_maxima(ours_translated),
            row_maxima(sparse.csr_array(dictionary.T)[their_terms]),
            counterpart_stems,
            together,
            certainty.sum(axis=1) @ ours.sign(),
            counterpart_stems.sum(axis=0),
        )

    def coverage(self, source: Indices, target: Indices) -> Coverage:
        ours, theirs = self.source_stems[source], self.target_stems[target]
        our_word, their_word = entry_pairs(ours, theirs)
        stem, their_stem = ours.indices[our_word], theirs.indices[their_word]
        # A pair is scored with the dictionary as it would be without its source title.
        own = values_at(self.counterpart_stems, source[entry_rows(ours)[our_word]], their_stem)
        either = self.source_totals[stem] + self.target_totals[their_stem] - 2 * own
        by_titles = 2 * (values_at(self.together, stem, their_stem) - own) / (either + SMOOTHING)
        by_either = np.maximum(by_titles, values_at(self.known, stem, their_stem))
        sides = (ours, our_word, self.source_best), (theirs, their_word, self.target_best)
        titles, both, missed = [], [], []
        for words, word, best in sides:
            titles.append(_mean(words, _best_for_each(words, word, by_titles)))
            both.append(_mean(words, found := _best_for_each(words, word, by_either)))
            lacking = words.data * np.maximum(best[words.indices] - found, 0)
            missed.append(
                row_maxima(sparse.csr_array((lacking, words.indices, words.indptr), words.shape))
            )
        return Coverage(titles[0], titles[1], both[0], both[1], np.maximum(*missed))


def _stems(lexicon: Lexicon) -> tuple[sparse.csr_array, Indices]:
    """The lexicon's weighted terms with only the columns that it uses, and those columns."""
    terms = lexicon.weighted_terms
    used, columns = np.unique(terms.indices, return_inverse=True)
    return sparse.csr_array((terms.data, columns, terms.indptr), (len(lexicon), len(used))), used


def _best_for_each(words: sparse.csr_array, word: Indices, weights: Values) -> Floats:
    best = np.zeros(words.nnz, np.float32)
    np.maximum.at(best, word, weights.astype(np.float32))
    return best


def _mean(words: sparse.csr_array, values: Floats) -> Floats:
    rows, count = entry_rows(words), words.shape[0]
    return share(
        np.bincount(rows, words.data * values, count), np.bincount(rows, words.data, count)
    )
