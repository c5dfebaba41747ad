"""How well an encoder knows two languages, tested on translations that are known without it."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Indel

from wikiweave.vectors.arrays import unit_length
from wikiweave.vectors.encoders import Encoder
from wikiweave.vectors.spelling import romanise

MIN_PROBES = 8
# Concepts' names are more often international words than titles are, and those need no knowledge.
LOOKALIKE, LOOKALIKE_WEIGHT = 0.5, 0.15


def encoder_trust(probes: Sequence[tuple[str, str]], encoder: Encoder) -> float:
    """From 0, for chance, to 1: how often a probe's own translation is the nearest of them all.

    NaN if the probes are too few to tell.
    """
    if (count := len(probes)) < MIN_PROBES:
        return float("nan")
    sides = (encoder.encode(texts) for texts in zip(*probes, strict=True))
    first, second = (unit_length(vectors - vectors.mean(axis=0)) for vectors in sides)
    is_found = [(first @ second.T).argmax(axis=axis) == np.arange(count) for axis in (0, 1)]
    likeness = np.array([Indel.normalized_similarity(romanise(a), romanise(b)) for a, b in probes])
    found = np.average(
        np.mean(is_found, 0), weights=np.where(likeness > LOOKALIKE, LOOKALIKE_WEIGHT, 1)
    )
    return float(max(found - 1 / count, 0) / (1 - 1 / count))
