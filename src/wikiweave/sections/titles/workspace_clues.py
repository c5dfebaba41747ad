"""What aligning learned of titles and words, which also helps to read single articles."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pyarrow as pa
from scipy import sparse

from wikiweave.languages import title_key
from wikiweave.sections.alignment.stored_clues import read_dictionary
from wikiweave.sections.evidence.profiles import profile_matrices
from wikiweave.sections.evidence.terms import COLUMNS
from wikiweave.vectors.arrays import Vectors, from_column, unit_length
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.pairs import Pair, pair_name

WIKIS_IN_MEMORY = 12
DICTIONARIES_IN_MEMORY = 16


class WorkspaceClues:
    """The paper's method and earlier releases store none of these."""

    def __init__(self, ws: Workspace) -> None:
        self._ws = ws
        self.dictionary = lru_cache(DICTIONARIES_IN_MEMORY)(self._read_dictionary)
        self._rows = lru_cache(WIKIS_IN_MEMORY)(self._read_rows)
        self._column = lru_cache(2 * WIKIS_IN_MEMORY)(self._read_table)

    def title_vectors(self, lang: str, titles: Sequence[str]) -> Vectors | None:
        """NaN for a title that is unseen or below the frequency floor."""
        if (table := self._column("title_vectors", lang)) is None:
            return None
        rows = self._places(lang, titles)
        vectors = from_column(table["vector"].take(np.maximum(rows, 0)))
        return np.where(rows[:, None] >= 0, unit_length(vectors), np.nan)

    def profiles(self, lang: str, titles: Sequence[str]) -> sparse.csr_array:
        """The words that usually stand under each title. An unseen one has an empty row."""
        if (table := self._column("title_profiles", lang)) is None:
            return sparse.csr_array((len(titles), COLUMNS), dtype=np.float32)
        rows = self._places(lang, titles)
        words = profile_matrices(table.take(np.maximum(rows, 0)))["words"]
        return sparse.csr_array(words * (rows[:, None] >= 0))

    def _places(self, lang: str, titles: Sequence[str]) -> np.typing.NDArray[np.int64]:
        return np.array([self._rows(lang).get(title_key(title), -1) for title in titles], np.int64)

    def _read_rows(self, lang: str) -> dict[str, int]:
        keys = self._ws.table("titles", lang).read(["key"])["key"].to_pylist()
        return {key: row for row, key in enumerate(keys)}

    def _read_table(self, name: str, lang: str) -> pa.Table | None:
        """If it has a row for each of today's titles."""
        table, titles = self._ws.find(name, lang), self._ws.find("titles", lang)
        if table and titles and titles.manifest.rows and titles.id in table.manifest.recipe.inputs:
            return table.read().combine_chunks()
        return None

    def _read_dictionary(self, pair: Pair) -> sparse.csr_array | None:
        if not self._ws.find("text_dictionary", pair_name(*sorted(pair))):
            return None
        return read_dictionary({table.key: table for table in self._ws.tables()}, *pair)
