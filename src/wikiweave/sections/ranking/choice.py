"""An editor's choice among a title's candidates, one of which is always "no counterpart"."""

from collections.abc import Callable

import numpy as np

from wikiweave.sections.ranking.groups import Values
from wikiweave.vectors.arrays import Indices


def choice_probabilities(queries: Indices, log_odds: Values) -> Values:
    """The odds are against "no counterpart", which gets what a query's candidates leave of 1."""
    odds = np.exp(log_odds, dtype=np.float64)
    return np.asarray(odds / (1 + np.bincount(queries, odds))[queries])


def choice_loss(
    queries: Indices, is_right: Values, weights: Values
) -> Callable[[Values, object], tuple[Values, Values]]:
    """XGBoost's gradient and curvature for the log probability of choosing any right answer."""

    def derivatives(log_odds: Values, _matrix: object) -> tuple[Values, Values]:
        chosen = choice_probabilities(queries, log_odds)
        right = chosen * is_right
        wanted = right / np.maximum(np.bincount(queries, right), 1e-300)[queries]
        return weights * (chosen - wanted), weights * np.maximum(chosen * (1 - chosen), 1e-6)

    return derivatives
