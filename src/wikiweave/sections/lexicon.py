"""One wiki's section titles, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wikiweave.languages import title_key
from wikiweave.vectors.cache import Vectors
from wikiweave.vectors.encoders import Encoder
from wikiweave.vectors.spelling import romanise, unit_length
from wikiweave.workspace.table import Table

Floats = NDArray[np.float32]
Indices = NDArray[np.int64]
# With few titles, their mean says more about them than about their language.
TITLES_TO_TRUST_MEAN = 50


@dataclass(frozen=True)
class Lexicon:
    titles: list[str]
    articles: Floats
    position: Floats
    """How far down its articles a title sits, from 0 to 1. NaN where there is no corpus."""
    size: Floats
    vectors: Vectors

    def __len__(self) -> int:
        return len(self.titles)

    @cached_property
    def keys(self) -> list[str]:
        return [title_key(title) for title in self.titles]

    @cached_property
    def index(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self.keys)}

    @cached_property
    def romanised(self) -> NDArray[np.object_]:
        return np.array([romanise(key) for key in self.keys], dtype=object)

    @cached_property
    def frequency(self) -> Floats:
        """Log of a title's count over the commonest title's, which corpus size leaves alone."""
        return np.asarray(np.log(self.articles / self.articles.max(initial=1)), np.float32)

    @cached_property
    def centred(self) -> Vectors:
        """Without the direction that all of a language's titles share."""
        mean = self.vectors.sum(axis=0) / (len(self) + TITLES_TO_TRUST_MEAN)
        return unit_length(self.vectors - mean)

    @classmethod
    def from_tables(cls, titles: Table, vectors: Table) -> "Lexicon":
        rows = titles.read()
        stored = np.frombuffer(b"".join(vectors.read()["vector"].to_pylist()), "<f2")
        articles, position, size = (floats(rows[name]) for name in ("articles", "position", "size"))
        matrix = stored.reshape(len(rows), -1 if len(rows) else 0).astype(np.float32)
        return cls(rows["title"].to_pylist(), articles, position, size, matrix)

    @classmethod
    def from_counts(
        cls, titles: Sequence[str], articles: Sequence[float], encoder: Encoder
    ) -> "Lexicon":
        unknown = np.full(len(titles), np.nan, np.float32)
        counts = np.array(articles, np.float32)
        return cls(list(titles), counts, unknown, unknown, encoder.encode(titles))


def floats(column: pa.ChunkedArray) -> Floats:
    """With NaN for null."""
    return np.asarray(column.to_numpy(), np.float32)
