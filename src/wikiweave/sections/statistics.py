"""The stages that count titles, alone and in pairs, and give them vectors."""

from collections.abc import Sequence

import pyarrow as pa

from wikiweave.engine.local import Engine
from wikiweave.engine.sql import Query, SqlStage, plan_query
from wikiweave.vectors.encoders import Encoder
from wikiweave.workspace.folder import WorkspaceUpdate
from wikiweave.workspace.recipe import Recipe
from wikiweave.workspace.table import new_tally

# Each stage of one language, in order, with the tables that its query reads.
STAGES = {
    "outlines": ("sections",),
    "titles": ("outlines",),
    "title_links": ("links", "sections", "outlines"),
}
TITLES_PER_BATCH = 8192


def pair_name(first: str, second: str) -> str:
    return f"{first}.{second}"


def count_titles(ws: WorkspaceUpdate, engine: Engine, pairs: Sequence[tuple[str, str]]) -> None:
    stages: list[SqlStage] = []
    for lang in sorted({lang for pair in pairs for lang in pair}):
        for name, reads in STAGES.items():
            query = Query(f"sections/sql/{name}.sql", {v: ws.table(v, lang) for v in reads})
            stages.append(plan_query(ws, name, lang, query))
    for a, b in sorted({(min(pair), max(pair)) for pair in pairs}):
        views = {
            f"{name}_{side}": ws.table(name, lang)
            for name in ("outlines", "title_links")
            for side, lang in (("a", a), ("b", b))
        }
        query = Query("sections/sql/cooccurrence.sql", views)
        stages.append(plan_query(ws, "cooccurrence", pair_name(a, b), query))
    engine.run_queries("Counting titles", stages)


def encode_titles(ws: WorkspaceUpdate, encoder: Encoder, languages: Sequence[str]) -> None:
    """Write `title_vectors`, whose rows are in the order of `titles`."""
    params = {"encoder": encoder.name, "identity": encoder.identity}
    unwritten = []
    for lang in languages:
        titles = ws.table("titles", lang)
        recipe = Recipe.of(["sections/statistics.py", "vectors"], [titles], params)
        table = ws.plan("title_vectors", lang, recipe)
        if not table.is_complete():
            unwritten.append((table, recipe, titles.read(["title"])["title"].to_pylist()))
    encoder.prepare([title for _, _, titles in unwritten for title in titles])
    encoder.release()
    schema = pa.schema({"vector": pa.binary()})
    for table, recipe, texts in unwritten:
        starts = range(0, len(texts), TITLES_PER_BATCH)
        encoded = (encoder.encode(texts[start : start + TITLES_PER_BATCH]) for start in starts)
        batches = (
            pa.record_batch([[row.tobytes() for row in vectors.astype("<f2")]], schema=schema)
            for vectors in encoded
        )
        table.write_part(0, schema, batches, new_tally())
        table.finish(recipe)
