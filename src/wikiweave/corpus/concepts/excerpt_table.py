"""The concept table that an excerpt's record holds."""

from collections import Counter
from dataclasses import asdict

import pyarrow as pa

from wikiweave.corpus.concepts.rows import SCHEMAS
from wikiweave.corpus.excerpts import ExcerptRecord
from wikiweave.workspace.folder import WorkspaceUpdate
from wikiweave.workspace.recipe import TableRecipe
from wikiweave.workspace.table import new_tally


def add_record(ws: WorkspaceUpdate, record: ExcerptRecord) -> None:
    params = {"record": record.path.name, "state": record.state, "excerpt": asdict(record.excerpt)}
    recipe = TableRecipe.of("sitelinks", params=params)
    table = ws.plan("sitelinks", record.lang, recipe)
    if not table.is_complete():
        schema, tally = SCHEMAS["sitelinks"], new_tally()
        tally["languages"] = Counter(lang for _, lang, _ in record.concepts)
        columns = [[row[at] for row in record.concepts] for at in range(len(schema))]
        table.write_part(0, schema, [pa.record_batch(columns, schema=schema)], tally)
        table.finish(recipe)
