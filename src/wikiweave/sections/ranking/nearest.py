"""The first pass: each title's likeliest counterparts, by a formula that needs no labels.

The ranker then sees these from both directions and through third languages.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields

import numpy as np
from scipy import sparse

from wikiweave.sections.ranking.cooccurrence import Cooccurrence
from wikiweave.sections.ranking.lexicon import Lexicon
from wikiweave.vectors.arrays import Indices, chunks, paired_cosines
from wikiweave.vectors.groups import (
    Floats,
    Values,
    decoded_pairs,
    pair_codes,
    ranks_within,
    softmax_within,
)
from wikiweave.vectors.search import Search

NEAREST = 28
COOCCURRING = 8
# Each in standard deviations of the source's cosines.
FREQUENCY_BONUS = 0.25
RANK_GAP_PENALTY = 0.1
DICE_BONUS = 4.0
TEMPERATURE = 0.5
NEGLIGIBLE_AFFINITY = 0.01


@dataclass(frozen=True)
class Nearest:
    """Pairs of titles, sorted."""

    source: Indices
    target: Indices
    cosine: Floats
    spread: Floats
    """The standard deviation of the source's cosines with all targets."""
    score: Floats

    @classmethod
    def joined(cls, parts: Iterable["Nearest"]) -> "Nearest":
        rows, values = np.zeros(0, np.int64), np.zeros(0, np.float32)
        listed = [cls(rows, rows, values, values, values), *parts]
        return cls(*(np.concatenate([vars(p)[f.name] for p in listed]) for f in fields(cls)))

    def affinity(self, sources: int, targets: int) -> sparse.csr_array:
        """A row per source, which shares out a weight of 1 among its targets."""
        weights = softmax_within(self.source, self.score)
        kept = weights >= NEGLIGIBLE_AFFINITY
        entries = weights[kept], (self.source[kept], self.target[kept])
        return sparse.csr_array(entries, shape=(sources, targets))

    def best(self, values: Floats, sources: int) -> Floats:
        """For each source, the largest of its values."""
        best = np.full(sources, -np.inf, np.float32)
        np.maximum.at(best, self.source, values)
        return np.where(np.isfinite(best), best, np.float32(np.nan))


def first_pass_score(
    deviations: Values, target_frequency: Values, log_rank_gap: Values, smoothed_dice: Values
) -> Floats:
    """Nearness, with a bonus for co-occurring and for being common, as editors' answers are."""
    bonus = FREQUENCY_BONUS * target_frequency - RANK_GAP_PENALTY * abs(log_rank_gap)
    return np.asarray((deviations + bonus + DICE_BONUS * smoothed_dice) / TEMPERATURE, np.float32)


def find_nearest(
    source: Lexicon, target: Lexicon, counts: Cooccurrence, sources: Indices | None = None
) -> Iterator[Nearest]:
    """The candidates of the given source rows, or of all, a bounded number at a time."""
    if not len(target):
        return
    is_strong = ranks_within(counts.source, counts.smoothed_dice) < COOCCURRING
    strong = counts.codes[is_strong]
    dice = np.append(counts.smoothed_dice, 0)
    asked = np.arange(len(source)) if sources is None else sources
    search = Search(target.centred, FREQUENCY_BONUS * target.frequency, len(asked))
    for rows in chunks(asked, search.cells_per_query):
        queries = source.centred[rows]
        spread = np.maximum(search.spreads(queries), 1e-3)
        near = pair_codes(rows[:, None], search.nearest(queries, spread, NEAREST))
        s, t = decoded_pairs(np.union1d(near, strong[np.isin(strong >> 32, rows)]))
        cosines = paired_cosines(source.centred, s, target.centred, t)
        spreads = spread[np.searchsorted(rows, s)]
        gap = target.log_rank[t] - source.log_rank[s]
        score = first_pass_score(
            cosines / spreads, target.frequency[t], gap, dice[counts.rows_of(s, t)]
        )
        yield Nearest(s, t, cosines, spreads, score)
