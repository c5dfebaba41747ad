"""Reading the alignments: what a title is called in another wiki."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.errors import InputError, require_at_least
from wikiweave.languages import title_key
from wikiweave.workspace.folder import Workspace, open_workspace
from wikiweave.workspace.table import Table

CONFIDENT_FROM = 0.5


@dataclass(frozen=True)
class Candidate:
    title: str
    probability: float


@dataclass(frozen=True)
class Lookup:
    title: str
    """As it was asked."""
    confident: bool
    """Whether the first candidate is more likely right than wrong."""
    candidates: list[Candidate]


def lookup_titles(
    titles: str | Sequence[str], source: str, target: str, workspace: str | Path, *, top: int = 5
) -> list[Lookup]:
    """One result per title, in order. A title that the source wiki lacks has no candidates."""
    require_at_least(1, top=top)
    table = alignment_table(open_workspace(workspace), source, target)
    return look_up(table, [titles] if isinstance(titles, str) else titles, top)


def look_up(table: Table, titles: Sequence[str], top: int) -> list[Lookup]:
    keys = [title_key(title) for title in titles]
    wanted = pc.field("source_key").isin(pa.array(keys, pa.string()))
    rows = table.read(where=wanted & (pc.field("rank") <= min(top, 1 << 30)))
    found: dict[str, list[Candidate]] = {key: [] for key in keys}
    for row in rows.sort_by("rank").to_pylist():
        candidate = Candidate(row["target_title"], round(row["probability"], 4))
        found[row["source_key"]].append(candidate)
    return [
        Lookup(title, any(c.probability >= CONFIDENT_FROM for c in found[key]), found[key])
        for title, key in zip(titles, keys, strict=True)
    ]


def alignment_table(ws: Workspace, source: str, target: str) -> Table:
    source, target = ws.language(source), ws.language(target)
    if source == target:
        raise InputError(f"The source and the target are both {source}. Name two languages.")
    table = ws.find("alignments", f"{source}.{target}")
    if table is None:
        raise InputError(
            f"{ws.root}: {source} and {target} are not aligned yet. "
            f"Run `wikiweave sections align -w {ws.root}`."
        )
    return table


def aligned_pairs(ws: Workspace) -> dict[tuple[str, str], Table]:
    tables = ws.tables("alignments")
    if not tables:
        raise InputError(
            f"{ws.root}: has no alignments yet. Run `wikiweave sections align -w {ws.root}`."
        )
    return {(t.shard.partition(".")[0], t.shard.partition(".")[2]): t for t in tables}
