"""The first pass: each title's likeliest counterparts, by a weighted sum of its evidence.

The ranker then sees these from both directions and through third languages.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from wikiweave.sections.evidence.dictionaries import translator
from wikiweave.sections.ranking.clues import PairClues
from wikiweave.sections.ranking.cooccurrence import Cooccurrence
from wikiweave.sections.ranking.lexicon import Lexicon
from wikiweave.vectors.arrays import Indices, Vectors, chunks, paired_cosines, unit_rows
from wikiweave.vectors.groups import (
    Floats,
    Values,
    decoded_pairs,
    pair_codes,
    ranks_within,
    softmax_within,
)
from wikiweave.vectors.search import Search
from wikiweave.vectors.sparse_rows import dense_values_at, largest_in_rows, top_entries

NEAREST = 24
BY_EVIDENCE = 10
KEPT = 22
# A term that many titles have tells little, and would make the search quadratic.
TITLES_PER_TERM = 64
NEGLIGIBLE_AFFINITY = 0.01
# The score is in log-odds. Its weights are a conditional logit's, fitted to the training labels:
# first those for an encoder that is blind to the pair, then those for one that knows it well.
WEIGHTS = {
    "cosine": (1.0, 13.0),
    "frequency": (0.2, 0.55),
    "rank_gap": (-0.3, -0.3),
    "form_gap": (-1.0, -0.8),
    "matched": (10.0, 2.5),
    "dice": (1.0, 1.5),
    "same_concept": (5.0, 1.5),
    "dictionary": (6.5, 2.0),
    "same_role": (8.0, 4.0),
    "words": (14.0, 8.0),
    "links": (3.5, 1.6),
}
BLIND, WELL_KNOWN = 0.1, 0.9
"""The trust that each set of weights is for."""
EVIDENCE = tuple(name for name in WEIGHTS if name not in ("frequency", "rank_gap"))
COLUMNS = (*EVIDENCE, "score")

Profiles = Mapping[str, sparse.csr_array]


@dataclass(frozen=True)
class Nearest:
    """Pairs of titles, sorted."""

    source: Indices
    target: Indices
    columns: Mapping[str, Floats]

    @classmethod
    def joined(cls, parts: Iterable["Nearest"]) -> "Nearest":
        rows, values = np.zeros(0, np.int64), np.zeros(0, np.float32)
        listed = [cls(rows, rows, dict.fromkeys(COLUMNS, values)), *parts]
        return cls(
            np.concatenate([part.source for part in listed]),
            np.concatenate([part.target for part in listed]),
            {name: np.concatenate([part[name] for part in listed]) for name in COLUMNS},
        )

    def __getitem__(self, column: str) -> Floats:
        return self.columns[column]

    def affinity(self, sources: int, targets: int) -> sparse.csr_array:
        return affinity(self.source, self.target, self["score"], (sources, targets))

    def best(self, column: str, sources: int) -> Floats:
        """For each source, the largest of its values."""
        best = np.full(sources, -np.inf, np.float32)
        np.maximum.at(best, self.source, self[column])
        return np.where(np.isfinite(best), best, np.float32(np.nan))


def affinity(
    source: Indices, target: Indices, score: Floats, shape: tuple[int, int]
) -> sparse.csr_array:
    """A row per source, which shares out a weight of 1 among its targets."""
    weights = softmax_within(source, score)
    kept = weights >= NEGLIGIBLE_AFFINITY
    return sparse.csr_array((weights[kept], (source[kept], target[kept])), shape=shape)


def weights_for(trust: float) -> dict[str, float]:
    return {
        name: float(np.interp(trust, (BLIND, WELL_KNOWN), ends)) for name, ends in WEIGHTS.items()
    }


def first_pass_score(
    trust: float, evidence: Mapping[str, Values], frequency: Values, log_rank_gap: Values
) -> Floats:
    """`frequency` is the target's: editors' answers are common titles."""
    values = {**evidence, "frequency": frequency, "rank_gap": abs(log_rank_gap)}
    return np.asarray(sum(w * values[name] for name, w in weights_for(trust).items()), np.float32)


def form_gap(source: Lexicon, s: Indices, target: Lexicon, t: Indices) -> Floats:
    """The squared distance between what two titles' sections look like, or 0 if that is unknown."""
    squares = (source.form[s] - target.form[t]) ** 2
    return np.asarray(np.nan_to_num(squares.sum(axis=1)))


def find_nearest(
    source: Lexicon,
    target: Lexicon,
    counts: Cooccurrence,
    clues: PairClues,
    profiles: tuple[Profiles, Profiles] = ({}, {}),
    sources: Indices | None = None,
) -> Iterator[Nearest]:
    """The candidates of the given source rows, or of all, a bounded number at a time."""
    if not len(target):
        return
    factors = _evidence_factors(source, target, counts, clues, profiles)
    asked = np.arange(len(source)) if sources is None else sources
    queries, vectors, bonus = _search_space(source, target, clues.assumed_trust)
    search = Search(vectors, bonus, len(asked), indexed_columns=target.centred.shape[1])
    for rows in chunks(asked, max(search.cells_per_query, len(target) // 4)):
        near = pair_codes(np.arange(len(rows))[:, None], search.nearest(queries[rows], NEAREST))
        evidence = {
            name: left[rows] if right is None else left[rows] @ right
            for name, (left, right) in factors.items()
        }
        proposed = [pair_codes(*top_entries(m, BY_EVIDENCE)[:2]) for m in evidence.values()]
        local, t = decoded_pairs(np.unique(np.concatenate([near.ravel(), *proposed])))
        s, found = rows[local], dict.fromkeys(EVIDENCE, np.zeros(len(t), np.float32))
        found |= {name: dense_values_at(matrix, local, t) for name, matrix in evidence.items()}
        found["cosine"] = paired_cosines(source.centred, s, target.centred, t)
        found["form_gap"] = form_gap(source, s, target, t)
        gap = target.log_rank[t] - source.log_rank[s]
        found["score"] = first_pass_score(clues.assumed_trust, found, target.frequency[t], gap)
        kept = ranks_within(s, found["score"]) < KEPT
        # The weights are the same for every title, and may be wrong for one with many articles.
        for name in "matched", "dice":
            kept |= (found[name] > 0) & (ranks_within(s, found[name]) == 0)
        yield Nearest(s[kept], t[kept], {name: found[name][kept] for name in COLUMNS})


def _search_space(
    source: Lexicon, target: Lexicon, trust: float
) -> tuple[Vectors, Vectors, Floats]:
    """Queries, vectors and bonuses, which give the score's parts for cosine, form and frequency."""
    weights = weights_for(trust)
    ours, theirs = (np.nan_to_num(side.form) for side in (source, target))
    queries = np.c_[
        weights["cosine"] * source.centred,
        -weights["form_gap"] * ours,
        np.isfinite(source.form[:, 0]),
    ]
    vectors = np.c_[target.centred, 2 * theirs, weights["form_gap"] * (theirs**2).sum(axis=1)]
    bonus = np.asarray(weights["frequency"] * target.frequency, np.float32)
    return np.asarray(queries, np.float32), np.asarray(vectors, np.float32), bonus


def _evidence_factors(
    source: Lexicon,
    target: Lexicon,
    counts: Cooccurrence,
    clues: PairClues,
    profiles: tuple[Profiles, Profiles],
) -> dict[str, tuple[sparse.csr_array, sparse.csr_array | None]]:
    """By name, a matrix of sources by targets, or two whose product is that."""
    shape = len(source), len(target)
    compared = {"dictionary": (source.weighted_terms, target.weighted_terms)}
    compared |= {name: (own, profiles[1][name]) for name, own in profiles[0].items() if profiles[1]}
    factors: dict[str, tuple[sparse.csr_array, sparse.csr_array | None]] = {
        "matched": (clues.matches.dice_matrix(shape).sqrt(), None),
        "dice": (counts.dice_matrix(shape), None),
        "same_concept": (clues.same_concept(source, target), None),
        "same_role": (source.likely_roles, sparse.csr_array(target.likely_roles.T)),
    }
    translate = translator(clues.dictionary)
    for name, (ours, theirs) in compared.items():
        in_their_terms = ours if name == "links" else unit_rows(ours @ translate)
        factors[name] = in_their_terms, largest_in_rows(sparse.csr_array(theirs.T), TITLES_PER_TERM)
    return factors
