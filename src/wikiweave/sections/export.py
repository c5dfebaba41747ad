"""The alignments for other tools: as Arrow, or as a file."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, get_args

import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.errors import InputError, require_at_least
from wikiweave.progress import progress
from wikiweave.sections.cxserver_table import write_cxserver_table
from wikiweave.sections.labels import LABEL_COLUMNS
from wikiweave.sections.results import (
    aligned_pairs,
    alignment_table,
    not_aligned,
    synonym_table,
    within_top,
)
from wikiweave.storage import replacing
from wikiweave.tabular import write_tsv
from wikiweave.workspace.folder import Workspace, open_for_review
from wikiweave.workspace.pairs import Pair
from wikiweave.workspace.table import Table

ExportFormat = Literal["tsv", "cxserver", "vectors"]
ALIGNMENT_COLUMNS = (*LABEL_COLUMNS, "probability", "rank")
_STORED_COLUMNS = ("source_title", "target_title", "probability", "rank", "source_articles")
VECTOR_SCHEMA = pa.schema(
    {"lang": pa.string(), "title": pa.string(), "vector": pa.list_(pa.float32())}
)


def read_alignments(
    workspace: str | Path,
    source: str | None = None,
    target: str | None = None,
    *,
    top: int = 5,
    min_probability: float = 0.0,
    unpublished: bool = False,
) -> pa.Table:
    """Each title's best candidates, in every pair or in those from `source` or into `target`.

    One language on both sides gives its synonyms.
    """
    require_at_least(1, top=top)
    require_at_least(0, min_probability=min_probability)
    ws = open_for_review(workspace, unpublished)
    source, target = (lang and ws.language(lang) for lang in (source, target))
    if source and target:
        table = (
            synonym_table(ws, source) if source == target else alignment_table(ws, source, target)
        )
        tables = {(source, target): table}
    else:
        every = aligned_pairs(ws).items()
        tables = {(a, b): t for (a, b), t in every if a == (source or a) and b == (target or b)}
    if not tables:
        raise not_aligned(ws, f"{source or target} is not aligned yet")
    return pa.concat_tables(_best(*entry, top, min_probability) for entry in tables.items())


def export_alignments(
    workspace: str | Path,
    out: str | Path,
    *,
    format: ExportFormat = "tsv",
    top: int = 5,
    min_probability: float = 0.0,
    merge: bool = False,
    unpublished: bool = False,
) -> int:
    """Write each title's best candidates, or its vector, commonest titles first.

    Vectors are Parquet if `out` ends in `.parquet`. With `merge`, cxserver's table keeps the rows
    that others wrote. Returns the number of rows.
    """
    if format not in get_args(ExportFormat):
        raise InputError(f"No export format {format!r}. Choose tsv, cxserver or vectors.")
    if merge and format != "cxserver":
        raise InputError("Only cxserver's table can be merged. Add --format cxserver.")
    require_at_least(1, top=top)
    require_at_least(0, min_probability=min_probability)
    ws, out = open_for_review(workspace, unpublished), Path(out)
    if format == "cxserver":
        return write_cxserver_table(ws, out, merge=merge, top=top, min_probability=min_probability)
    if format == "tsv":
        return write_tsv(
            out, ALIGNMENT_COLUMNS, _alignment_rows(ws, top, min_probability), titles=[1, 3]
        )
    if out.suffix.lower() == ".parquet":
        return _write_parquet_vectors(ws, out)
    return write_tsv(out, VECTOR_SCHEMA.names, _vector_rows(ws), titles=[1])


def _best(pair: Pair, table: Table, top: int, min_probability: float) -> pa.Table:
    wanted = within_top(top) & (pc.field("probability") >= min_probability)
    rows = table.read(_STORED_COLUMNS, wanted)
    source, target = (pa.repeat(lang, len(rows)) for lang in pair)
    return rows.add_column(0, "source_lang", source).add_column(2, "target_lang", target)


def _alignment_rows(ws: Workspace, top: int, min_probability: float) -> Iterator[Sequence[str]]:
    pairs = aligned_pairs(ws)
    with progress("Exporting", len(pairs)) as advance:
        for pair, table in pairs.items():
            rows = _best(pair, table, top, min_probability).select(ALIGNMENT_COLUMNS)
            for batch in rows.to_batches(1 << 16):
                for *titles, chance, rank in zip(*batch.to_pydict().values(), strict=True):
                    yield *titles, f"{chance:.4f}", str(rank)
            advance(1)


def _vector_rows(ws: Workspace) -> Iterator[Sequence[str]]:
    from wikiweave.sections.title_space import shared_vectors

    for lang, titles, vectors in shared_vectors(ws):
        with progress(f"Exporting {lang}", len(titles)) as advance:
            for title, vector in zip(titles, vectors, strict=True):
                yield lang, title, " ".join(map("{:.4f}".format, vector.tolist()))
                advance(1)


def _write_parquet_vectors(ws: Workspace, out: Path) -> int:
    import pyarrow.parquet as pq

    from wikiweave.sections.title_space import shared_vectors

    written = 0
    with replacing(out) as scratch, pq.ParquetWriter(scratch, VECTOR_SCHEMA) as writer:
        for lang, titles, vectors in shared_vectors(ws):
            writer.write_table(
                pa.table([[lang] * len(titles), titles, list(vectors)], schema=VECTOR_SCHEMA)
            )
            written += len(titles)
    return written
