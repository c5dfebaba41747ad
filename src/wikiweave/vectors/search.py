"""Nearest-neighbour search: exact, or approximate with faiss when there are many vectors."""

import sys
from functools import cached_property
from math import ceil, isqrt
from typing import Any

import numpy as np

from wikiweave.errors import has_extra, install_command
from wikiweave.progress import log
from wikiweave.vectors.arrays import Indices, Vectors, largest, paired_cosines

EXACT_UP_TO = 20_000
"""Vectors. Beyond them, an index is faster even for the time that it takes to build."""
QUERIES_WORTH_AN_INDEX = 4_000
EXACT_HEAD = 2_048
PROBED_SHARE = 0.4
TRAINING_VECTORS_PER_CELL = 40


def note_exact_search(titles: int) -> None:
    """Say that faiss would search this many titles faster, if it could be installed."""
    if titles > EXACT_UP_TO and _is_faiss_safe() and not has_extra("faiss"):
        log.warning(
            "Searching %s titles exactly. The faiss extra is faster: run %s.",
            *(f"{titles:,}", install_command("faiss")),
        )


def _is_faiss_safe() -> bool:
    """On macOS and Windows, its OpenMP runtime can crash a process that also has PyTorch's."""
    return sys.platform == "linux"


class Search:
    """The score is the cosine, plus the vector's `bonus`."""

    def __init__(
        self, vectors: Vectors, bonus: Vectors, queries: int, indexed_columns: int | None = None
    ) -> None:
        """An index needs columns of one kind, so it may be given only the first."""
        self._vectors, self._bonus, self._indexed = vectors, bonus, slice(indexed_columns)
        is_large = len(vectors) > EXACT_UP_TO and queries >= QUERIES_WORTH_AN_INDEX
        self.is_exact = not (is_large and _is_faiss_safe() and has_extra("faiss"))
        # An index ranks by cosine alone, so the vectors with the largest bonuses stay out of it.
        order = np.argsort(-bonus, kind="stable")
        self._head, self._tail = order[:EXACT_HEAD], order[EXACT_HEAD:]

    @property
    def cells_per_query(self) -> int:
        return len(self._vectors) if self.is_exact else EXACT_HEAD

    def nearest(self, queries: Vectors, count: int) -> Indices:
        """A row for each query, in no order."""
        if self.is_exact:
            return largest(queries @ self._vectors.T + self._bonus, count)
        # The index's cosines are approximate, so more neighbours are fetched and scored again.
        _, found = self._index.search(queries[:, self._indexed], count * 3 // 2)
        listed = np.c_[np.broadcast_to(self._head, (len(queries), EXACT_HEAD)), self._tail[found]]
        rows = np.repeat(np.arange(len(queries)), found.shape[1])
        exact = paired_cosines(queries, rows, self._vectors, self._tail[found].ravel())
        in_tail = np.where(found >= 0, exact.reshape(found.shape), -np.inf)
        cosines = np.c_[queries @ self._head_vectors.T, in_tail]
        best = largest(cosines + self._bonus[listed], count)
        return np.take_along_axis(listed, best, axis=1)

    @cached_property
    def _head_vectors(self) -> Vectors:
        return self._vectors[self._head]

    @cached_property
    def _index(self) -> Any:
        import faiss

        tail = self._vectors[self._tail, self._indexed]
        cells, codes = isqrt(len(tail)) // 2, tail.shape[1] // 2
        # A random rotation evens out the dimensions, which then get two bits each.
        kind = f"RR{2 * codes},IVF{cells},PQ{codes}x4fs"
        index = faiss.index_factory(tail.shape[1], kind, faiss.METRIC_INNER_PRODUCT)
        index.train(tail[:: max(len(tail) // (TRAINING_VECTORS_PER_CELL * cells), 1)])
        index.add(tail)
        faiss.extract_index_ivf(index).nprobe = ceil(PROBED_SHARE * cells)
        return index
