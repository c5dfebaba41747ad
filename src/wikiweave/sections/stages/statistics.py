"""The stages that count titles, alone and in pairs, and give them vectors."""

from collections.abc import Sequence

import pyarrow as pa

from wikiweave.engine.local import ROWS_PER_BATCH, Engine
from wikiweave.engine.sql import Query, SqlStage, plan_query
from wikiweave.sections.ranking.lexicon import encoder_text
from wikiweave.vectors.arrays import to_column
from wikiweave.vectors.encoders import Encoder
from wikiweave.workspace.folder import WorkspaceUpdate
from wikiweave.workspace.pairs import Pair, languages_of, pair_name, unordered
from wikiweave.workspace.recipe import Recipe
from wikiweave.workspace.table import new_tally

# Each stage of one language, in order, with the tables that its query reads.
STAGES = {
    "outlines": ("sections",),
    "titles": ("outlines",),
    "title_links": ("links", "sections", "outlines"),
    "exemplars": ("sections", "outlines"),
}
ENCODING_CODE = (
    *("sections/stages/statistics.py", "sections/ranking/lexicon.py"),
    *("vectors/encoders.py", "vectors/spelling.py"),
)
VECTOR_SCHEMA = pa.schema({"vector": pa.binary()})


def count_titles(ws: WorkspaceUpdate, engine: Engine, pairs: Sequence[Pair]) -> None:
    stages: list[SqlStage] = []
    for lang in languages_of(pairs):
        for name, reads in STAGES.items():
            query = Query(f"sections/sql/{name}.sql", {v: ws.table(v, lang) for v in reads})
            stages.append(plan_query(ws, name, lang, query))
    for a, b in unordered(pairs):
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
        recipe = Recipe.of(ENCODING_CODE, [titles], params)
        table = ws.plan("title_vectors", lang, recipe)
        if not table.is_complete():
            texts = list(map(encoder_text, titles.read(["title"])["title"].to_pylist()))
            unwritten.append((table, recipe, texts))
    encoder.prepare([text for _, _, texts in unwritten for text in texts])
    encoder.release()
    for table, recipe, texts in unwritten:
        starts = range(0, len(texts), ROWS_PER_BATCH)
        encoded = (encoder.encode(texts[start : start + ROWS_PER_BATCH]) for start in starts)
        batches = (pa.record_batch([to_column(v)], schema=VECTOR_SCHEMA) for v in encoded)
        table.write_part(0, VECTOR_SCHEMA, batches, new_tally())
        table.finish(recipe)
