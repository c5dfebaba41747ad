"""The stages of `--preset paper`: what sections say and link to, by way of word vectors."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.engine.local import Engine
from wikiweave.engine.parts import Stage, TableJob
from wikiweave.engine.sql import Query, SqlStage, plan_query
from wikiweave.sections.alignment.counting import counted_table, pair_views
from wikiweave.sections.alignment.paper.features import MEASURES, STATISTICS
from wikiweave.sections.alignment.stored import VECTOR_SCHEMA, title_rows
from wikiweave.vectors.arrays import Vectors, from_column, to_column, unit_length
from wikiweave.vectors.groups import Floats, aggregates_within, decoded_pairs, pair_codes
from wikiweave.vectors.word_alignment import align_words, read_rotations
from wikiweave.vectors.word_vectors import WordVectors
from wikiweave.workspace.folder import WorkspaceUpdate
from wikiweave.workspace.pairs import Pair, languages_of, pair_name, unordered
from wikiweave.workspace.recipe import TableRecipe
from wikiweave.workspace.table import Table, Tally

# Each query of one wiki, in order, with the tables that it reads.
_QUERIES = {
    "title_links": ("links", "sections", "outlines"),
    "title_uses": ("outlines", "title_links"),
    "section_measures": ("outlines", "titles", "sections", "links"),
}
TABLES = (*_QUERIES, "title_statistics", "section_vectors", "similarities")
PAIRS_AT_A_TIME = 16
BYTES_PER_MEASURED_ROW = 100
_PAIR_COLUMNS = ("key_a", "key_b", "vector_a", "vector_b", "shared_links")
STATISTIC_SCHEMA = pa.schema(dict.fromkeys(STATISTICS, pa.float32()))
SECTION_SCHEMA = pa.schema({"concept": pa.string(), "key": pa.string(), "vector": pa.binary()})
SIMILARITY_SCHEMA = pa.schema(
    dict.fromkeys(("key_a", "key_b"), pa.string())
    | dict.fromkeys(("wikidata_cosine", "identical_cosine"), pa.float32())
    | {
        f"{name}_{how}": pa.float32()
        for name in ("content_cosine", "shared_links")
        for how in ("mean", "median", "sum")
    }
)


@dataclass(frozen=True)
class _Wiki:
    titles: Table
    measures: Table
    words: Table

    @classmethod
    def of(cls, ws: WorkspaceUpdate, lang: str) -> "_Wiki":
        return cls(*(ws.table(n, lang) for n in ("titles", "section_measures", "word_vectors")))

    def title_vectors(self) -> Vectors:
        keys = self.titles.read(["key"])["key"].to_pylist()
        return WordVectors.read(self.words).mean_of_words(keys)


@dataclass(frozen=True)
class _WikiPair:
    a: _Wiki
    b: _Wiki
    rotations: Table
    sections: Table


def measure_sections(ws: WorkspaceUpdate, engine: Engine, pairs: Sequence[Pair]) -> None:
    languages = languages_of(pairs)
    largest = max(languages, key=lambda lang: ws.table("titles", lang).manifest.rows)
    align_words(ws, engine, [*pairs, *((lang, largest) for lang in languages if lang != largest)])
    stages = []
    for lang in languages:
        for name, reads in _QUERIES.items():
            views = {view: counted_table(ws, view, lang) for view in reads}
            query = Query(f"sections/alignment/paper/sql/{name}.sql", views)
            stages.append(plan_query(ws, lang, query))
    engine.run_queries("Measuring sections", stages)
    statistics, sections, titles = [], [], []
    for lang in languages:
        wiki = _Wiki.of(ws, lang)
        rows = wiki.measures.manifest.rows
        memory = BYTES_PER_MEASURED_ROW * rows
        statistics.append(TableJob(lang, wiki, [wiki.titles, wiki.measures], {}, 1 + rows, memory))
        sections.append(TableJob(lang, wiki, [wiki.measures, wiki.words], work=1 + rows))
        rotations = ws.find("word_alignments", pair_name(*sorted((lang, largest))))
        inputs = [wiki.titles, wiki.words, *filter(None, [rotations])]
        titles.append(TableJob(lang, (wiki, rotations), inputs, {"encoder": "fastText"}))
    engine.run_stage(
        ws,
        Stage(
            "title_statistics",
            "Averaging by title",
            _title_statistics,
            STATISTIC_SCHEMA,
            statistics,
        ),
    )
    engine.run_stage(
        ws,
        Stage(
            "section_vectors",
            "Computing section vectors",
            _section_vectors,
            SECTION_SCHEMA,
            sections,
        ),
    )
    engine.run_stage(
        ws, Stage("title_vectors", "Computing title vectors", _title_vectors, VECTOR_SCHEMA, titles)
    )


def compare_sections(ws: WorkspaceUpdate, engine: Engine, pairs: Sequence[Pair]) -> None:
    stage = Stage("similarities", "Comparing sections", _similarities, SIMILARITY_SCHEMA, [])
    planned = []
    for a, b in unordered(pairs):
        views = pair_views(ws, (a, b), "section_vectors", "title_uses", "title_links")
        query = Query("sections/alignment/paper/sql/section_pairs.sql", views)
        first, second, shard = _Wiki.of(ws, a), _Wiki.of(ws, b), pair_name(a, b)
        rotations = ws.table("word_alignments", shard)
        inputs = [*query.tables, rotations, first.titles, second.titles]
        table = ws.plan(stage.name, shard, TableRecipe.of(stage.name, inputs))
        if not table.is_complete():
            sections = Table(table.folder / "section_pairs")
            job = TableJob(shard, _WikiPair(first, second, rotations, sections), inputs)
            planned.append((SqlStage(sections, query), job))
    # The pairs of sections are far larger than any table, so only a few are on disk at once.
    for start in range(0, len(planned), PAIRS_AT_A_TIME):
        queries, jobs = zip(*planned[start : start + PAIRS_AT_A_TIME], strict=True)
        engine.run_queries("Matching sections", queries)
        engine.run_stage(ws, replace(stage, jobs=jobs))
        for scratch, _ in queries:
            shutil.rmtree(scratch.folder)


def _title_statistics(wiki: _Wiki, tally: Tally) -> Iterator[pa.RecordBatch]:
    groups = title_rows(wiki.titles, wiki.measures.read(["key"])["key"])
    titles = wiki.titles.manifest.rows
    found = {
        f"{name}_{how}": values
        for name in MEASURES
        for how, values in aggregates_within(
            groups, wiki.measures.read([name])[name].to_numpy(), titles
        ).items()
    }
    yield pa.record_batch([found[name] for name in STATISTIC_SCHEMA.names], schema=STATISTIC_SCHEMA)


def _section_vectors(wiki: _Wiki, tally: Tally) -> Iterator[pa.RecordBatch]:
    """The IDF-weighted mean of each section's words. The first pass only counts them."""
    words = WordVectors.read(wiki.words)
    sections_with = np.zeros(len(words.words))
    for batch in wiki.measures.batches(["text"]):
        sections_with += words.count_words(batch["text"].to_pylist()).sign().sum(axis=0)
    idf = np.log((1 + wiki.measures.manifest.rows) / np.maximum(sections_with, 1))
    weighted = words.vectors * idf[:, None].astype(np.float32)
    for batch in wiki.measures.batches(["concept", "key", "text"]):
        kept = batch.filter(pc.is_valid(batch["concept"]))
        tally["dropped"]["its article has no concept"] += len(batch) - len(kept)
        vectors = unit_length(words.count_words(kept["text"].to_pylist()) @ weighted)
        yield pa.record_batch(
            [kept["concept"], kept["key"], to_column(vectors)], schema=SECTION_SCHEMA
        )


def _title_vectors(shard: tuple[_Wiki, Table | None], tally: Tally) -> Iterator[pa.RecordBatch]:
    """Each title's vector, in the space of the largest language."""
    wiki, table = shard
    vectors = wiki.title_vectors()
    rotations = read_rotations(table, wiki.titles.shard) if table else {}
    if (rotation := next(iter(rotations.values()), None)) is not None:
        vectors = vectors @ rotation
    yield pa.record_batch([to_column(vectors)], schema=VECTOR_SCHEMA)


def _similarities(pair: _WikiPair, tally: Tally) -> Iterator[pa.RecordBatch]:
    rotations = read_rotations(pair.rotations, pair.a.titles.shard)
    best = next(iter(rotations.values()), None)
    keys = [wiki.titles.read(["key"])["key"].combine_chunks() for wiki in (pair.a, pair.b)]
    title_vectors = pair.a.title_vectors(), pair.b.title_vectors()
    for rows in _whole_title_pairs(pair.sections.batches(_PAIR_COLUMNS)):
        places = (
            pc.index_in(rows[f"key_{s}"], k).to_numpy() for s, k in zip("ab", keys, strict=True)
        )
        codes, groups = np.unique(pair_codes(*places), return_inverse=True)
        a, b = decoded_pairs(codes)
        found = {"key_a": keys[0].take(a), "key_b": keys[1].take(b)}
        for kind in ("wikidata", "identical"):
            titles = title_vectors[0][a], title_vectors[1][b]
            found[f"{kind}_cosine"] = _cosines(*titles, rotations.get(kind))
        contents = from_column(rows["vector_a"]), from_column(rows["vector_b"])
        measured = {
            "content_cosine": _cosines(*contents, best),
            "shared_links": rows["shared_links"].to_numpy(),
        }
        for name, values in measured.items():
            aggregates = aggregates_within(groups, values, len(codes))
            found |= {f"{name}_{how}": column for how, column in aggregates.items()}
        yield pa.record_batch(found, schema=SIMILARITY_SCHEMA)


def _whole_title_pairs(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.Table]:
    """Cut sorted rows so that no pair of titles is split, since a median needs all its rows."""
    held: list[pa.RecordBatch] = []
    for batch in filter(len, batches):
        is_last = pc.and_(*(pc.equal(batch[key], batch[key][-1]) for key in ("key_a", "key_b")))
        if cut := len(batch) - is_last.true_count:
            yield pa.Table.from_batches([*held, batch[:cut]])
            held = []
        held.append(batch[cut:])
    if held:
        yield pa.Table.from_batches(held)


def _cosines(first: Vectors, second: Vectors, rotation: Vectors | None) -> Floats:
    """NaN where a text has no known word, or the languages have no anchors."""
    if rotation is None:
        return np.full(len(first), np.nan, np.float32)
    cosines = (unit_length(first @ rotation) * second).sum(axis=1)
    return np.where(first.any(axis=1) & second.any(axis=1), cosines, np.float32(np.nan))
