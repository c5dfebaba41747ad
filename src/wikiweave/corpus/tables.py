"""The corpus as Arrow tables, for pandas, Polars or `datasets`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, get_args

import pyarrow as pa
import pyarrow.parquet as pq

from wikiweave.errors import InputError
from wikiweave.workspace.folder import open_workspace
from wikiweave.workspace.table import Table

CorpusTable = Literal["articles", "sections", "links", "concepts"]


def read_table(
    workspace: str | Path,
    name: CorpusTable,
    lang: str | Sequence[str] | None = None,
    *,
    columns: str | Sequence[str] | None = None,
) -> pa.Table:
    """Return a table of one wiki. For a list of wikis, or all, it starts with a `lang` column."""
    if name not in get_args(CorpusTable):
        raise InputError(
            f"Unknown table {name!r}. Choose from {', '.join(get_args(CorpusTable))}, "
            "or call read_alignments or read_labels."
        )
    ws, columns = open_workspace(workspace), [columns] if isinstance(columns, str) else columns
    if isinstance(lang, str):
        return _read(ws.table(name, ws.language(lang)), columns)
    tables = []
    for code in ws.chosen_languages(lang):
        rows = _read(ws.table(name, code), columns and [c for c in columns if c != "lang"])
        if "lang" not in rows.column_names:
            rows = rows.add_column(0, "lang", pa.repeat(code, len(rows)))
        tables.append(rows)
    # Spark and DuckDB differ in which columns they mark as never null.
    return pa.concat_tables(tables, promote_options="default")


def _read(table: Table, columns: Sequence[str] | None) -> pa.Table:
    known = pq.read_schema(table.verified_parts()[0]).names
    if unknown := [column for column in columns or () if column not in known]:
        raise InputError(
            f"{table.name} has no column {unknown[0]!r}. Choose from {', '.join(known)}."
        )
    return table.read(columns)
