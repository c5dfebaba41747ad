"""Values in parallel with a sorted array that says which group each belongs to."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from wikiweave.vectors.arrays import Indices

Floats = NDArray[np.float32]
Values = NDArray[Any]


def ranks_within(groups: Indices, values: Values) -> Indices:
    """From 0, largest first. The groups need not be sorted."""
    if values.dtype == np.float32:
        # Sorting one key is twice as fast. These integers sort as the negated floats do.
        bits = (0 - values).view(np.int32)
        order = np.argsort(
            (groups.astype(np.int64) << 32) + (bits ^ (bits >> 31) & 0x7FFFFFFF), kind="stable"
        )
    else:
        order = np.lexsort((-values, groups))
    ranks = np.empty(len(order), np.int64)
    starts = np.flatnonzero(np.diff(groups[order], prepend=-1))
    ranks[order] = np.arange(len(order)) - np.repeat(starts, np.diff(starts, append=len(order)))
    return ranks


def behind_best(groups: Indices, values: Values) -> Floats:
    """How far each value falls short of its group's largest."""
    starts = np.flatnonzero(np.diff(groups, prepend=-1))
    best = np.fmax.reduceat(values, starts)
    return np.asarray(values - np.repeat(best, np.diff(starts, append=len(groups))), np.float32)


def softmax_within(groups: Indices, scores: Values) -> Floats:
    weights = np.exp(behind_best(groups, scores))
    return np.asarray(weights / np.bincount(groups, weights)[groups], np.float32)


def positions_of(codes: Indices, among: Indices) -> Indices:
    """Where each code stands in a sorted array, or -1."""
    if not len(among):
        return np.full(np.shape(codes), -1)
    found = np.searchsorted(among, codes)
    return np.where(among.take(found, mode="clip") == codes, found, -1)


def values_at(matrix: sparse.csr_array, rows: Indices, columns: Indices) -> Floats:
    return np.asarray(matrix[rows, columns] if len(rows) else [], np.float32)


def pair_codes(first: Indices, second: Indices) -> Indices:
    """One number for each pair, which sorts as the pair does."""
    return np.asarray(first, np.int64) << 32 | second


def decoded_pairs(codes: Indices) -> tuple[Indices, Indices]:
    return codes >> 32, codes & 0xFFFFFFFF


def share(part: Values, whole: Values) -> Values:
    """NaN where there is no whole."""
    return part / np.where(whole > 0, whole, np.nan)


def aggregates_within(groups: Indices, values: Values, count: int) -> dict[str, Floats]:
    """The mean, median and sum of each group's known values. The groups need not be sorted."""
    is_known = ~np.isnan(values)
    groups, values = groups[is_known], values[is_known]
    sizes, sums = np.bincount(groups, minlength=count), np.bincount(groups, values, count)
    ordered = np.append(values[np.lexsort((values, groups))], np.nan)
    starts = sizes.cumsum() - sizes
    middles = (ordered[starts + (sizes - 1) // 2] + ordered[starts + sizes // 2]) / 2
    found = {"mean": share(sums, sizes), "median": middles, "sum": sums}
    return {name: np.where(sizes, v, np.nan).astype(np.float32) for name, v in found.items()}
