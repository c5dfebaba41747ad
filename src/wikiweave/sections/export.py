"""The alignments as a file that other tools load."""

from pathlib import Path
from typing import Literal

import pyarrow.compute as pc

from wikiweave.errors import InputError, require_at_least
from wikiweave.progress import log, progress
from wikiweave.sections.labels import LABEL_COLUMNS
from wikiweave.sections.lookup import aligned_pairs
from wikiweave.storage import replacing
from wikiweave.tabular import spreadsheet_safe
from wikiweave.workspace.folder import open_workspace

TSV_HEADER = "\t".join([*LABEL_COLUMNS, "probability", "rank"]) + "\n"


def export_alignments(
    workspace: str | Path,
    out: str | Path,
    *,
    format: Literal["tsv"] = "tsv",
    top: int = 5,
    min_probability: float = 0.0,
) -> int:
    """Write each title's best candidates, commonest titles first. Returns the number of rows."""
    if format != "tsv":
        raise InputError(f"No export format {format!r}. Choose tsv.")
    require_at_least(1, top=top)
    require_at_least(0, min_probability=min_probability)
    pairs = aligned_pairs(open_workspace(workspace))
    wanted = (pc.field("rank") <= min(top, 1 << 30)) & (pc.field("probability") >= min_probability)
    written = guarded = 0
    with (
        replacing(Path(out)) as scratch,
        scratch.open("w", encoding="utf-8", newline="") as file,
        progress("Exporting", len(pairs)) as advance,
    ):
        file.write(TSV_HEADER)
        for (source, target), table in pairs.items():
            rows = table.read(["source_title", "target_title", "probability", "rank"], wanted)
            for batch in rows.to_batches(1 << 16):
                for title, other, probability, rank in zip(
                    *batch.to_pydict().values(), strict=True
                ):
                    cells = spreadsheet_safe(title), spreadsheet_safe(other)
                    guarded += cells != (title, other)
                    file.write(tsv_line(source, cells[0], target, cells[1], probability, rank))
            written += len(rows)
            advance(1)
    if guarded:
        log.info("In %d rows an apostrophe keeps a title from being read as a formula.", guarded)
    return written


def tsv_line(
    source: str, title: str, target: str, other: str, probability: float, rank: int
) -> str:
    return f"{source}\t{title}\t{target}\t{other}\t{probability:.4f}\t{rank}\n"
