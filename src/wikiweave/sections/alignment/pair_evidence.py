"""The stages that compare two wikis: dictionaries, matched sections, and trust in the encoder.

Each table serves both directions. Its wikis are `a` and `b`, in alphabetical order.
"""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from heapq import nsmallest

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from wikiweave.engine.parts import Stage, TableJob
from wikiweave.sections.alignment.counting import pair_views
from wikiweave.sections.evidence.contents import CONTENT_SCHEMA
from wikiweave.sections.evidence.dictionaries import (
    DICTIONARY_SCHEMA,
    dictionary_from_names,
    dictionary_from_sections,
    dictionary_of,
    dictionary_rows,
)
from wikiweave.sections.evidence.names import (
    NAME_PAIR_SCHEMA,
    NAME_SCHEMA,
    joined_names,
    title_name_pairs,
)
from wikiweave.sections.evidence.section_matches import SharedSections, match_sections
from wikiweave.sections.evidence.terms import term_matrix, title_terms
from wikiweave.sections.evidence.trust import encoder_trust
from wikiweave.vectors.encoders import Encoder
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.pairs import Pair, pair_name, unordered
from wikiweave.workspace.table import Table, Tally

# Beyond these, a random sample of the shared articles is matched. Co-occurrence counts them all.
MAX_ARTICLES = 10_000
MAX_SECTION_PAIRS = 3_000_000
MAX_NAMES = 400_000
MIN_KEPT_PROBABILITY = 0.02
MIN_TEACHING_PROBABILITY = 0.3
MAX_TITLES_FOR_WORDS = 5_000
MATCHED_PROBES = 32
MIN_PROBE_MATCHES = 2.5
BYTES_PER_MATCHED_SECTION = 6_000
MATCH_SCHEMA = pa.schema(
    {"concept": pa.string(), "probability": pa.float32()}
    | {f"section_{side}": pa.int32() for side in "ab"}
    | {f"key_{side}": pa.string() for side in "ab"}
    | {f"uses_{side}": pa.int32() for side in "ab"}
)
TRUST_SCHEMA = pa.schema({"trust": pa.float32(), "probes": pa.int32()})
PAIR_TABLES = (
    "name_pairs",
    "name_dictionary",
    "section_matches",
    "text_dictionary",
    "encoder_trust",
)

Views = Mapping[str, Table]


def pair_stages(ws: Workspace, pairs: Sequence[Pair]) -> Iterator[Stage[Views]]:
    """Each is described only once those before it have run."""

    def jobs(of_wikis: Sequence[str], *of_pair: str) -> list[TableJob[Views]]:
        found: list[TableJob[Views]] = []
        for pair in unordered(pairs):
            views = pair_views(ws, pair, *of_wikis)
            rows = min(table.manifest.rows for table in views.values())
            memory = BYTES_PER_MATCHED_SECTION * min(rows, 10 * MAX_ARTICLES)
            views |= {name: ws.table(name, pair_name(*pair)) for name in of_pair}
            found.append(TableJob(pair_name(*pair), views, [*views.values()], {}, 1 + rows, memory))
        return found

    read = jobs(["concept_names", "titles"])
    yield Stage("name_pairs", "Looking titles up", _name_pairs, NAME_PAIR_SCHEMA, read)
    read = jobs(["concept_names"])
    yield Stage("name_dictionary", "Learning from names", _from_names, DICTIONARY_SCHEMA, read)
    read = jobs(["section_contents"], "name_dictionary")
    yield Stage("section_matches", "Matching sections", _matches, MATCH_SCHEMA, read)
    read = jobs(["section_contents", "titles"], "section_matches")
    yield Stage("text_dictionary", "Learning from sections", _from_texts, DICTIONARY_SCHEMA, read)


def trust_stage(
    ws: Workspace, pairs: Sequence[Pair], encoder: Encoder
) -> Stage[tuple[Sequence[Table], Encoder]]:
    params, jobs = {"encoder": encoder.name, "identity": encoder.identity}, []
    for name in (pair_name(*pair) for pair in unordered(pairs)):
        inputs = [ws.table("name_pairs", name), ws.table("section_matches", name)]
        jobs.append(
            TableJob[tuple[Sequence[Table], Encoder]](name, (inputs, encoder), inputs, params)
        )
    return Stage("encoder_trust", "Testing the encoder", _trust, TRUST_SCHEMA, jobs)


def probes_of(name_pairs: Table, matches: Table) -> list[tuple[str, str]]:
    """Translations that are known without an encoder: names of concepts, and matched titles."""
    titles = matches.read().group_by(["key_a", "key_b"], use_threads=False)
    counted = titles.aggregate([("probability", "sum"), ("uses_a", "max"), ("uses_b", "max")])
    matched = [
        (a, b)
        for a, b, count, *uses in zip(*counted.to_pydict().values(), strict=True)
        if count >= max(MIN_PROBE_MATCHES, sum(uses) / 5) and not set(a.split()) & set(b.split())
    ]
    names = name_pairs.read(["key_a", "key_b"], pc.field("is_probe")).to_pydict().values()
    probes = dict([*sorted(matched)[:MATCHED_PROBES], *zip(*names, strict=True)])
    return [(a, b) for b, a in {b: a for a, b in probes.items()}.items()]


def _trust(shard: tuple[Sequence[Table], Encoder], tally: Tally) -> Iterator[pa.RecordBatch]:
    probes = probes_of(*shard[0])
    yield pa.record_batch([[encoder_trust(probes, shard[1])], [len(probes)]], schema=TRUST_SCHEMA)


def _name_pairs(views: Views, tally: Tally) -> Iterator[pa.RecordBatch]:
    keys = [views[f"titles_{side}"].read(["key"])["key"].combine_chunks() for side in "ab"]
    yield from title_name_pairs(_shared_names(views, keys), *keys).to_batches()


def _from_names(views: Views, tally: Tally) -> Iterator[pa.RecordBatch]:
    names = _shared_names(views).filter(pc.field("key_a") != pc.field("key_b"))
    yield dictionary_rows(dictionary_from_names(*(term_matrix(names[f"terms_{s}"]) for s in "ab")))


def _shared_names(views: Views, keys: Sequence[pa.Array] = ()) -> pa.Table:
    """Of large wikis: those of the concepts that a key names, and a sample of the others."""
    tables = [views[f"concept_names_{side}"] for side in "ab"]
    smaller = min(tables, key=lambda table: table.manifest.rows)
    step, wanted = 1 + smaller.manifest.rows // MAX_NAMES, [pa.array([], pa.string())]
    for batch in smaller.batches(["concept", "terms"]):
        # A name of one word is the surest translation, so three times as many are drawn.
        is_one_word = np.asarray(pc.list_value_length(batch["terms"])) == 1
        is_drawn = np.arange(len(batch)) % step < np.where(is_one_word, 3, 1)
        wanted.append(batch["concept"].filter(is_drawn))
    for table, own in zip(tables, keys, strict=False) if step > 1 else ():
        wanted += table.read(["concept"], pc.field("key").isin(own))["concept"].chunks
    is_wanted = pc.field("concept").isin(pa.concat_arrays(wanted).unique())
    return joined_names(*(table.read(NAME_SCHEMA.names, is_wanted) for table in tables))


def _matches(views: Views, tally: Tally) -> Iterator[pa.RecordBatch]:
    concepts = _sampled_concepts(views, tally)
    a, b = sides = [_shared_sections(views[f"section_contents_{s}"], concepts) for s in "ab"]
    dictionary = dictionary_of(views["name_dictionary"].read())
    *cells, probability = match_sections(a, b, len(concepts), dictionary)
    kept = probability >= MIN_KEPT_PROBABILITY
    columns = {
        "concept": concepts.take(a.article[cells[0][kept]]),
        "probability": probability[kept],
    }
    for name, side, rows in zip("ab", sides, cells, strict=True):
        columns |= {f"{c}_{name}": side.contents[c].take(rows[kept]) for c in ("section", "key")}
        columns[f"uses_{name}"] = side.uses[rows[kept]].astype(np.int32)
    yield from pa.table(columns, schema=MATCH_SCHEMA).to_batches()


def _sampled_concepts(views: Views, tally: Tally) -> pa.Array:
    """Those whose articles have sections in both wikis, within the limits."""
    tables = sorted((views[f"section_contents_{s}"] for s in "ab"), key=lambda t: t.manifest.rows)
    shared = _concepts_of(tables[0])
    shared = _concepts_of(tables[1], shared).to_pylist()
    drawn = nsmallest(MAX_ARTICLES, shared, key=lambda name: (zlib.crc32(name.encode()), name))
    concepts = pa.array(drawn, pa.string())
    pairs = np.ones(len(concepts), np.int64)
    for table in tables:
        own = table.read(["concept"], pc.field("concept").isin(concepts))
        pairs *= np.bincount(pc.index_in(own["concept"], concepts), minlength=len(concepts))
    kept = concepts.filter(pairs.cumsum() <= MAX_SECTION_PAIRS)
    tally["articles"].update({"shared": len(shared), "matched": len(kept)})
    return kept


def _concepts_of(contents: Table, among: pa.Array | None = None) -> pa.Array:
    batches = (batch["concept"].unique() for batch in contents.batches(["concept"], 1 << 20))
    concepts = pa.chunked_array(batches, pa.string()).unique().drop_null()
    return concepts if among is None else concepts.filter(pc.is_in(concepts, among))


def _shared_sections(contents: Table, concepts: pa.Array) -> SharedSections:
    rows = contents.read(CONTENT_SCHEMA.names, pc.field("concept").isin(concepts))
    article = np.asarray(pc.index_in(rows["concept"], concepts), np.int64)
    order = np.argsort(article, kind="stable")
    return SharedSections(article[order], rows.take(order))


def _from_texts(views: Views, tally: Tally) -> Iterator[pa.RecordBatch]:
    matches = views["section_matches"].read(
        where=pc.field("probability") >= MIN_TEACHING_PROBABILITY
    )
    a, b = (_title_words_in(views, side, matches) for side in "ab")
    yield dictionary_rows(dictionary_from_sections(a, b, np.asarray(matches["probability"])))


def _title_words_in(views: Views, side: str, matches: pa.Table) -> sparse.csr_array:
    """A row for each match, with those of its section's words that titles use."""
    concepts = matches["concept"].unique()
    read = views[f"section_contents_{side}"].read
    rows = read(["concept", "section", "words"], pc.field("concept").isin(concepts))

    def names(table: pa.Table, section: str) -> pa.ChunkedArray:
        return pc.binary_join_element_wise(table["concept"], table[section].cast(pa.string()), "#")

    found = pc.index_in(names(matches, f"section_{side}"), names(rows, "section").combine_chunks())
    words = term_matrix(rows["words"].take(found))
    keys = views[f"titles_{side}"].read(["key"])["key"][:MAX_TITLES_FOR_WORDS].combine_chunks()
    words.data *= np.isin(words.indices, title_terms(keys).indices, kind="table")
    words.eliminate_zeros()
    return words
