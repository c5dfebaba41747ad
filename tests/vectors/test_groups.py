import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wikiweave.vectors.groups import aggregates_within


@given(st.lists(st.tuples(st.integers(0, 3), st.sampled_from([np.nan, -1.0, 0.0, 0.5, 7.0]))))
def test_aggregates_agree_with_numpy(entries):
    groups, values = np.array(entries).reshape(-1, 2).T
    found = aggregates_within(groups.astype(np.int64), values, 4)
    for group in range(4):
        own = values[(groups == group) & ~np.isnan(values)]
        for name, column in found.items():
            expected = getattr(np, name)(own) if len(own) else np.nan
            assert column[group] == pytest.approx(expected, nan_ok=True)
