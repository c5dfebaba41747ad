"""Scores for ranked answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

BOOTSTRAP_SAMPLES = 2000
CALIBRATION_BINS = 10


class Outcome(NamedTuple):
    rank: float
    """Of the first right answer, from 1. Infinite if there is none."""
    probability: float
    """Of the first answer."""


@dataclass(frozen=True, kw_only=True)
class RankingScores:
    queries: int
    hit_at_1: float
    hit_at_1_interval: tuple[float, float]
    """95%, by resampling the queries."""
    hit_at_3: float
    hit_at_5: float
    mrr: float
    coverage: float
    """The share of queries with a right answer among the candidates."""
    calibration_error: float
    """The expected gap between the first answer's probability and its chance of being right."""


def score(outcomes: Sequence[Outcome]) -> RankingScores:
    ranks, probabilities = np.array(outcomes).T
    first = ranks == 1
    resampled = np.random.default_rng(0).binomial(len(first), first.mean(), BOOTSTRAP_SAMPLES)
    low, high = np.quantile(resampled / len(first), [0.025, 0.975])
    bins = np.minimum(probabilities * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
    gaps = np.bincount(bins, weights=probabilities - first)
    return RankingScores(
        queries=len(first),
        hit_at_1=float(first.mean()),
        hit_at_1_interval=(float(low), float(high)),
        hit_at_3=float((ranks <= 3).mean()),
        hit_at_5=float((ranks <= 5).mean()),
        mrr=float((1 / ranks).mean()),
        coverage=float(np.isfinite(ranks).mean()),
        calibration_error=float(np.abs(gaps).sum() / len(first)),
    )
