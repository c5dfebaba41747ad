"""The alignments for other tools: as Arrow, or as a file."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, get_args

import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.errors import InputError, require_at_least
from wikiweave.progress import progress
from wikiweave.sections.alignment.guesses import warn_of_stale_pairs
from wikiweave.sections.alignment.stored import not_aligned
from wikiweave.sections.exports.cxserver import write_cxserver_table
from wikiweave.sections.exports.cxserver_rows import trusted_rows
from wikiweave.sections.exports.mysql import write_mysql_table
from wikiweave.sections.exports.vectors import write_vectors
from wikiweave.sections.labels.files import LABEL_COLUMNS
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.tabular import write_tsv
from wikiweave.workspace.folder import open_for_review
from wikiweave.workspace.pairs import Pair

ExportFormat = Literal["tsv", "cxserver", "mysql", "vectors"]
ALIGNMENT_COLUMNS = (*LABEL_COLUMNS, "probability", "rank")
_COLUMNS = ["source_title", "target_title", "probability", "rank", "source_articles", "origin"]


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
    index = TitleIndex(open_for_review(workspace, unpublished), tables_in_memory=2)
    source, target = (lang and index.ws.language(lang) for lang in (source, target))
    if source and target:
        pairs = [index.pair(source, None if source == target else target)]
    else:
        pairs = [(a, b) for a, b in index.aligned_pairs() if (a, b) == (source or a, target or b)]
    if not pairs:
        raise not_aligned(index.ws, f"{source or target} is not aligned yet")
    warn_of_stale_pairs(index.ws, pairs)
    return pa.concat_tables(_best(index, pair, top, min_probability) for pair in pairs)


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

    Vectors are Parquet if `out` ends in `.parquet`. cxserver's table is SQLite, or SQL text for
    `mysql`. With `merge`, the SQLite table keeps others' rows. Returns the number of rows.
    """
    if format not in get_args(ExportFormat):
        raise InputError(
            f"Unknown export format {format!r}. Choose tsv, cxserver, mysql or vectors."
        )
    if merge and format == "mysql":
        raise InputError(
            "The SQL replaces the whole table, and cannot merge. To keep people's rows, bring them "
            "in with `wikiweave labels import`, align, and export without --merge."
        )
    if merge and format != "cxserver":
        raise InputError("Only cxserver's table can be merged. Add --format cxserver.")
    require_at_least(1, top=top)
    require_at_least(0, min_probability=min_probability)
    index = TitleIndex(open_for_review(workspace, unpublished), tables_in_memory=2)
    if format == "vectors":
        return write_vectors(index, Path(out))
    warn_of_stale_pairs(index.ws, index.aligned_pairs())
    if format == "cxserver":
        return write_cxserver_table(trusted_rows(index, top, min_probability), Path(out), merge)
    if format == "mysql":
        return write_mysql_table(trusted_rows(index, top, min_probability), Path(out))
    rows = _alignment_rows(index, top, min_probability)
    return write_tsv(Path(out), ALIGNMENT_COLUMNS, rows, titles=[1, 3])


def _best(index: TitleIndex, pair: Pair, top: int, min_probability: float) -> pa.Table:
    rows = (
        index.table(pair, top).filter(pc.field("probability") >= min_probability).select(_COLUMNS)
    )
    source, target = (pa.repeat(lang, len(rows)) for lang in pair)
    return rows.add_column(0, "source_lang", source).add_column(2, "target_lang", target)


def _alignment_rows(index: TitleIndex, top: int, min_probability: float) -> Iterator[Sequence[str]]:
    pairs = index.aligned_pairs()
    with progress("Exporting", len(pairs)) as advance:
        for pair in pairs:
            rows = _best(index, pair, top, min_probability).select(ALIGNMENT_COLUMNS)
            for batch in rows.to_batches(1 << 16):
                for *titles, probability, rank in zip(*batch.to_pydict().values(), strict=True):
                    yield *titles, f"{probability:.4f}", str(rank)
            advance(1)
