import sys
from types import SimpleNamespace

import numpy as np
import pytest

from wikiweave.vectors import search
from wikiweave.vectors.arrays import unit_length


@pytest.mark.skipif(sys.platform != "linux", reason="faiss is used only on Linux")
def test_the_index_finds_nearly_all_that_exact_search_does():
    random = np.random.default_rng(0)
    centres = random.normal(size=(300, 128))

    def around_centres(count):
        return unit_length(
            centres[random.integers(300, size=count)] + random.normal(0, 1, (count, 128))
        )

    vectors, queries = around_centres(search.EXACT_UP_TO + 1), around_centres(200)
    bonus = (-0.1 * np.log1p(random.permutation(len(vectors)))).astype(np.float32)
    exact, indexed = (search.Search(vectors, bonus, asked) for asked in (1, 10**6))
    assert (exact.is_exact, indexed.is_exact) == (True, False)
    found = zip(*(way.nearest(queries, 28) for way in (exact, indexed)), strict=True)
    assert np.mean([len(set(right) & set(near)) for right, near in found]) > 0.9 * 28


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_faiss_is_neither_loaded_nor_advised_where_it_can_crash(platform, monkeypatch):
    vectors = unit_length(np.random.default_rng(0).normal(size=(search.EXACT_UP_TO + 1, 16)))
    warnings = []
    monkeypatch.setattr(search.log, "warning", lambda *message: warnings.append(message))
    monkeypatch.setattr(search, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setitem(sys.modules, "faiss", None)
    for is_installed in (True, False):
        monkeypatch.setattr(search, "has_extra", lambda _, answer=is_installed: answer)
        search.note_exact_search(len(vectors))
        large = search.Search(vectors, np.zeros(len(vectors), np.float32), 10**6)
        assert large.nearest(vectors[:3], 1).tolist() == [[0], [1], [2]]
    assert warnings == []
