"""The most probable truth values: the minimum of the energy over the unit box.

Both solvers need only products with the sparse matrix. They stop on the duality gap, which bounds
how far the energy is from its minimum.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from wikiweave.psl.energy import Energy, Values

STEPS_PER_CHECK = 10
NEARLY_VIOLATED = -0.1


@dataclass(frozen=True)
class Solution:
    values: Values
    energy: float
    gap: float
    """The minimum is at most this far below `energy`."""
    steps: int


def infer(
    energy: Energy, start: Values | None = None, *, tolerance: float = 1e-4, max_steps: int = 10_000
) -> Solution:
    """Return the values of least energy.

    `tolerance` is the gap to reach, as a share of the energy.
    """
    values = np.zeros(energy.variables) if start is None else start
    # Most ground rules hold with slack. They are included only once they are nearly violated.
    is_used, steps = energy.distances(values) > NEARLY_VIOLATED, 0
    while True:
        solution = _solve(energy.of_rows(is_used), values, tolerance, max_steps - steps)
        values, steps = solution.values, steps + solution.steps
        distances, reached = energy.distances(values), energy(values)
        gap = solution.gap + reached - solution.energy
        is_done = gap <= tolerance * reached + 1e-9 or not (distances[~is_used] > 0).any()
        if is_done or steps >= max_steps:
            return Solution(values, reached, gap, steps)
        is_used |= distances > NEARLY_VIOLATED


def _solve(energy: Energy, values: Values, tolerance: float, max_steps: int) -> Solution:
    weights = energy.rule_weights[energy.rule]
    is_squared = energy.rule_is_squared[energy.rule]
    solver = _accelerated_gradient if is_squared.all() else _primal_dual
    iterates = solver(energy, weights, values)
    for steps in count(STEPS_PER_CHECK, STEPS_PER_CHECK):
        values, duals = next(iterates)
        reached = energy(values)
        curvature = (duals**2 / np.maximum(4 * weights, 1e-300)) @ is_squared
        bound = duals @ energy.offsets - curvature + np.minimum(duals @ energy.matrix, 0).sum()
        gap = reached - max(float(bound), 0)
        if gap <= tolerance * reached + 1e-9 or steps >= max_steps:
            break
    return Solution(values, reached, gap, steps)


def _accelerated_gradient(
    energy: Energy, weights: Values, values: Values
) -> Iterator[tuple[Values, Values]]:
    """For squared hinges alone: FISTA, with restarts and a step size per variable."""
    matrix, sizes, doubled = energy.matrix, abs(energy.matrix), 2 * weights
    # The Hessian's row sums, if every hinge were active, bound it from above.
    step_sizes = 1 / np.maximum((doubled * sizes.sum(axis=1)) @ sizes, 1e-12)
    del sizes
    ahead, momentum = values, 1.0
    while True:
        for _ in range(STEPS_PER_CHECK):
            duals = matrix @ ahead
            duals += energy.offsets
            np.maximum(duals, 0, out=duals)
            duals *= doubled
            moved = np.clip(ahead - step_sizes * (duals @ matrix), 0, 1)
            if ((ahead - moved) / step_sizes) @ (moved - values) > 0:
                momentum = 1.0
            previous, momentum = momentum, (1 + np.sqrt(1 + 4 * momentum**2)) / 2
            ahead, values = moved + (previous - 1) / momentum * (moved - values), moved
        yield values, duals


def _primal_dual(
    energy: Energy, weights: Values, values: Values
) -> Iterator[tuple[Values, Values]]:
    """For any hinges: Chambolle and Pock's linearised ADMM, with a step size per row and column."""
    matrix, sizes = energy.matrix, abs(energy.matrix)
    is_squared = energy.rule_is_squared[energy.rule]
    step_sizes = 1 / np.maximum(weights @ sizes, 1e-12)
    row_sums = np.maximum(sizes.sum(axis=1), 1e-12)
    del sizes
    dual_steps = weights / row_sums
    shrink = np.where(is_squared, 1 / (1 + 0.5 / row_sums), 1)
    ceilings = np.where(is_squared, np.inf, weights)
    duals = np.zeros(len(weights))
    while True:
        for _ in range(STEPS_PER_CHECK):
            moved = np.clip(values - step_sizes * (duals @ matrix), 0, 1)
            distances = matrix @ (2 * moved - values) + energy.offsets
            duals = np.clip((duals + dual_steps * distances) * shrink, 0, ceilings)
            values = moved
        yield values, duals
