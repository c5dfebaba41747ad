"""A workspace's tables, read as the wikis that ranking works on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from wikiweave.engine.parts import Shard, TableJob
from wikiweave.errors import InputError
from wikiweave.sections.alignment.counting import counted_table
from wikiweave.sections.alignment.stored_clues import read_clues
from wikiweave.sections.alignment.stored_lexicon import float_columns, read_lexicon
from wikiweave.sections.evidence.profiles import profile_matrices
from wikiweave.sections.ranking.cooccurrence import Cooccurrence
from wikiweave.sections.ranking.nearest import Nearest, Profiles, affinity
from wikiweave.sections.ranking.scores import Scores
from wikiweave.sections.ranking.wikis import Wikis
from wikiweave.sections.settings import align_command
from wikiweave.vectors.arrays import Indices
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.pairs import Pair, pair_name, unordered
from wikiweave.workspace.table import Table

LEXICONS_IN_MEMORY = 8
AFFINITIES_IN_MEMORY = 48
OUTLINES_PER_BATCH = 1 << 18
# At a job's peak, with vectors of LaBSE's size.
BYTES_PER_ROW = {"titles": 13_000, "cooccurrence": 150, "similarities": 150, "outlines": 40}
VECTOR_SCHEMA = pa.schema({"vector": pa.binary()})
SCORE_SCHEMA = pa.schema({"source": pa.int64(), "target": pa.int64(), "probability": pa.float32()})


@dataclass(frozen=True)
class StoredWikis:
    """Small enough to send to a worker, which then reads what it needs."""

    by_key: Mapping[str, Table]
    hubs: Sequence[str]

    @classmethod
    def of(
        cls,
        ws: Workspace,
        shards: Mapping[str, Sequence[str]],
        hubs: Sequence[str] = (),
    ) -> "StoredWikis":
        tables = {f"{n}/{s}": counted_table(ws, n, s) for n in shards for s in shards[n]}
        return cls(tables, hubs)

    @classmethod
    def of_titles(cls, ws: Workspace, languages: Sequence[str]) -> "StoredWikis":
        """Enough for their lexicons, with no evidence."""
        return cls.of(ws, dict.fromkeys(("titles", "title_vectors"), languages))

    @property
    def tables(self) -> list[Table]:
        return list(self.by_key.values())

    def job(self, pair: Pair, shard: Shard, *more_inputs: Table) -> TableJob[Shard]:
        """A job that ranks this pair from these tables. A pivot's add little to its memory."""
        own = (table for table in self.tables if set(table.shard.split(".")) <= set(pair))
        memory = sum(table.manifest.rows * BYTES_PER_ROW.get(table.name, 0) for table in own)
        work = 1 + self.by_key[f"titles/{pair[0]}"].manifest.rows
        return TableJob(pair_name(*pair), shard, [*more_inputs, *self.tables], {}, work, memory)

    def load(self) -> Wikis:
        return Wikis(
            sizes={t.shard: t.manifest.rows for t in self.tables if t.name == "titles"},
            hubs=self.hubs,
            lexicon=lru_cache(LEXICONS_IN_MEMORY)(partial(read_lexicon, self.by_key, self.hubs)),
            cooccurrence=self._cooccurrence,
            nearest=self._nearest,
            affinity=self._affinity,
            outlines=self._outlines,
            clues=lru_cache(2)(partial(read_clues, self.by_key)),
            profiles=self._profiles,
        )

    def _profiles(self, lang: str) -> Profiles:
        return profile_matrices(self.by_key[f"title_profiles/{lang}"].read())

    def _cooccurrence(self, source: str, target: str) -> Cooccurrence:
        shard = pair_name(*sorted((source, target)))
        own, other = "ab" if source < target else "ba"
        rows = self.by_key[f"cooccurrence/{shard}"].read()
        if similarities := self.by_key.get(f"similarities/{shard}"):
            rows = rows.join(similarities.read(), ["key_a", "key_b"])
        columns = float_columns(rows.drop_columns(["key_a", "key_b"]))
        columns["source_articles"] = columns.pop(f"articles_{own}")
        columns["target_articles"] = columns.pop(f"articles_{other}")
        keys = rows[f"key_{own}"], rows[f"key_{other}"]
        return Cooccurrence.of(self._rows(source, keys[0]), self._rows(target, keys[1]), columns)

    def _nearest(self, source: str, target: str) -> Nearest:
        rows = self.by_key[f"nearest/{pair_name(source, target)}"].read()
        columns = {name: rows[name].to_numpy() for name in rows.column_names}
        return Nearest(columns.pop("source"), columns.pop("target"), columns)

    def _affinity(self, source: str, target: str) -> sparse.csr_array:
        rows, columns = (self.by_key[f"titles/{lang}"].manifest.rows for lang in (source, target))
        return _read_affinity(self.by_key[f"nearest/{pair_name(source, target)}"], (rows, columns))

    def _outlines(self, lang: str) -> sparse.csr_array:
        """A row per title and a column per article, whose rows are together in the table."""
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


@lru_cache(AFFINITIES_IN_MEMORY)
def _read_affinity(nearest: Table, shape: tuple[int, int]) -> sparse.csr_array:
    """Kept, since the same pivots serve many pairs."""
    source, target, score = map(np.asarray, nearest.read(["source", "target", "score"]).columns)
    return affinity(source, target, score, shape)


def common_evidence(languages: Sequence[str], pairs: Sequence[Pair]) -> dict[str, Sequence[str]]:
    """By the name of a table, the shards that any method reads to rank these pairs."""
    return {
        "titles": languages,
        "title_vectors": languages,
        "outlines": [a for a, b in pairs if a == b],
        "cooccurrence": [pair_name(a, b) for a, b in unordered(pairs) if a != b],
    }


def not_aligned(ws: Workspace, cause: str) -> InputError:
    if len(ws.languages) == 1:
        return InputError(
            f"{ws.root}: holds only {ws.languages[0]}. Add a larger wiki that covers its subjects, "
            f"as in `wikiweave run --wikis CODE -w {ws.root}`."
        )
    return InputError(f"{ws.root}: {cause}. Run `{align_command(ws)}`.", code="not_aligned")


def title_rows(titles: Table, keys: pa.ChunkedArray) -> Indices:
    known = titles.read(["key"])["key"].combine_chunks()
    return np.asarray(pc.index_in(keys, known).to_numpy(), np.int64)


def read_scores(table: Table, where: pc.Expression | None = None) -> Scores:
    return Scores(*(column.to_numpy() for column in table.read(SCORE_SCHEMA.names, where).columns))
