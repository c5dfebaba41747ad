"""The concepts that a model predicts."""

import pyarrow as pa

from wikiweave.engine.local import Engine
from wikiweave.engine.sql import Query
from wikiweave.errors import InputError
from wikiweave.links.data.paragraphs import Split
from wikiweave.workspace.folder import Workspace


def choose_vocabulary(
    ws: Workspace, split: Split, size: int, engine: Engine | None = None
) -> pa.Table:
    """Return `concept`, `title` and `links` for the most linked concepts over all languages."""
    views = {name: ws.tables(name) for name in ("links", "concepts")}
    query = Query("links/sql/vocabulary.sql", views, {**split.params, "size": size})
    vocabulary = (engine or Engine()).collect(query)
    if len(vocabulary) < 2:
        raise InputError(
            f"{ws.root}: its training articles link to fewer than two concepts, so there is "
            "nothing to learn. Build it with a concept table that covers the links' targets."
        )
    return vocabulary


def rows_by_concept(vocabulary: pa.Table) -> dict[str, int]:
    return {concept: row for row, concept in enumerate(vocabulary["concept"].to_pylist())}
