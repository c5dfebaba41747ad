"""Rule weights under which inference comes closest to known values."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from wikiweave.psl.energy import Energy, Values
from wikiweave.psl.inference import infer

FIRST_STEP = 0.7
"""In natural logarithms of a weight."""
# A rule with a smaller weight changes nothing, and slows inference.
MIN_WEIGHT_SHARE = 1e-3


def learn_weights(
    energy: Energy, variables: NDArray[np.integer], truth: Values, *, rounds: int = 25
) -> Values:
    """Return the weights that minimise the squared error of `variables`. The others stay latent.

    Only the weights' ratios matter, so their sum is kept.
    """
    gradient_of = error_gradient if energy.rule_is_squared.all() else _perceptron_gradient
    weights, total = energy.rule_weights, energy.rule_weights.sum()
    steps, directions = np.full(len(weights), FIRST_STEP), np.zeros(len(weights))
    best, least_error, values = weights, np.inf, None
    for _ in range(rounds):
        weighted = energy.with_weights(weights)
        values = infer(weighted, values).values
        error = np.square(values[variables] - truth).sum()
        if error < least_error:
            best, least_error = weights, error
        # Rules differ a thousandfold in their groundings, so only the gradient's sign is used.
        previous, directions = directions, -np.sign(gradient_of(weighted, values, variables, truth))
        steps = np.minimum(steps * np.where(previous * directions < 0, 0.5, 1.1), FIRST_STEP)
        weights = weights * np.exp(steps * directions)
        weights = np.maximum(weights, MIN_WEIGHT_SHARE * weights.max())
        weights *= total / weights.sum()
    return best


def error_gradient(
    energy: Energy, values: Values, variables: NDArray[np.integer], truth: Values
) -> Values:
    """Return the error's gradient by rule weight, at the minimum `values`. For squared hinges.

    At a minimum the energy's gradient is zero, and differentiating that gives a linear system.
    """
    violated = energy.of_rows(energy.distances(values) > 0)
    movable = (values > 0) & (values < 1)
    matrix, weights = violated.matrix[:, movable], violated.rule_weights[violated.rule]
    diagonal = weights @ matrix.power(2)
    # A variable that is in no violated rule would make the system singular.
    ridge = 1e-4 * energy.rule_weights.mean()
    hessian = LinearOperator(
        (len(diagonal),) * 2, lambda x: (weights * (matrix @ x)) @ matrix + ridge * x, dtype=float
    )
    residuals = np.bincount(variables, values[variables] - truth, energy.variables)[movable]
    scales = sparse.diags_array(1 / (diagonal + ridge))
    response = cg(hessian, residuals, rtol=1e-4, maxiter=200, M=scales)[0]
    by_row = -2 * violated.distances(values) * (matrix @ response)
    return np.asarray(np.bincount(violated.rule, by_row, len(energy.rule_weights)), np.float64)


def _perceptron_gradient(
    energy: Energy, values: Values, variables: NDArray[np.integer], truth: Values
) -> Values:
    """Return how much more the true values violate each rule than the inferred ones do.

    Linear hinges need this, since their minimum moves in jumps.
    """
    places = np.arange(len(variables)), variables
    picked = sparse.csr_array((np.ones(len(truth)), places), shape=(len(truth), energy.variables))
    clamped = energy.with_squared_hinges(sparse.vstack([picked, -picked]), np.append(-truth, truth))
    clamped = clamped.with_weights([*energy.rule_weights, energy.rule_weights.sum()])
    return energy.penalties(infer(clamped, values).values) - energy.penalties(values)
