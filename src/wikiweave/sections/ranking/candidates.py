"""The few target titles that are worth scoring for each source title, with their evidence."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from scipy import sparse

from wikiweave.sections.ranking.cooccurrence import Cooccurrence
from wikiweave.sections.ranking.nearest import EVIDENCE, first_pass_score, form_gap
from wikiweave.sections.ranking.wikis import Wikis, pivots_of
from wikiweave.sections.ranking.word_coverage import Coverage, WordTranslations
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
from wikiweave.vectors.sparse_rows import top_entries

THROUGH_PIVOTS = 3
NEIGHBOURS_FOR_HUBNESS = 5
CELLS_PER_SOURCE = 4096


class PairEvidence:
    """All that is known about one ordered pair of languages."""

    def __init__(self, wikis: Wikis, source: str, target: str) -> None:
        self.source, self.target = wikis.lexicon(source), wikis.lexicon(target)
        self.cooccurrence, self.clues = (
            wikis.cooccurrence(source, target),
            wikis.clues(source, target),
        )
        self.forward, self.backward = wikis.nearest(source, target), wikis.nearest(target, source)
        self.routes = {
            pivot: (wikis.affinity(source, pivot), wikis.affinity(pivot, target))
            for pivot in pivots_of(wikis.hubs, source, target)
            if wikis.sizes[pivot]
        }
        self.forward_affinity = wikis.affinity(source, target)
        self.mutual = sparse.csr_array(self.forward_affinity * wikis.affinity(target, source).T)
        self.words = WordTranslations.learn(
            self.source, self.target, self.mutual, self.clues.dictionary
        )
        self.targets_best = cache(lambda column: self.backward.best(column, len(self.target)))
        """The largest of each value that a target has with its own candidates."""

    @cached_property
    def concept_names(self) -> tuple[Floats, Floats]:
        """For the titles of each side, how surely they name a concept."""
        return (
            self.clues.names_a_concept("source", self.source),
            self.clues.names_a_concept("target", self.target),
        )

    @cached_property
    def target_hubness(self) -> Floats:
        """Each target's mean cosine with its nearest few sources."""
        targets, cosine = self.backward.source, self.backward["cosine"]
        is_near = ranks_within(targets, cosine) < NEIGHBOURS_FOR_HUBNESS
        total = np.bincount(targets[is_near], cosine[is_near], len(self.target))
        return np.asarray(total / NEIGHBOURS_FOR_HUBNESS, np.float32)

    @cached_property
    def spare_uses(self) -> Floats:
        """Log of each target's frequency over that of all the sources that choose it."""
        demand = np.exp(self.source.frequency) @ self.forward_affinity
        return np.asarray(self.target.frequency - np.log(demand + 1e-4))

    def through_pivots(self, sources: Indices) -> sparse.csr_array:
        """The mean affinity of these sources for each target, by way of a third language."""
        total = sparse.csr_array((len(sources), len(self.target)), dtype=np.float32)
        for there, onward in self.routes.values():
            total += there[sources] @ onward
        return total / max(len(self.routes), 1)


@dataclass(frozen=True)
class Counted:
    """A table of counts, looked up for each candidate."""

    counts: Cooccurrence
    rows: Indices
    source_total: Floats
    """In how many of the shared articles the source title stands."""
    target_total: Floats

    def of(self, values: Floats, otherwise: float) -> Floats:
        return np.append(values, np.float32(otherwise))[self.rows]


@dataclass(frozen=True)
class Candidates:
    """Pairs of titles as parallel arrays, sorted."""

    evidence: PairEvidence
    source: Indices
    target: Indices
    columns: dict[str, Floats]
    """The first pass's, which are 0 for a candidate that only a pivot proposed."""
    pivot: Floats

    def __getitem__(self, column: str) -> Floats:
        return self.columns[column]

    def behind_best(self, values: Values) -> Floats:
        return behind_best(self.source, values)

    def behind_targets_best(self, column: str) -> Floats:
        """A target that suits another source much better is probably that one's counterpart."""
        best: Floats = self.evidence.targets_best(column)
        return np.asarray(np.minimum(self[column] - best[self.target], 0))

    @cached_property
    def together(self) -> Counted:
        return self._counted(self.evidence.cooccurrence)

    @cached_property
    def matched(self) -> Counted:
        return self._counted(self.evidence.clues.matches)

    @cached_property
    def log_rank_gap(self) -> Floats:
        source, target = self.evidence.source, self.evidence.target
        return target.log_rank[self.target] - source.log_rank[self.source]

    @cached_property
    def score(self) -> Floats:
        frequency, trust = (
            self.evidence.target.frequency[self.target],
            self.evidence.clues.assumed_trust,
        )
        return first_pass_score(trust, self.columns, frequency, self.log_rank_gap)

    @cached_property
    def reverse_score(self) -> Floats:
        """How far the source falls short of the target's own first choice."""
        best, trust = self.evidence.targets_best, self.evidence.clues.assumed_trust
        frequency = self.evidence.source.frequency[self.source]
        score = first_pass_score(trust, self.columns, frequency, self.log_rank_gap)
        return np.asarray(score - best("score")[self.target])

    @cached_property
    def coverage(self) -> Coverage:
        return self.evidence.words.coverage(self.source, self.target)

    def _counted(self, counts: Cooccurrence) -> Counted:
        return Counted(
            counts,
            counts.rows_of(self.source, self.target),
            counts.totals("source", len(self.evidence.source))[self.source],
            counts.totals("target", len(self.evidence.target))[self.target],
        )


def find_candidates(evidence: PairEvidence, sources: Indices | None = None) -> Iterator[Candidates]:
    """The first pass's candidates and the pivots', for these sorted sources or all, in chunks."""
    source, target, near = evidence.source, evidence.target, evidence.forward
    if not len(target):
        return
    near_codes = pair_codes(near.source, near.target)
    for rows in chunks(np.arange(len(source)) if sources is None else sources, CELLS_PER_SOURCE):
        pivoted = evidence.through_pivots(rows)
        local, proposed, _ = top_entries(pivoted, THROUGH_PIVOTS)
        codes = np.union1d(
            near_codes[np.isin(near.source, rows)], pair_codes(rows[local], proposed)
        )
        s, t = decoded_pairs(codes)
        found = positions_of(codes, near_codes)
        is_new = found < 0
        columns = {name: near[name][found] * ~is_new for name in EVIDENCE}
        columns["cosine"][is_new] = paired_cosines(
            source.centred, s[is_new], target.centred, t[is_new]
        )
        columns["form_gap"] = form_gap(source, s, target, t)
        pivot = values_at(pivoted, np.searchsorted(rows, s), t)
        yield Candidates(evidence, s, t, columns, pivot if evidence.routes else pivot * np.nan)
