"""The corpus as Arrow tables, for pandas, Polars or `datasets`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, get_args

import pyarrow as pa

from wikiweave.errors import InputError
from wikiweave.workspace.folder import open_workspace

CorpusTable = Literal["articles", "sections", "links", "concepts"]


def read_table(
    workspace: str | Path, name: CorpusTable, lang: str, *, columns: Sequence[str] | None = None
) -> pa.Table:
    if name not in get_args(CorpusTable):
        raise InputError(f"No table {name!r}. Choose from {', '.join(get_args(CorpusTable))}.")
    ws = open_workspace(workspace)
    return ws.table(name, ws.language(lang)).read(columns)
