"""The few target titles that are worth scoring for each source title."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from wikiweave.sections.evidence import Evidence
from wikiweave.sections.lexicon import Floats, Indices

NEAREST = 24
COOCCURRING = 8
# In standard deviations of cosine per unit of log frequency: a common title may be less near.
FREQUENCY_BONUS = 0.25
NEIGHBOURS_FOR_HUBNESS = 5
CELLS_PER_CHUNK = 1 << 23


@dataclass(frozen=True)
class Candidates:
    """Pairs of titles as parallel arrays, grouped by source."""

    evidence: Evidence
    source: Indices
    target: Indices
    cosine: Floats
    cooccurrence_row: Indices
    """-1 for titles that never co-occur."""
    spread: Floats
    """The standard deviation of the source's cosine with all targets."""
    target_best: Floats
    """The target's cosine with its nearest source."""
    target_hubness: Floats
    """Its mean cosine with its nearest few sources."""

    @cached_property
    def _groups(self) -> tuple[Indices, Indices]:
        _, starts, group = np.unique(self.source, return_index=True, return_inverse=True)
        return starts, group

    def behind_best(self, values: Floats) -> Floats:
        """How far each value falls short of the best among the same source's candidates."""
        starts, group = self._groups
        return np.asarray(values - np.fmax.reduceat(values, starts)[group], np.float32)

    def rank_by(self, values: NDArray[np.floating]) -> Indices:
        """From 0, largest first, among the same source's candidates."""
        return ranks_within(self.source, values)

    def cooccurring(self, values: Floats, otherwise: float) -> Floats:
        """A column of the co-occurrence table, for each candidate."""
        return np.append(values, np.float32(otherwise))[self.cooccurrence_row]


def ranks_within(groups: Indices, values: NDArray[np.floating]) -> Indices:
    order = np.lexsort((-values, groups))
    ranks = np.empty(len(order), np.int64)
    ranks[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return ranks


def largest(matrix: Floats, count: int) -> Indices:
    """The columns of each row's largest values, in no order."""
    count = min(count, matrix.shape[1])
    return np.argpartition(matrix, -count, axis=1)[:, -count:]


def find_candidates(evidence: Evidence, sources: Indices | None = None) -> Iterator[Candidates]:
    """Candidates for the given source rows, or for all, a bounded number at a time."""
    source, target, counts = evidence.source, evidence.target, evidence.cooccurrence
    if not len(source) or not len(target):
        return
    target_best, target_hubness = _neighbourhoods(target.centred, source.centred)
    strong = ranks_within(counts.source, counts.dice) < COOCCURRING
    pair_codes = counts.source * len(target) + counts.target
    by_code = np.argsort(pair_codes)
    wanted = np.arange(len(source)) if sources is None else np.unique(sources)
    for rows in _chunks(wanted, len(target)):
        cosines = source.centred[rows] @ target.centred.T
        spread = np.maximum(cosines.std(axis=1), 1e-3)
        nearest = largest(cosines / spread[:, None] + FREQUENCY_BONUS * target.frequency, NEAREST)
        codes = np.union1d(
            rows[:, None] * len(target) + nearest, pair_codes[strong & np.isin(counts.source, rows)]
        )
        sources_of, targets_of = np.divmod(codes, len(target))
        local = np.searchsorted(rows, sources_of)
        found = np.append(by_code, -1)[np.searchsorted(pair_codes, codes, sorter=by_code)]
        yield Candidates(
            evidence,
            sources_of,
            targets_of,
            cosine=cosines[local, targets_of],
            cooccurrence_row=np.where(np.append(pair_codes, -1)[found] == codes, found, -1),
            spread=spread[local],
            target_best=target_best[targets_of],
            target_hubness=target_hubness[targets_of],
        )


def _neighbourhoods(vectors: Floats, others: Floats) -> tuple[Floats, Floats]:
    best, mean = np.zeros((2, len(vectors)), np.float32)
    for rows in _chunks(np.arange(len(vectors)), len(others)):
        cosines = vectors[rows] @ others.T
        nearest = np.take_along_axis(cosines, largest(cosines, NEIGHBOURS_FOR_HUBNESS), axis=1)
        best[rows], mean[rows] = nearest.max(axis=1), nearest.mean(axis=1)
    return best, mean


def _chunks(rows: Indices, columns: int) -> Iterator[Indices]:
    size = max(CELLS_PER_CHUNK // columns, 1)
    return (rows[start : start + size] for start in range(0, len(rows), size))
