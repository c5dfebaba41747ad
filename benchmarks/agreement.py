"""Whether two workspaces hold the same tables."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa

from wikiweave.workspace.folder import open_workspace
from wikiweave.workspace.table import Table

UNORDERED = {"summary", "title_links", "title_uses"}
# A sum of floats depends on its order.
TOLERANCE = 1e-5


def differences(first: Path, second: Path) -> list[str]:
    """Each table that differs, and in what."""
    ours, theirs = ({t.id: t for t in open_workspace(root).tables()} for root in (first, second))
    found = [f"{table_id}: is not in both" for table_id in ours.keys() ^ theirs.keys()]
    for table_id in sorted(ours.keys() & theirs.keys()):
        causes = _table_differences(ours[table_id], theirs[table_id])
        found += [f"{ours[table_id].key}: {cause}" for cause in causes]
    return found


def _table_differences(first: Table, second: Table) -> Iterator[str]:
    a, b = first.read(), second.read()
    if first.manifest.counts != second.manifest.counts:
        yield "the manifest's counts"
    if (len(a), a.column_names, a.schema.types) != (len(b), b.column_names, b.schema.types):
        yield f"{len(a)} rows of {a.schema.types} against {len(b)} of {b.schema.types}"
        return
    if first.name in UNORDERED:
        a, b = (rows.sort_by([(name, "ascending") for name in a.column_names]) for rows in (a, b))
    for name in a.column_names:
        if pa.types.is_floating(a[name].type):
            values = a[name].to_numpy(), b[name].to_numpy()
            is_same = np.allclose(*values, atol=TOLERANCE, equal_nan=True)
        else:
            is_same = a[name].equals(b[name])
        if not is_same:
            yield name
