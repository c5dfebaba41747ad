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
from wikiweave.vectors.arrays import Indices, chunks, paired_cosines, unit_rows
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

NEAREST = 20
BY_EVIDENCE = 16
KEPT = 22
# A term that many titles have tells little, and would make the search quadratic.
TITLES_PER_TERM = 100
NEGLIGIBLE_AFFINITY = 0.01
UNTESTED_TRUST = 0.8
# The score is in log-odds. These weights are a conditional logit's, fitted to the training labels.
DEVIATION_WEIGHT = 0.3, 1.9
"""Per standard deviation of the source's cosines: with no trust in the encoder, and with full."""
FREQUENCY_WEIGHT = 0.5
RANK_GAP_WEIGHT = -0.2
WEIGHTS = {
    "matched": 10.0,
    "dice": 3.0,
    "same_concept": 2.0,
    "dictionary": 4.0,
    "same_role": 5.0,
    "words": 6.0,
    "links": 2.0,
    "subjects": 2.0,
}
COLUMNS = ("cosine", "spread", "score", *WEIGHTS)

Profiles = Mapping[str, sparse.csr_array]


@dataclass(frozen=True)
class Nearest:
    """Pairs of titles, sorted."""

    source: Indices
    target: Indices
    columns: Mapping[str, Floats]
    """`spread` is the standard deviation of the source's cosines with all targets."""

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


def deviation_weight(trust: float) -> float:
    return float(
        np.interp(UNTESTED_TRUST if np.isnan(trust) else trust, (0, 0.8), DEVIATION_WEIGHT)
    )


def first_pass_score(
    trust: float,
    deviations: Values,
    frequency: Values,
    log_rank_gap: Values,
    evidence: Mapping[str, Values],
) -> Floats:
    """`frequency` is the target's: editors' answers are common titles."""
    prior = FREQUENCY_WEIGHT * frequency + RANK_GAP_WEIGHT * abs(log_rank_gap)
    rest = sum(weight * evidence[name] for name, weight in WEIGHTS.items())
    return np.asarray(deviation_weight(trust) * deviations + prior + rest, np.float32)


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
    bonus = FREQUENCY_WEIGHT / deviation_weight(clues.trust) * target.frequency
    search = Search(target.centred, bonus, len(asked))
    for rows in chunks(asked, max(search.cells_per_query, len(target) // 4)):
        queries = source.centred[rows]
        spread = np.maximum(search.spreads(queries), 1e-3)
        near = pair_codes(np.arange(len(rows))[:, None], search.nearest(queries, spread, NEAREST))
        evidence = {
            name: left[rows] if right is None else left[rows] @ right
            for name, (left, right) in factors.items()
        }
        proposed = [pair_codes(*top_entries(m, 4)[:2]) for m in evidence.values()]
        total = sum(WEIGHTS[name] * matrix for name, matrix in evidence.items())
        proposed.append(pair_codes(*top_entries(total, BY_EVIDENCE)[:2]))
        local, t = decoded_pairs(np.unique(np.concatenate([near.ravel(), *proposed])))
        s, unknown = rows[local], np.zeros(len(t), np.float32)
        found = dict.fromkeys(WEIGHTS, unknown)
        found |= {name: dense_values_at(matrix, local, t) for name, matrix in evidence.items()}
        found["cosine"] = paired_cosines(source.centred, s, target.centred, t)
        found["spread"] = spread[local]
        deviations, gap = found["cosine"] / spread[local], target.log_rank[t] - source.log_rank[s]
        found["score"] = first_pass_score(clues.trust, deviations, target.frequency[t], gap, found)
        kept = ranks_within(s, found["score"]) < KEPT
        yield Nearest(s[kept], t[kept], {name: found[name][kept] for name in COLUMNS})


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
        "matched": (clues.matches.dice_matrix(shape), None),
        "dice": (counts.dice_matrix(shape), None),
        "same_concept": (clues.same_concept(source, target), None),
        "same_role": (source.likely_roles, sparse.csr_array(target.likely_roles.T)),
    }
    translate = translator(clues.dictionary)
    for name, (ours, theirs) in compared.items():
        in_their_terms = ours if name == "links" else unit_rows(ours @ translate)
        factors[name] = in_their_terms, largest_in_rows(sparse.csr_array(theirs.T), TITLES_PER_TERM)
    return factors
