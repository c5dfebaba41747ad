"""Scores for ranked answers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wikiweave.vectors.groups import Values

BOOTSTRAP_SAMPLES = 1000
CALIBRATION_BINS = 10

Ranking = Sequence[tuple[str, float]]
"""The keys of a query's candidates, best first, with their probabilities or NaN."""


class Outcome(NamedTuple):
    rank: float
    """Of the first right answer, from 1. Infinite if there is none."""
    probability: float
    """Of the first answer."""

    @classmethod
    def of(cls, ranking: Ranking, answers: Collection[str]) -> "Outcome":
        right = (rank for rank, (key, _) in enumerate(ranking, 1) if key in answers)
        return cls(next(right, np.inf), ranking[0][1] if ranking else 0)


@dataclass(frozen=True, kw_only=True)
class RankingScores:
    queries: int
    hit_at_1: float
    hit_at_3: float
    hit_at_5: float
    mrr: float
    coverage: float
    """The share of queries with a right answer among the candidates."""
    calibration_error: float | None
    """The expected gap between the first answer's probability and its chance of being right."""
    confident_half: float | None
    """Hit@1 on the half of the queries whose first answers are most probable."""
    intervals: dict[str, tuple[float, float]]
    """95%, by resampling the queries. The keys are those of the JSON output, such as `hit@1`."""


def score(outcomes: Sequence[Outcome]) -> RankingScores:
    ranks, probabilities = np.array(outcomes, np.float64).T
    found = _figures(ranks, probabilities)
    random = np.random.default_rng(0)
    samples = (random.integers(len(ranks), size=len(ranks)) for _ in range(BOOTSTRAP_SAMPLES))
    resampled = [list(_figures(ranks[rows], probabilities[rows]).values()) for rows in samples]
    lows, highs = np.quantile(resampled, [0.025, 0.975], axis=0).tolist()
    has_probabilities = not np.isnan(probabilities).any()
    intervals = dict(zip(found, zip(lows, highs, strict=True), strict=True))
    if not has_probabilities:
        del intervals["calibration_error"]
    surest = np.argsort(-probabilities, kind="stable")[: (len(ranks) + 1) // 2]
    return RankingScores(
        queries=len(ranks),
        hit_at_1=found["hit@1"],
        hit_at_3=found["hit@3"],
        hit_at_5=found["hit@5"],
        mrr=found["mrr"],
        coverage=found["coverage"],
        calibration_error=found["calibration_error"] if has_probabilities else None,
        confident_half=float((ranks[surest] == 1).mean()) if has_probabilities else None,
        intervals=intervals,
    )


def _figures(ranks: Values, probabilities: Values) -> dict[str, float]:
    known = np.nan_to_num(probabilities)
    bins = np.minimum(known * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
    gaps = np.bincount(bins, weights=known - (ranks == 1))
    return {
        **{f"hit@{k}": float((ranks <= k).mean()) for k in (1, 3, 5)},
        "mrr": float((1 / ranks).mean()),
        "coverage": float(np.isfinite(ranks).mean()),
        "calibration_error": float(np.abs(gaps).sum() / len(ranks)),
    }
