"""One build's alignments in memory, for many quick questions."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wikiweave.corpus.articles.search import TitleSearch
from wikiweave.languages import title_key
from wikiweave.sections.lookup import answers_from
from wikiweave.sections.results import Candidate, Lookup, answers_key
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.pairs import Pair
from wikiweave.workspace.table import Table

TABLES_IN_MEMORY = 256
UNSEEN_ANSWERS_IN_MEMORY = 1024


class Usage(NamedTuple):
    title: str
    articles: int
    position: float
    """How far down its articles it stands on average, from 0 to 1."""


class TitleTable:
    """Languages are given by their codes. One paired with itself means its synonyms.

    A pair that is not aligned has no candidates.
    """

    def __init__(self, ws: Workspace) -> None:
        self.ws = ws
        self.usages = lru_cache(TABLES_IN_MEMORY)(self._read_usages)
        self._search = lru_cache(TABLES_IN_MEMORY)(
            lambda lang: TitleSearch(pa.chunked_array([list(self.usages(lang))], pa.string()))
        )
        self._rows = lru_cache(TABLES_IN_MEMORY)(self._read_rows)
        self._ranked = lru_cache(UNSEEN_ANSWERS_IN_MEMORY)(self._rank_unseen)

    def candidates(self, pair: Pair, title: str, top: int = 20) -> list[Candidate]:
        """None for a title that the corpus never saw."""
        rows = self._rows(pair)
        return rows.candidates(title_key(title), top) if rows else []

    def chances(self, pair: Pair, title: str) -> dict[str, float]:
        """The candidates' probabilities, by key."""
        return {title_key(c.title): c.probability for c in self.candidates(pair, title)}

    def usage(self, lang: str, title: str) -> Usage | None:
        return self.usages(lang).get(title_key(title))

    def are_known(self, lang: str, titles: Sequence[str]) -> bool:
        return all(self.usage(lang, title) for title in titles)

    def search(self, lang: str, text: str, top: int) -> list[Usage]:
        """The title itself, and then the commonest that hold the text."""
        wanted, usages = title_key(text), self.usages(lang)
        keys = dict.fromkeys([wanted, *self._search(lang).holding(wanted)[:top].to_pylist()])
        return [usages[key] for key in keys if key in usages][:top]

    def lookup(self, pair: Pair, titles: Sequence[str], top: int = 20) -> list[Lookup]:
        """Unseen titles are ranked on the spot, which is slow."""
        found = {title: Lookup.of(title, self.candidates(pair, title, top)) for title in titles}
        if unseen := tuple(title for title in found if not self.usage(pair[0], title)):
            found |= zip(unseen, self._ranked(pair, unseen, top), strict=True)
        return [found[title] for title in titles]

    def _rank_unseen(self, pair: Pair, titles: tuple[str, ...], top: int) -> list[Lookup]:
        if table := self._table(pair):
            return answers_from(self.ws, table, pair, titles, top)
        return [Lookup.of(title, []) for title in titles]

    def _table(self, pair: Pair) -> Table | None:
        return self.ws.find(*answers_key(pair))

    def _read_rows(self, pair: Pair) -> "_Rows | None":
        return _Rows(table) if (table := self._table(pair)) else None

    def _read_usages(self, lang: str) -> dict[str, Usage]:
        """By key, commonest first."""
        if (table := self.ws.find("titles", lang)) is None:
            return {}
        keys, *columns = table.read(["key", *Usage._fields]).columns
        usages = map(Usage, *(column.to_pylist() for column in columns))
        return dict(zip(keys.to_pylist(), usages, strict=True))


class _Rows:
    def __init__(self, table: Table) -> None:
        rows = table.read(["source_key", "target_title", "probability", "rank"])
        starts = np.flatnonzero(rows["rank"].to_numpy() == 1)
        keys = rows["source_key"].take(starts).to_pylist()
        self._places = {key: place for place, key in enumerate(keys)}
        self._bounds = np.append(starts, len(rows))
        self._titles = rows["target_title"].combine_chunks()
        self._probabilities = rows["probability"].to_numpy()

    def candidates(self, key: str, top: int) -> list[Candidate]:
        if (place := self._places.get(key)) is None:
            return []
        start, end = self._bounds[place : place + 2].tolist()
        kept = slice(start, min(end, start + top))
        found = zip(self._titles[kept].to_pylist(), self._probabilities[kept].tolist(), strict=True)
        return [Candidate(title, round(probability, 4)) for title, probability in found]
