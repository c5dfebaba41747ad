"""The stages that count titles, alone and in pairs, and give them vectors."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import pyarrow as pa

from wikiweave.engine.local import Engine
from wikiweave.engine.parts import ROWS_PER_BATCH, Stage, TableJob
from wikiweave.engine.sql import Query, SqlStage, plan_query
from wikiweave.errors import first_few
from wikiweave.progress import log
from wikiweave.sections.ranking.lexicon import encoder_text
from wikiweave.vectors.arrays import to_column
from wikiweave.vectors.encoders import Encoder
from wikiweave.workspace.folder import WorkspaceUpdate
from wikiweave.workspace.pairs import Pair, languages_of, pair_name, unordered
from wikiweave.workspace.table import Table, Tally

# Each stage of one language, in order, with the tables that its query reads.
STAGES = {
    "outlines": ("sections",),
    "headings": ("outlines",),
    "titles": ("headings",),
    "title_links": ("links", "sections", "outlines"),
    "title_uses": ("outlines", "title_links"),
    "exemplars": ("sections", "outlines"),
}
BELOW_FLOOR = "below the frequency floor"
VECTOR_SCHEMA = pa.schema({"vector": pa.binary()})


def count_titles(
    ws: WorkspaceUpdate, engine: Engine, pairs: Sequence[Pair], max_titles: int
) -> None:
    stages: list[SqlStage] = []
    for lang in languages_of(pairs):
        for name, reads in STAGES.items():
            query = Query(f"sections/sql/{name}.sql", {v: ws.table(v, lang) for v in reads})
            if name == "titles":
                query = replace(query, params={"max_titles": max_titles}, drops=BELOW_FLOOR)
            stages.append(plan_query(ws, lang, query))
    for a, b in unordered(pairs):
        views = {
            f"{name}_{side}": ws.table(name, lang)
            for name in ("title_uses", "titles", "title_links")
            for side, lang in (("a", a), ("b", b))
        }
        query = Query("sections/sql/cooccurrence.sql", views)
        stages.append(plan_query(ws, pair_name(a, b), query))
    engine.run_queries("Counting titles", stages)
    rare = {lang: ws.table("titles", lang).manifest.dropped for lang in languages_of(pairs)}
    if counts := [f"{lang} {n:,}" for lang, dropped in rare.items() for n in dropped.values()]:
        log.info(
            "Titles below their wiki's frequency floor are ranked only when looked up: %s. "
            "A higher --max-titles lowers the floor.",
            first_few(counts),
        )


def encode_titles(
    ws: WorkspaceUpdate, engine: Engine, encoder: Encoder, languages: Sequence[str]
) -> None:
    """Write `title_vectors`, whose rows are in the order of `titles`."""
    params = {"encoder": encoder.name, "identity": encoder.identity}
    jobs = []
    for lang in languages:
        titles = ws.table("titles", lang)
        jobs.append(TableJob(lang, (titles, encoder), [titles], params, 1 + titles.manifest.rows))
    stage = Stage("title_vectors", "Storing title vectors", _vectors, VECTOR_SCHEMA, jobs)
    if engine.is_local:
        # One copy of the model, on all cores, fills the cache that the workers then read.
        unwritten = (
            job.shard[0]
            for job in jobs
            if not ws.plan(stage.name, job.shard_name, stage.recipe(job)).is_complete()
        )
        encoder.prepare([text for titles in unwritten for text in _texts(titles)])
        encoder.release()
    engine.run_stage(ws, stage)


def _texts(titles: Table) -> list[str]:
    return list(map(encoder_text, titles.read(["title"])["title"].to_pylist()))


def _vectors(shard: tuple[Table, Encoder], tally: Tally) -> Iterator[pa.RecordBatch]:
    texts, encoder = _texts(shard[0]), shard[1]
    for start in range(0, len(texts), ROWS_PER_BATCH):
        vectors = encoder.encode(texts[start : start + ROWS_PER_BATCH])
        yield pa.record_batch([to_column(vectors)], schema=VECTOR_SCHEMA)
