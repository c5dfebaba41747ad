"""A dictionary of word stems for a pair of wikis, learned from the titles that choose each other.

It finds conventions that no encoder knows, and it needs no labels.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from wikiweave.sections.ranking.lexicon import Lexicon
from wikiweave.vectors.arrays import Indices
from wikiweave.vectors.groups import Floats, share, values_at

STEM_LETTERS = 5
MAX_STEMS = 8
SMOOTHING = 1.0


@dataclass(frozen=True)
class StemDictionary:
    source_stems: sparse.csr_array
    """A row per title and a column per stem."""
    target_stems: sparse.csr_array
    counterpart_stems: sparse.csr_array
    """For each source title, the weight of each target stem among its counterparts."""
    together: sparse.csr_array
    source_totals: Floats
    target_totals: Floats

    @classmethod
    def learn(
        cls, source: Lexicon, target: Lexicon, certainty: sparse.csr_array
    ) -> "StemDictionary":
        source_stems, target_stems = _stems(source), _stems(target)
        counterpart_stems = certainty @ target_stems
        together = sparse.csr_array(source_stems.T @ counterpart_stems)
        together.sort_indices()
        source_totals = certainty.sum(axis=1) @ source_stems
        return cls(
            source_stems,
            target_stems,
            counterpart_stems,
            together,
            source_totals,
            counterpart_stems.sum(axis=0),
        )

    def coverage(self, source: Indices, target: Indices) -> tuple[Floats, Floats]:
        """How well each pair's source words are translated in its target, and the reverse."""
        pair_of_word, source_stem = _entries(self.source_stems, source)
        word, target_stem = _entries(self.target_stems, target[pair_of_word])
        pair, stem = pair_of_word[word], source_stem[word]
        # A pair is scored with the dictionary as it would be without its source title.
        own = values_at(self.counterpart_stems, source[pair], target_stem)
        either = self.source_totals[stem] + self.target_totals[target_stem] - 2 * own
        dice = 2 * (values_at(self.together, stem, target_stem) - own) / (either + SMOOTHING)
        of_source = np.zeros((len(source), MAX_STEMS), np.float32)
        of_target = np.zeros_like(of_source)
        np.maximum.at(of_source.ravel(), pair * MAX_STEMS + _places(pair_of_word)[word], dice)
        np.maximum.at(of_target.ravel(), pair * MAX_STEMS + _places(word), dice)
        return (
            share(of_source.sum(axis=1), np.diff(self.source_stems.indptr)[source]),
            share(of_target.sum(axis=1), np.diff(self.target_stems.indptr)[target]),
        )


def _stems(lexicon: Lexicon) -> sparse.csr_array:
    numbers: dict[str, int] = {}
    columns: list[int] = []
    starts = [0]
    for words in lexicon.words:
        stems = dict.fromkeys(word[:STEM_LETTERS] for word in words[:MAX_STEMS])
        columns += [numbers.setdefault(stem, len(numbers)) for stem in stems]
        starts.append(len(columns))
    entries = np.ones(len(columns), np.float32), np.array(columns, np.int64), starts
    return sparse.csr_array(entries, shape=(len(lexicon), len(numbers)))


def _entries(matrix: sparse.csr_array, rows: Indices) -> tuple[Indices, Indices]:
    """For each entry of these rows: which of them it is in, and its column."""
    chosen = matrix[rows]
    return np.repeat(np.arange(len(rows)), np.diff(chosen.indptr)), chosen.indices


def _places(groups: Indices) -> Indices:
    return np.arange(len(groups)) - np.searchsorted(groups, groups)
