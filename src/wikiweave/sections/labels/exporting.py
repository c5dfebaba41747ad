"""Editors' labels going out: as a table, or as a copy of their file."""

from itertools import zip_longest
from pathlib import Path

import pyarrow as pa

from wikiweave.errors import InputError
from wikiweave.sections.labels.consensus import opinions_of
from wikiweave.sections.labels.files import LABEL_COLUMNS
from wikiweave.sections.labels.judgement_files import EXTRA_COLUMNS, RARE_COLUMNS
from wikiweave.sections.labels.store import LabelStore
from wikiweave.tabular import write_tsv
from wikiweave.workspace.folder import open_workspace


def read_labels(workspace: str | Path) -> pa.Table:
    """The rows that `export_labels` writes."""
    columns, rows = _table(LabelStore(open_workspace(workspace).root))
    records = [dict(zip(columns, row, strict=True)) for row in rows]
    return pa.Table.from_pylist(records, pa.schema(dict.fromkeys(columns, pa.string())))


def export_labels(workspace: str | Path, out: str | Path) -> int:
    """Each labeller's latest answers, a title on each row. Returns the number of rows."""
    return write_labels(LabelStore(open_workspace(workspace).root), Path(out))


def write_labels(store: LabelStore, out: Path) -> int:
    columns, rows = _table(store)
    texts = [n for n, name in enumerate(columns) if name.endswith(("title", "labeller", "account"))]
    return write_tsv(out, columns, rows, titles=texts)


def backup_labels(workspace: str | Path, out: str | Path) -> int:
    """Copy the label file whole, even while people label. Returns its number of judgements."""
    store, out = LabelStore(open_workspace(workspace).root), Path(out)
    if not store.path.exists():
        raise InputError(f"{store.path}: no such file, so there are no labels to back up.")
    if out.exists() and out.samefile(store.path):
        raise InputError(f"{out}: is the label file itself. Name another file.")
    return store.database.copy_to(out)


def _table(store: LabelStore) -> tuple[list[str], list[list[str]]]:
    """Of the `RARE_COLUMNS`, only those that have a value."""
    rows = [
        [
            *(j.source_lang, j.source_title, j.target_lang, title, j.verdict, j.labeller, j.time),
            *(j.account, "yes" * j.settles, str(frequency)),
        ]
        for opinions in opinions_of(store.history())
        for j in opinions.judgements
        for title, frequency in zip_longest(j.target_titles or [""], j.frequencies, fillvalue="")
    ]
    names = (*LABEL_COLUMNS, *EXTRA_COLUMNS, *RARE_COLUMNS)
    kept = [
        n for n, name in enumerate(names) if name not in RARE_COLUMNS or any(r[n] for r in rows)
    ]
    return [names[n] for n in kept], [[row[n] for n in kept] for row in rows]
