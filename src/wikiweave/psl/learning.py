"""Rule weights under which inference comes closest to known values.

The gradient is found by inferring twice: freely, and with a weak pull towards the truth. A rule
that the pull makes more broken was holding the values away from it. Unlike the perceptron, which
is the limit of an infinite pull, this keeps the values usable as probabilities.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from wikiweave.psl.energy import Energy, Values
from wikiweave.psl.inference import infer

PULL = 0.3
FIRST_STEP = 0.7
"""In natural logarithms of a weight."""


def learn_weights(
    energy: Energy, variables: NDArray[np.integer], truth: Values, *, rounds: int = 25
) -> Values:
    """Minimise the squared error of `variables`. The others stay latent.

    Only the weights' ratios matter, so their sum is kept.
    """
    rows = np.arange(len(variables))
    picked = sparse.csr_array(
        (np.ones(len(rows)), (rows, variables)), shape=(len(rows), energy.variables)
    )
    pulled = energy.with_squared_hinges(sparse.vstack([picked, -picked]), np.append(-truth, truth))
    weights, total = energy.rule_weights, energy.rule_weights.sum()
    steps, directions = np.full(len(weights), FIRST_STEP), np.zeros(len(weights))
    best, least_error, free = weights, np.inf, None
    for _ in range(rounds):
        free = infer(energy.with_weights(weights), free).values
        error = np.square(free[variables] - truth).sum()
        if error < least_error:
            best, least_error = weights, error
        near = infer(pulled.with_weights([*weights, PULL * weights.mean()]), free).values
        # Rules differ a thousandfold in their groundings, so only the gradient's sign is used.
        previous, directions = directions, np.sign(energy.penalties(free) - energy.penalties(near))
        steps = np.minimum(steps * np.where(previous * directions < 0, 0.5, 1.1), FIRST_STEP)
        weights = weights * np.exp(steps * directions)
        weights *= total / weights.sum()
    return best
