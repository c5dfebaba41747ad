"""Bags of words, or of any other terms."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy import sparse

from wikiweave.vectors.arrays import Indices


@dataclass(frozen=True)
class Bags:
    terms: list[str]
    """In the order of their first uses."""
    counts: sparse.csr_array
    """A row for each text, and a column for each term."""

    @classmethod
    def of(cls, texts: Iterable[Sequence[str]]) -> "Bags":
        listed = list(texts)
        terms = list(dict.fromkeys(chain(*listed)))
        place = {term: column for column, term in enumerate(terms)}
        columns = np.fromiter(map(place.__getitem__, chain(*listed)), np.int32)
        entries = np.ones(len(columns), np.float32), columns, np.cumsum([0, *map(len, listed)])
        counts = sparse.csr_array(entries, shape=(len(listed), len(terms)))
        counts.sum_duplicates()
        return cls(terms, counts)

    def merged(self, key: Callable[[str], str]) -> "Bags":
        """With each term's key in its place. One whose key is empty is left out."""
        place = {"": 0}
        columns = [place.setdefault(name, len(place)) for name in map(key, self.terms)]
        entries = np.ones(len(columns), np.float32), columns, np.arange(len(columns) + 1)
        keys = sparse.csr_array(entries, shape=(len(columns), len(place)))
        return Bags(list(place)[1:], self.counts @ keys[:, 1:])

    def only(self, columns: Indices) -> "Bags":
        return Bags([self.terms[column] for column in columns], self.counts[:, columns])

    def texts_with_each(self) -> Indices:
        return np.bincount(self.counts.indices, minlength=len(self.terms))

    def beside(self, other: "Bags") -> tuple[sparse.csr_array, sparse.csr_array]:
        """The counts of both, for the terms that both have."""
        place = {term: column for column, term in enumerate(other.terms)}
        shared = [(column, place[term]) for column, term in enumerate(self.terms) if term in place]
        ours, theirs = np.array(shared, np.int64).reshape(-1, 2).T
        return self.counts[:, ours], other.counts[:, theirs]
