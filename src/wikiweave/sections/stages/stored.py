"""A workspace's tables, read as the wikis that ranking works on."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from wikiweave.sections.ranking.cooccurrence import Cooccurrence
from wikiweave.sections.ranking.groups import Floats
from wikiweave.sections.ranking.lexicon import Lexicon, covering_titles, frequency_ranks
from wikiweave.sections.ranking.model import Model
from wikiweave.sections.ranking.nearest import Nearest
from wikiweave.sections.ranking.scores import Scores
from wikiweave.sections.ranking.wikis import Wikis, pivots_of
from wikiweave.sections.settings import PAPER, Settings
from wikiweave.vectors.arrays import Indices, from_column
from wikiweave.vectors.encoders import NO_ENCODER
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.pairs import Pair, languages_of, pair_name, unordered
from wikiweave.workspace.table import Table

LEXICONS_IN_MEMORY = 8
OUTLINES_PER_BATCH = 1 << 18
# At a job's peak, with vectors of LaBSE's size.
BYTES_PER_ROW = {"titles": 13_000, "cooccurrence": 150, "similarities": 150, "outlines": 40}
SCORE_SCHEMA = pa.schema({"source": pa.int64(), "target": pa.int64(), "probability": pa.float32()})


@dataclass(frozen=True)
class StoredWikis:
    """Small enough to send to a worker, which then reads what it needs."""

    by_key: Mapping[str, Table]
    hubs: Sequence[str] = ()
    encoder: str = ""

    @classmethod
    def for_first_pass(cls, ws: Workspace, pair: Pair) -> "StoredWikis":
        tables = [ws.table(name, lang) for name in ("titles", "title_vectors") for lang in pair]
        tables.append(ws.table("cooccurrence", pair_name(*sorted(pair))))
        return cls({table.key: table for table in tables})

    @classmethod
    def for_ranking(cls, ws: Workspace, settings: Settings, pairs: Sequence[Pair]) -> "StoredWikis":
        is_paper = settings.preset == PAPER
        translated = [(a, b) for a, b in unordered(pairs) if a != b]
        legs = [] if is_paper else first_pass_pairs(settings.hubs, pairs)
        shards = {
            "titles": languages_of([*pairs, *legs]),
            "title_vectors": languages_of([*pairs, *legs]),
            "title_statistics": languages_of(translated) if is_paper else [],
            "outlines": [a for a, b in pairs if a == b],
            "cooccurrence": [pair_name(*pair) for pair in translated],
            "similarities": [pair_name(*pair) for pair in translated if is_paper],
            "nearest": [pair_name(*leg) for leg in legs],
        }
        tables = (ws.table(name, shard) for name, listed in shards.items() for shard in listed)
        return cls({table.key: table for table in tables}, settings.hubs, settings.encoder)

    @property
    def tables(self) -> list[Table]:
        return list(self.by_key.values())

    def memory_for(self, languages: Collection[str]) -> int:
        """About how many bytes it takes to rank among these languages. The others are pivots."""
        sizes = (
            table.manifest.rows * BYTES_PER_ROW.get(table.name, 0)
            for table in self.tables
            if set(table.shard.split(".")) <= set(languages)
        )
        return sum(sizes)

    def load(self) -> Wikis:
        return Wikis(
            sizes={t.shard: t.manifest.rows for t in self.tables if t.name == "titles"},
            hubs=self.hubs,
            lexicon=lru_cache(LEXICONS_IN_MEMORY)(self._lexicon),
            cooccurrence=self._cooccurrence,
            nearest=self._nearest,
            outlines=self._outlines,
            knows_only_spelling=self.encoder == NO_ENCODER,
        )

    def _lexicon(self, lang: str) -> Lexicon:
        titles = self.by_key[f"titles/{lang}"].read()
        articles, position, size = (_floats(titles[n]) for n in ("articles", "position", "size"))
        statistics = self.by_key.get(f"title_statistics/{lang}")
        return Lexicon(
            titles["title"].to_pylist(),
            articles,
            frequency_ranks(articles),
            position,
            size,
            from_column(self.by_key[f"title_vectors/{lang}"].read()["vector"]),
            covering_titles(articles),
            _float_columns(statistics.read()) if statistics else {},
        )

    def _cooccurrence(self, source: str, target: str) -> Cooccurrence:
        shard = pair_name(*sorted((source, target)))
        own, other = "ab" if source < target else "ba"
        rows = self.by_key[f"cooccurrence/{shard}"].read()
        if similarities := self.by_key.get(f"similarities/{shard}"):
            rows = rows.join(similarities.read(), ["key_a", "key_b"])
        columns = _float_columns(rows.drop_columns(["key_a", "key_b"]))
        columns["source_articles"] = columns.pop(f"articles_{own}")
        columns["target_articles"] = columns.pop(f"articles_{other}")
        keys = rows[f"key_{own}"], rows[f"key_{other}"]
        return Cooccurrence.of(self._rows(source, keys[0]), self._rows(target, keys[1]), columns)

    def _nearest(self, source: str, target: str) -> Nearest:
        rows = self.by_key[f"nearest/{pair_name(source, target)}"].read()
        return Nearest(*(rows[column.name].to_numpy() for column in fields(Nearest)))

    def _outlines(self, lang: str) -> sparse.csr_array:
        """An article's rows are together in the table, so no name needs to be kept."""
        keys = self.by_key[f"titles/{lang}"].read(["key"])["key"].combine_chunks()
        titles, columns = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)]
        articles, last = 0, None
        for batch in self.by_key[f"outlines/{lang}"].batches(
            ["article", "key"], OUTLINES_PER_BATCH
        ):
            names = batch["article"]
            changes = pc.not_equal(names[1:], names[:-1]).to_numpy(zero_copy_only=False)
            numbers = articles - 1 + np.append(names[0] != last, changes).cumsum(dtype=np.int32)
            rows = pc.index_in(batch["key"], keys).fill_null(-1).to_numpy()
            titles.append(rows[rows >= 0])
            columns.append(numbers[rows >= 0])
            articles, last = int(numbers[-1]) + 1, names[-1]
        places = np.concatenate(titles), np.concatenate(columns)
        ones = np.ones(len(places[0]), np.float32)
        return sparse.csr_array((ones, places), shape=(len(keys), articles)).sign()

    def _rows(self, lang: str, keys: pa.ChunkedArray) -> Indices:
        return title_rows(self.by_key[f"titles/{lang}"], keys)


def first_pass_pairs(hubs: Sequence[str], pairs: Iterable[Pair]) -> list[Pair]:
    """The pairs themselves and their legs to the pivots, both ways round."""
    legs = {(a, b) for a, b in pairs if a != b}
    legs |= {(lang, pivot) for pair in pairs for lang in pair for pivot in pivots_of(hubs, *pair)}
    return sorted(legs | {(b, a) for a, b in legs})


def title_rows(titles: Table, keys: pa.ChunkedArray) -> Indices:
    known = titles.read(["key"])["key"].combine_chunks()
    return np.asarray(pc.index_in(keys, known).to_numpy(), np.int64)


def read_model(table: Table) -> Model:
    return Model.from_json(table.read()["json"][0].as_py())


def read_scores(table: Table, where: pc.Expression | None = None) -> Scores:
    return Scores(*(column.to_numpy() for column in table.read(SCORE_SCHEMA.names, where).columns))


def _floats(column: pa.ChunkedArray) -> Floats:
    return np.asarray(column.to_numpy(), np.float32)


def _float_columns(rows: pa.Table) -> dict[str, Floats]:
    return {name: _floats(rows[name]) for name in rows.column_names}
