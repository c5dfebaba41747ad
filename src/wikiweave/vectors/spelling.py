"""Vectors from spelling alone, for use without PyTorch."""

import zlib
from collections.abc import Sequence

import numpy as np
from anyascii import anyascii

from wikiweave.vectors.arrays import Vectors, unit_length

DIMENSIONS = 512


def romanise(text: str) -> str:
    """Return the text in lower-case Latin letters, so that `Биография` resembles `Biography`."""
    return anyascii(text).lower()


def spelling_vectors(texts: Sequence[str]) -> Vectors:
    """Return unit vectors of the hashed letter pairs and triples of each romanised text."""
    vectors = np.zeros((len(texts), DIMENSIONS), np.float32)
    for vector, text in zip(vectors, texts, strict=True):
        letters = f" {romanise(text)} ".encode()
        for size in (2, 3):
            for start in range(len(letters) - size + 1):
                code = zlib.crc32(letters[start : start + size])
                # Random signs make collisions cancel out on average.
                vector[code % DIMENSIONS] += 1 if code >> 31 else -1
    return unit_length(vectors)
