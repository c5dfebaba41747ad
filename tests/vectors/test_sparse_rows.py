import numpy as np
import pytest
from scipy import sparse

from wikiweave.vectors.groups import ranks_within
from wikiweave.vectors.sparse_rows import (
    dense_values_at,
    entry_pairs,
    entry_rows,
    largest_in_rows,
    top_entries,
)


@pytest.mark.parametrize("density", [0, 0.02, 0.9])
def test_rows_agree_with_the_dense_matrix(density):
    random = np.random.default_rng(0)
    dense = random.uniform(0.5, 1, (30, 200)).astype(np.float32) * (
        random.random((30, 200)) < density
    )
    matrix, best = sparse.csr_array(dense), dense * (dense >= np.sort(dense)[:, [-3]])
    assert (largest_in_rows(matrix, 3).toarray() == best).all()
    rows, columns, values = top_entries(matrix, 3)
    assert (sparse.coo_array((values, (rows, columns)), dense.shape).toarray() == best).all()
    rows, columns = random.integers(30, size=99), random.integers(200, size=99)
    assert (dense_values_at(matrix, rows, columns) == dense[rows, columns]).all()
    other = matrix[::-1, :20]
    first, second = entry_pairs(matrix, other)
    assert (entry_rows(matrix)[first] == entry_rows(other)[second]).all()
    assert len({*zip(first, second, strict=True)}) == np.diff(matrix.indptr) @ np.diff(other.indptr)


def test_single_precision_values_rank_as_any_others():
    random = np.random.default_rng(0)
    groups, values = (
        random.integers(9, size=500),
        random.normal(size=500).round(1).astype(np.float32),
    )
    assert (ranks_within(groups, values) == ranks_within(groups, values.astype(float))).all()
