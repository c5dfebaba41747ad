"""How well an encoder knows two languages, tested on translations that are known without it."""

import numpy as np

from wikiweave.vectors.arrays import Vectors, unit_length

MIN_PROBES = 8


def encoder_trust(first: Vectors, second: Vectors) -> float:
    """From 0, for chance, to 1: how often a probe's own translation is the nearest of them all.

    Row n of each matrix is one probe. NaN if they are too few to tell.
    """
    if (count := len(first)) < MIN_PROBES:
        return float("nan")
    cosines = unit_length(first - first.mean(axis=0)) @ unit_length(second - second.mean(axis=0)).T
    found = np.mean([cosines.argmax(axis=axis) == np.arange(count) for axis in (0, 1)])
    return float(max(found - 1 / count, 0) / (1 - 1 / count))
