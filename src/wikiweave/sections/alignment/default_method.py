"""The default method: an encoder's nearest titles, co-occurrence, and pivots in other wikis."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

import pyarrow as pa

from wikiweave.engine.local import Engine
from wikiweave.engine.parts import ROWS_PER_BATCH, Stage, TableJob
from wikiweave.sections.alignment.counting import Scope, count_titles
from wikiweave.sections.alignment.pair_evidence import (
    PAIR_TABLES,
    pair_stages,
    probes_of,
    trust_stage,
)
from wikiweave.sections.alignment.stored import VECTOR_SCHEMA, StoredWikis, common_evidence
from wikiweave.sections.alignment.wiki_evidence import WIKI_TABLES, wiki_stages
from wikiweave.sections.ranking.feature_rows import Features
from wikiweave.sections.ranking.features import TRANSLATIONS
from wikiweave.sections.ranking.lexicon import encoder_text
from wikiweave.sections.ranking.nearest import COLUMNS
from wikiweave.sections.ranking.synonyms import SYNONYMS
from wikiweave.sections.ranking.wikis import PIVOTS, pivots_of
from wikiweave.sections.roles import find_roles
from wikiweave.sections.roles.wording import prototype_texts
from wikiweave.sections.settings import LOCAL, AlignSettings, model_file_name
from wikiweave.vectors.arrays import to_column
from wikiweave.vectors.encoders import Encoder
from wikiweave.vectors.search import note_exact_search
from wikiweave.workspace.folder import Workspace, WorkspaceUpdate
from wikiweave.workspace.pairs import Pair, languages_of, pair_name
from wikiweave.workspace.table import Table, Tally

NEAREST_SCHEMA = pa.schema(
    dict.fromkeys(("source", "target"), pa.int64()) | dict.fromkeys(COLUMNS, pa.float32())
)


class DefaultMethod:
    features = Features(TRANSLATIONS, SYNONYMS)
    default_inference = LOCAL
    extras: Sequence[str] = ()
    own_tables: Sequence[str] = (*WIKI_TABLES, *PAIR_TABLES, "nearest")

    def encoder(self, settings: AlignSettings) -> Encoder:
        return Encoder(settings.encoder)

    def bundled_ranker(self, settings: AlignSettings) -> Path:
        return Path(__file__).with_name("rankers") / model_file_name(self.encoder(settings).name)

    def gather_evidence(
        self, ws: WorkspaceUpdate, engine: Engine, settings: AlignSettings, pairs: Sequence[Pair]
    ) -> list[str]:
        by_size = sorted(ws.languages, key=lambda lang: -ws.table("sections", lang).manifest.rows)
        # Two more than a pair needs, since its own languages cannot be its pivots.
        hubs, encoder = by_size[: PIVOTS + 2], self.encoder(settings)
        needed = _with_pivot_pairs(hubs, pairs)
        count_titles(ws, engine, needed, settings.max_titles, Scope(deepest_level=3, partners=12))
        for of_wikis in wiki_stages(ws, languages_of(needed)):
            engine.run_stage(ws, of_wikis)
        for of_pairs in pair_stages(ws, needed):
            engine.run_stage(ws, of_pairs)
        vectors = _title_vectors(ws, encoder, languages_of(needed))
        trust = trust_stage(ws, needed, encoder)
        if engine.is_local:
            # One copy of the model, on all cores, fills the cache that the workers then read.
            titles = (_texts(job.inputs[0]) for job in vectors.unwritten(ws).values())
            probes = (chain(*probes_of(*job.inputs)) for job in trust.unwritten(ws).values())
            prototypes = prototype_texts() if vectors.unwritten(ws) else []
            encoder.prepare([*chain(*titles), *chain(*probes), *prototypes])
            encoder.release()
        engine.run_stage(ws, vectors)
        engine.run_stage(ws, trust)
        find_roles(ws, engine, encoder, languages_of(needed))
        note_exact_search(max(job.inputs[0].manifest.rows for job in vectors.jobs))
        engine.run_stage(ws, _nearest_titles(ws, needed))
        return hubs

    def evidence(self, hubs: Sequence[str], pairs: Sequence[Pair]) -> Mapping[str, Sequence[str]]:
        needed = _with_pivot_pairs(hubs, pairs)
        nearest = [pair_name(*pair) for pair in needed]
        # An unseen title is first compared with the pivots' titles too.
        return {**_first_pass_evidence([*pairs, *needed]), "nearest": nearest}


def _first_pass_evidence(pairs: Sequence[Pair]) -> dict[str, Sequence[str]]:
    common = common_evidence(languages_of(pairs), pairs)
    of_wikis = dict.fromkeys(("title_profiles", "roles"), common["titles"])
    return common | of_wikis | dict.fromkeys(PAIR_TABLES, common["cooccurrence"])


def _with_pivot_pairs(hubs: Sequence[str], pairs: Iterable[Pair]) -> list[Pair]:
    """The pairs, and each of their languages with each of their pivots, both ways round."""
    needed = {(a, b) for a, b in pairs if a != b}
    needed |= {(lang, hub) for pair in pairs for lang in pair for hub in pivots_of(hubs, *pair)}
    return sorted(needed | {(b, a) for a, b in needed})


def _title_vectors(
    ws: Workspace, encoder: Encoder, languages: Sequence[str]
) -> Stage[tuple[Table, Encoder]]:
    """A vector for each row of `titles`."""
    params = {"encoder": encoder.name, "identity": encoder.identity}
    tables = (ws.table("titles", lang) for lang in languages)
    jobs = [TableJob(t.shard, (t, encoder), [t], params, 1 + t.manifest.rows) for t in tables]
    return Stage("title_vectors", "Storing title vectors", _vector_batches, VECTOR_SCHEMA, jobs)


def _texts(titles: Table) -> list[str]:
    return list(map(encoder_text, titles.read(["title"])["title"].to_pylist()))


def _vector_batches(shard: tuple[Table, Encoder], tally: Tally) -> Iterator[pa.RecordBatch]:
    texts, encoder = _texts(shard[0]), shard[1]
    for start in range(0, len(texts), ROWS_PER_BATCH):
        vectors = encoder.encode(texts[start : start + ROWS_PER_BATCH])
        yield pa.record_batch([to_column(vectors)], schema=VECTOR_SCHEMA)


def _nearest_titles(ws: Workspace, pairs: Sequence[Pair]) -> Stage[tuple[StoredWikis, Pair]]:
    jobs = []
    for pair in pairs:
        stored = StoredWikis.of(ws, _first_pass_evidence([pair]))
        jobs.append(stored.job(pair, (stored, pair)))
    return Stage("nearest", "Finding candidates", _nearest_batches, NEAREST_SCHEMA, jobs)


def _nearest_batches(shard: tuple[StoredWikis, Pair], tally: Tally) -> Iterator[pa.RecordBatch]:
    for found in shard[0].load().find_nearest(*shard[1]):
        columns = {"source": found.source, "target": found.target, **found.columns}
        yield pa.record_batch(columns, schema=NEAREST_SCHEMA)
