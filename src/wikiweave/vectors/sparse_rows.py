"""Working on the rows of sparse matrices without sorting all their entries."""

import numpy as np
from scipy import sparse

from wikiweave.vectors.arrays import Indices
from wikiweave.vectors.groups import Floats, ranks_within, values_at

# An entry that is weaker than this, against its row's largest, is never among its best.
MIN_SHARE_OF_LARGEST = 0.35
MAX_ENTRIES_SCANNED = 100
CELLS_IN_CACHE = 1 << 20


def entry_rows(matrix: sparse.csr_array) -> Indices:
    """The row of each stored entry."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def all_pairs_within(first_starts: Indices, second_starts: Indices) -> tuple[Indices, Indices]:
    """Each item of a group in one array, with each of the same group in another.

    Both arguments say where each group starts, and then where the last ends.
    """
    first_sizes, second_sizes = np.diff(first_starts), np.diff(second_starts)
    partners = np.repeat(second_sizes, first_sizes)
    first = np.repeat(np.arange(first_starts[-1]), partners)
    offsets = np.repeat(second_starts[:-1], first_sizes) - (partners.cumsum() - partners)
    return first, np.arange(len(first)) + offsets[first]


def entry_pairs(first: sparse.csr_array, second: sparse.csr_array) -> tuple[Indices, Indices]:
    """Each stored entry of one matrix, with each in the same row of the other."""
    return all_pairs_within(first.indptr, second.indptr)


def row_maxima(matrix: sparse.csr_array) -> Floats:
    """Each row's largest stored entry, or 0."""
    maxima, is_filled = np.zeros(matrix.shape[0], np.float32), np.diff(matrix.indptr) > 0
    maxima[is_filled] = np.maximum.reduceat(matrix.data, matrix.indptr[:-1][is_filled])
    return maxima


def top_entries(matrix: sparse.csr_array, count: int) -> tuple[Indices, Indices, Floats]:
    """The rows, columns and values of each row's largest few positive entries."""
    least = np.maximum(MIN_SHARE_OF_LARGEST * row_maxima(matrix), 1e-9)
    strong = np.flatnonzero(matrix.data >= np.repeat(least, np.diff(matrix.indptr)))
    rows = np.searchsorted(matrix.indptr, strong, "right") - 1
    is_top = ranks_within(rows, matrix.data[strong]) < count
    return rows[is_top], matrix.indices[strong[is_top]], matrix.data[strong[is_top]]


def largest_in_rows(matrix: sparse.csr_array, count: int) -> sparse.csr_array:
    """The matrix with at most `count` entries in each row."""
    rows = entry_rows(matrix)
    is_long = np.diff(matrix.indptr)[rows] > count
    pruned = matrix.copy()
    pruned.data[is_long] *= ranks_within(rows[is_long], matrix.data[is_long]) < count
    pruned.eliminate_zeros()
    return pruned


def dense_values_at(matrix: sparse.csr_array, rows: Indices, columns: Indices) -> Floats:
    """As `values_at`, but faster where the matrix has long rows."""
    if matrix.nnz < MAX_ENTRIES_SCANNED * matrix.shape[0]:
        return values_at(matrix, rows, columns)
    values, order = np.zeros(len(rows), np.float32), np.argsort(rows, kind="stable")
    step = max(CELLS_IN_CACHE // matrix.shape[1], 1)
    for start in range(0, matrix.shape[0], step):
        own = order[slice(*np.searchsorted(rows, [start, start + step], sorter=order))]
        values[own] = matrix[start : start + step].toarray()[rows[own] - start, columns[own]]
    return values
