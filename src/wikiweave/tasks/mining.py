"""BUCC's margin mining, and the choice of its threshold."""

from collections.abc import Sequence

import numpy as np

from wikiweave.vectors.arrays import Indices, Vectors, chunks, largest

NEIGHBOURS = 4
Mined = tuple[float, int, int]


def mine(others: Vectors, english: Vectors) -> list[Mined]:
    """Return each mined pair's margin and two rows, best first.

    A sentence is in one pair at most.
    """
    near = _neighbours(others, english), _neighbours(english, others)
    means = [cosines.mean(1) for _, cosines in near]
    candidates = []
    for side, (columns, cosines) in enumerate(near):
        margins = 2 * cosines / (means[side][:, None] + means[1 - side][columns])
        for row, best in enumerate(margins.argmax(1)):
            pair = row, int(columns[row, best])
            candidates.append((float(margins[row, best]), *(pair[::-1] if side else pair)))
    mined, used, used_english = [], set(), set()
    for margin, row, english_row in sorted(candidates, reverse=True):
        if row not in used and english_row not in used_english:
            mined.append((margin, row, english_row))
            used.add(row)
            used_english.add(english_row)
    return mined


def _neighbours(vectors: Vectors, others: Vectors) -> tuple[Indices, Vectors]:
    columns, cosines = [], []
    for rows in chunks(np.arange(len(vectors)), len(others)):
        every = vectors[rows] @ others.T
        columns.append(largest(every, NEIGHBOURS))
        cosines.append(np.take_along_axis(every, columns[-1], axis=1))
    return np.concatenate(columns), np.concatenate(cosines)


def best_threshold(margins: Sequence[float], is_right: Sequence[bool], gold_pairs: int) -> float:
    """Return the margin threshold with the best F1. `margins` are sorted, highest first."""
    if not any(is_right):
        return np.inf
    last = int((np.cumsum(is_right) / (np.arange(1, len(margins) + 1) + gold_pairs)).argmax())
    return (margins[last] + margins[last + 1]) / 2 if last + 1 < len(margins) else -np.inf
