"""A softmax over each query's candidates and one more outcome: that none of them is right."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def choice_probabilities(queries: Array, log_odds: Array) -> Array:
    """Each row's probability, among the rows with the same number in `queries`.

    The odds are against "none", which gets whatever a query's candidates leave of 1.
    """
    odds = np.exp(log_odds, dtype=np.float64)
    return np.asarray(odds / (1 + np.bincount(queries, odds))[queries])


def choice_loss(
    queries: Array, is_right: Array, weights: Array, evenness: float = 0
) -> Callable[[Array, object], tuple[Array, Array]]:
    """An XGBoost objective: the log probability of choosing any right answer.

    With `evenness`, that share of a query's choice is to be spread over all its right answers.
    """
    even = is_right / np.maximum(np.bincount(queries, is_right), 1)[queries]

    def gradient_and_hessian(log_odds: Array, _matrix: object) -> tuple[Array, Array]:
        chosen = choice_probabilities(queries, log_odds)
        right = chosen * is_right
        wanted = right / np.maximum(np.bincount(queries, right), 1e-300)[queries]
        wanted += evenness * (even - wanted)
        return weights * (chosen - wanted), weights * np.maximum(chosen * (1 - chosen), 1e-6)

    return gradient_and_hessian
