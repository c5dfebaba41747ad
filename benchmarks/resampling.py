"""Bootstrap intervals."""

from collections.abc import Sequence

import numpy as np

RESAMPLES = 1000


def resamples(size: int) -> np.ndarray:
    """A row of indices for each."""
    return np.random.default_rng(0).integers(size, size=(RESAMPLES, size))


def interval(values: Sequence[float] | np.ndarray) -> str:
    return "{:.3f} to {:.3f}".format(*np.quantile(values, [0.025, 0.975]))
