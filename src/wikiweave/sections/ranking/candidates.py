"""The few target titles that are worth scoring for each source title, with their evidence."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from wikiweave.sections.ranking.nearest import first_pass_score
from wikiweave.sections.ranking.stem_dictionary import StemDictionary
from wikiweave.sections.ranking.wikis import Wikis, pivots_of
from wikiweave.vectors.arrays import Indices, chunks, paired_cosines
from wikiweave.vectors.groups import (
    Floats,
    Values,
    behind_best,
    decoded_pairs,
    pair_codes,
    positions_of,
    ranks_within,
    values_at,
)

THROUGH_PIVOTS = 4
NEIGHBOURS_FOR_HUBNESS = 5
CELLS_PER_SOURCE = 4096


class PairEvidence:
    """All that is known about one ordered pair of languages."""

    def __init__(self, wikis: Wikis, source: str, target: str) -> None:
        self.source, self.target = wikis.lexicon(source), wikis.lexicon(target)
        self.cooccurrence = wikis.cooccurrence(source, target)
        self.knows_only_spelling = wikis.knows_only_spelling
        self.forward, self.backward = wikis.nearest(source, target), wikis.nearest(target, source)
        self.routes = {
            pivot: (wikis.affinity(source, pivot), wikis.affinity(pivot, target))
            for pivot in pivots_of(wikis.hubs, source, target)
            if wikis.sizes[pivot]
        }
        self.mutual = sparse.csr_array(
            wikis.affinity(source, target).multiply(wikis.affinity(target, source).T)
        )
        self.dictionary = StemDictionary.learn(self.source, self.target, self.mutual)

    @cached_property
    def source_spread(self) -> Floats:
        return self.forward.best(self.forward.spread, len(self.source))

    @cached_property
    def targets_best(self) -> dict[str, Floats]:
        """The largest of each value that a target has with its own candidates."""
        back, names = self.backward, ("cosine", "spread", "score")
        return {name: back.best(getattr(back, name), len(self.target)) for name in names}

    @cached_property
    def shared_articles(self) -> dict[str, Floats]:
        """For each title of either side, the articles in both wikis that have it."""
        sizes = {"source": len(self.source), "target": len(self.target)}
        return {side: self.cooccurrence.totals(side, size) for side, size in sizes.items()}

    @cached_property
    def target_hubness(self) -> Floats:
        """Each target's mean cosine with its nearest few sources."""
        back = self.backward
        is_near = ranks_within(back.source, back.cosine) < NEIGHBOURS_FOR_HUBNESS
        total = np.bincount(back.source[is_near], back.cosine[is_near], len(self.target))
        return np.asarray(total / NEIGHBOURS_FOR_HUBNESS, np.float32)

    def through_pivots(self, sources: Indices) -> sparse.csr_array:
        """The mean affinity of these sources for each target, by way of a third language."""
        total = sparse.csr_array((len(sources), len(self.target)), dtype=np.float32)
        for there, onward in self.routes.values():
            total += there[sources] @ onward
        return total / max(len(self.routes), 1)


@dataclass(frozen=True)
class Candidates:
    """Pairs of titles as parallel arrays, sorted."""

    evidence: PairEvidence
    source: Indices
    target: Indices
    cosine: Floats
    pivot: Floats

    def behind_best(self, values: Values) -> Floats:
        return behind_best(self.source, values)

    def cooccurring(self, values: Floats, otherwise: float) -> Floats:
        """A column of the co-occurrence table, for each candidate."""
        rows = self._cooccurrence_rows
        found = np.full(len(rows), otherwise, np.float32)
        found[rows >= 0] = values[rows[rows >= 0]]
        return found

    @cached_property
    def deviations(self) -> Floats:
        return self.cosine / self.evidence.source_spread[self.source]

    @cached_property
    def log_rank_gap(self) -> Floats:
        source, target = self.evidence.source, self.evidence.target
        return target.log_rank[self.target] - source.log_rank[self.source]

    @cached_property
    def smoothed_dice(self) -> Floats:
        return self.cooccurring(self.evidence.cooccurrence.smoothed_dice, 0)

    @cached_property
    def score(self) -> Floats:
        frequency = self.evidence.target.frequency[self.target]
        return first_pass_score(self.deviations, frequency, self.log_rank_gap, self.smoothed_dice)

    @cached_property
    def word_coverage(self) -> tuple[Floats, Floats]:
        return self.evidence.dictionary.coverage(self.source, self.target)

    @cached_property
    def _cooccurrence_rows(self) -> Indices:
        return self.evidence.cooccurrence.rows_of(self.source, self.target)


def find_candidates(evidence: PairEvidence, sources: Indices | None = None) -> Iterator[Candidates]:
    """The first pass's candidates and the pivots', for these sorted sources or all, in chunks."""
    source, target, near = evidence.source, evidence.target, evidence.forward
    if not len(target):
        return
    near_codes = pair_codes(near.source, near.target)
    for rows in chunks(np.arange(len(source)) if sources is None else sources, CELLS_PER_SOURCE):
        pivoted = evidence.through_pivots(rows)
        listed = pivoted.tocoo()
        is_strong = ranks_within(listed.row, listed.data) < THROUGH_PIVOTS
        proposed = pair_codes(rows[listed.row], listed.col)[is_strong]
        codes = np.union1d(near_codes[np.isin(near.source, rows)], proposed)
        s, t = decoded_pairs(codes)
        found = positions_of(codes, near_codes)
        cosine, is_new = near.cosine[found], found < 0
        cosine[is_new] = paired_cosines(source.centred, s[is_new], target.centred, t[is_new])
        pivot = values_at(pivoted, np.searchsorted(rows, s), t)
        yield Candidates(evidence, s, t, cosine, pivot if evidence.routes else pivot * np.nan)
