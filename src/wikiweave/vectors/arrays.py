"""Matrices with a vector in each row."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

Vectors = NDArray[np.float32]
Indices = NDArray[np.int64]
CELLS_PER_CHUNK = 1 << 23


def unit_length(vectors: Vectors) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-9), np.float32)


def to_column(vectors: Vectors) -> pa.Array:
    """Return the vectors as a binary column, in half precision, which is enough for cosines."""
    return pa.array([row.tobytes() for row in vectors.astype("<f2")], pa.binary())


def from_column(column: pa.ChunkedArray) -> Vectors:
    stored = np.frombuffer(b"".join(column.to_pylist()), "<f2")
    return stored.reshape(len(column), -1 if len(stored) else 0).astype(np.float32)


def largest(matrix: Vectors, count: int) -> Indices:
    """Return the columns of each row's largest values, in any order."""
    count = min(count, matrix.shape[1])
    return np.argpartition(matrix, -count, axis=1)[:, -count:]


def chunks(rows: Indices, columns: int) -> Iterator[Indices]:
    """Yield the rows in chunks, so that a matrix with this many columns stays small."""
    size = max(CELLS_PER_CHUNK // max(columns, 1), 1)
    return (rows[start : start + size] for start in range(0, len(rows), size))


def nearest_cosines(vectors: Vectors, others: Vectors, count: int) -> Vectors:
    """Return each vector's cosines with its `count` nearest others, in any order."""
    nearest = np.zeros((len(vectors), min(count, len(others))), np.float32)
    for rows in chunks(np.arange(len(vectors)), len(others)):
        cosines = vectors[rows] @ others.T
        nearest[rows] = np.take_along_axis(cosines, largest(cosines, count), axis=1)
    return nearest


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    """As `unit_length`, for a sparse matrix."""
    matrix.eliminate_zeros()
    squares = sparse.csr_array((matrix.data**2, matrix.indices, matrix.indptr), matrix.shape)
    lengths = np.maximum(np.sqrt(squares.sum(axis=1)), 1e-9)
    scaled = matrix.data / np.repeat(lengths, np.diff(matrix.indptr))
    return sparse.csr_array((scaled, matrix.indices, matrix.indptr), matrix.shape)


def paired_cosines(first: Vectors, rows: Indices, second: Vectors, other_rows: Indices) -> Vectors:
    cosines = np.zeros(len(rows), np.float32)
    for part in chunks(np.arange(len(rows)), 16 * first.shape[1]):
        cosines[part] = np.einsum("ij,ij->i", first[rows[part]], second[other_rows[part]])
    return cosines


def procrustes(cross_products: Vectors) -> Vectors:
    """Return the rotation of X that comes closest to Y, given `X.T @ Y`."""
    left, _, right = np.linalg.svd(cross_products, full_matrices=False)
    return np.asarray(left @ right, np.float32)
