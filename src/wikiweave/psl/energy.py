"""The convex function that ground rules add up to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Values = NDArray[np.float64]


@dataclass(frozen=True)
class Energy:
    """A sum of hinges, `weight * max(0, row @ values + offset)`, some of them squared."""

    matrix: sparse.csr_array
    """A row per ground rule and a column per variable."""
    offsets: Values
    rule: NDArray[np.int32]
    """The rule that each row grounds."""
    rule_weights: Values
    rule_is_squared: NDArray[np.bool_]

    @property
    def variables(self) -> int:
        return int(self.matrix.shape[1])

    def distances(self, values: Values) -> Values:
        """Return each ground rule's distance to satisfaction, negative if it holds with slack."""
        return np.asarray(self.matrix @ values + self.offsets)

    def of_rows(self, kept: NDArray[np.bool_]) -> "Energy":
        rows = np.flatnonzero(kept)
        return replace(
            self, matrix=self.matrix[rows], offsets=self.offsets[rows], rule=self.rule[rows]
        )

    def penalties(self, values: Values) -> Values:
        """Return each rule's total penalty, before its weight."""
        distances = np.maximum(self.distances(values), 0)
        hinges = np.where(self.rule_is_squared[self.rule], distances**2, distances)
        return np.asarray(np.bincount(self.rule, hinges, len(self.rule_weights)), np.float64)

    def __call__(self, values: Values) -> float:
        return float(self.rule_weights @ self.penalties(values))

    def with_weights(self, weights: Sequence[float] | Values) -> "Energy":
        return replace(self, rule_weights=np.array(weights, np.float64))

    def with_squared_hinges(self, matrix: sparse.csr_array, offsets: Values) -> "Energy":
        """Return the energy with one more rule, of weight 1."""
        added = np.full(len(offsets), len(self.rule_weights), np.int32)
        return Energy(
            sparse.vstack([self.matrix, matrix], format="csr"),
            np.concatenate([self.offsets, offsets]),
            np.concatenate([self.rule, added]),
            np.append(self.rule_weights, 1.0),
            np.append(self.rule_is_squared, True),
        )
