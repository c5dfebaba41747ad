"""One language's word vectors, as a table and in memory."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
from scipy import sparse

from wikiweave.vectors.arrays import Vectors, from_column, to_column, unit_length
from wikiweave.vectors.words import words_of
from wikiweave.workspace.table import Table

SCHEMA = pa.schema({"word": pa.string(), "vector": pa.binary()})


@dataclass(frozen=True)
class WordVectors:
    words: list[str]
    """Commonest first."""
    vectors: Vectors

    @classmethod
    def read(cls, table: Table) -> "WordVectors":
        rows = table.read()
        return cls(rows["word"].to_pylist(), from_column(rows["vector"]))

    def to_batch(self) -> pa.RecordBatch:
        return pa.record_batch([self.words, to_column(self.vectors)], schema=SCHEMA)

    @cached_property
    def index(self) -> Mapping[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def count_words(self, texts: Iterable[str]) -> sparse.csr_array:
        """Return word counts, with a row per text and a column per known word."""
        columns: list[int] = []
        starts, index = [0], self.index
        for text in texts:
            columns += [index[word] for word in words_of(text) if word in index]
            starts.append(len(columns))
        entries = np.ones(len(columns), np.float32), np.array(columns, np.int64), starts
        counts = sparse.csr_array(entries, shape=(len(starts) - 1, len(self.words)))
        counts.sum_duplicates()
        return counts

    def mean_of_words(self, texts: Sequence[str]) -> Vectors:
        """Return each text's mean word vector at unit length, or zeros if it has no known word."""
        return unit_length(self.count_words(texts) @ self.vectors)
