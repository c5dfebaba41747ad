"""Sending many rows through many shallow trees at once, in NumPy."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from wikiweave.trees.choice import Array

# So that a block's arrays stay in the processor's cache.
ROWS_PER_BLOCK = 512


class Forest:
    """XGBoost's trees as arrays, with a row for each tree and a column for each node.

    Node n has the children 2n + 1 and 2n + 2. A leaf above the deepest level is its own two
    children, so that every path has the same length.
    """

    def __init__(self, trees: Sequence[Mapping[str, Any]]) -> None:
        self._depth = max(map(_depth, trees), default=0)
        shape = len(trees), 2 ** (self._depth + 1) - 1
        self._features = np.zeros(shape, np.intp)
        self._thresholds, self._values = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
        self._missing_goes_left = np.zeros(shape, np.intp)
        for row, tree in enumerate(trees):
            nodes = [0]
            for place in range(shape[1] // 2):
                children = tree["left_children"][nodes[place]], tree["right_children"][nodes[place]]
                nodes += children if children[0] >= 0 else [nodes[place]] * 2
            self._features[row] = np.take(tree["split_indices"], nodes)
            self._thresholds[row] = np.take(tree["split_conditions"], nodes)
            self._missing_goes_left[row] = np.take(tree["default_left"], nodes)
            self._values[row] = np.take(_mean_values(tree), nodes)

    def sums(self, rows: Array) -> Array:
        """For each row, the sum of the leaves that it reaches."""
        sums = np.zeros(len(rows), np.float32)
        first_nodes = np.arange(0, self._values.size, self._values.shape[1])[:, None]
        for start in range(0, len(rows), ROWS_PER_BLOCK):
            block = slice(start, start + ROWS_PER_BLOCK)
            *_, leaves = self._paths(rows[block])
            sums[block] = self._values.take(first_nodes + leaves).sum(axis=0)
        return sums

    def contributions(self, rows: Array) -> Array:
        """Each split credits its feature with the change in the mean value (Saabas's method)."""
        added = np.zeros(rows.shape, np.float32)
        paths = list(self._paths(rows))
        values = [np.take_along_axis(self._values, nodes, 1) for nodes in paths]
        for nodes, before, after in zip(paths, values, values[1:], strict=False):
            features = np.take_along_axis(self._features, nodes, 1)
            np.add.at(added, (np.arange(len(rows)), features), after - before)
        return added

    def _paths(self, rows: Array) -> Iterator[Array]:
        """Level by level, the node that each row has reached in each tree."""
        columns = np.ascontiguousarray(rows.T, np.float32)
        # One copy for the splits that send missing values right, and one for the others.
        filled = np.stack([np.where(np.isnan(columns), end, columns) for end in (np.inf, -np.inf)])
        nodes = np.zeros((len(self._values), len(rows)), np.min_scalar_type(self._values.shape[1]))
        yield nodes
        for level in range(self._depth):
            goes_right = np.zeros(nodes.shape, np.bool_)
            # Comparing whole columns for every node is faster than picking each row's own.
            for node in range(2**level - 1, 2 ** (level + 1) - 1):
                values = filled[self._missing_goes_left[:, node], self._features[:, node]]
                goes_right |= (nodes == node) & (values >= self._thresholds[:, node, None])
            nodes = 2 * nodes + 1 + goes_right
            yield nodes


def _depth(tree: Mapping[str, Any], node: int = 0) -> int:
    left, right = tree["left_children"][node], tree["right_children"][node]
    return 0 if left < 0 else 1 + max(_depth(tree, left), _depth(tree, right))


def _mean_values(tree: Mapping[str, Any]) -> list[float]:
    """A leaf's value, or the mean over the training rows that passed an inner node."""
    values, weights = list(tree["split_conditions"]), tree["sum_hessian"]
    for node in reversed(range(len(values))):
        left, right = tree["left_children"][node], tree["right_children"][node]
        if left >= 0:
            total = values[left] * weights[left] + values[right] * weights[right]
            values[node] = total / weights[node]
    return values
