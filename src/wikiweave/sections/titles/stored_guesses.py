"""One pair's stored guesses, in memory."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.sections.alignment.guesses import SCHEMA
from wikiweave.sections.titles.answers import Candidate
from wikiweave.workspace.table import Table

_SOURCE_COLUMNS = ["source_key", "source_title", "source_articles"]
ANSWER_SCHEMA = pa.schema(
    {name: SCHEMA.field(name).type for name in SCHEMA.names}
    | {"probability": pa.float64(), "origin": pa.string()}
)


class StoredGuesses:
    def __init__(self, table: Table | None) -> None:
        # A table of format 1 also holds labels, which are read from their own tables instead.
        rows = (table.read() if table else SCHEMA.empty_table()).filter(pc.field("probability") < 1)
        keys = rows["source_key"].combine_chunks().dictionary_encode()
        self._places = {key: place for place, key in enumerate(keys.dictionary.to_pylist())}
        # A title's rows are together, best first.
        self._bounds = np.searchsorted(keys.indices.to_numpy(), np.arange(len(self._places) + 1))
        self._sources = rows.select(_SOURCE_COLUMNS).take(self._bounds[:-1])
        self._titles = rows["target_title"].combine_chunks()
        self._probabilities = rows["probability"].to_numpy().astype(np.float64).round(4)

    def __contains__(self, key: str) -> bool:
        return key in self._places

    def of(self, key: str) -> list[Candidate]:
        if (place := self._places.get(key)) is None:
            return []
        own = slice(*self._bounds[place : place + 2].tolist())
        return list(
            map(Candidate, self._titles[own].to_pylist(), self._probabilities[own].tolist())
        )

    def source(self, key: str, spelling: str) -> tuple[object, ...]:
        """A title's key, spelling and number of articles, which is 0 if it has no guesses."""
        if (place := self._places.get(key)) is None:
            return key, spelling, 0
        return tuple(column[place].as_py() for column in self._sources.columns)

    def table(self, top: int) -> pa.Table:
        places = np.repeat(np.arange(len(self._places)), np.diff(self._bounds))
        ranks = 1 + np.arange(len(places)) - self._bounds[places]
        kept = np.flatnonzero(ranks <= top)
        guesses = self._titles.take(kept), self._probabilities[kept], ranks[kept]
        columns = *self._sources.take(places[kept]).columns, *guesses, pa.repeat("model", len(kept))
        return pa.table(list(columns), schema=ANSWER_SCHEMA)
