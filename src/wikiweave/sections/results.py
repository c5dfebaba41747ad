"""Reading the tables that aligning wrote."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.errors import InputError
from wikiweave.languages import title_key
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.pairs import Pair, pair_name, pair_of
from wikiweave.workspace.table import Table

CONFIDENT_FROM = 0.5


@dataclass(frozen=True)
class Candidate:
    title: str
    probability: float
    """1 for a user's label, and less for any guess."""


@dataclass(frozen=True)
class Lookup:
    title: str
    """As it was asked."""
    confident: bool
    """Whether the first candidate is more likely right than wrong."""
    candidates: Sequence[Candidate]

    @classmethod
    def of(cls, title: str, candidates: Sequence[Candidate]) -> "Lookup":
        return cls(title, any(c.probability >= CONFIDENT_FROM for c in candidates), candidates)


def look_up(table: Table, titles: Sequence[str], top: int) -> list[Lookup]:
    keys = [title_key(title) for title in titles]
    wanted = pc.field("source_key").isin(pa.array(keys, pa.string()))
    found: dict[str, list[Candidate]] = {key: [] for key in keys}
    for row in table.read(where=wanted & within_top(top)).sort_by("rank").to_pylist():
        candidate = Candidate(row["target_title"], round(row["probability"], 4))
        found[row["source_key"]].append(candidate)
    return [Lookup.of(title, found[key]) for title, key in zip(titles, keys, strict=True)]


def within_top(top: int) -> pc.Expression:
    return pc.field("rank") <= min(top, 1 << 30)


def answers_key(pair: Pair) -> tuple[str, str]:
    """The name and the shard of a pair's table."""
    return ("synonyms", pair[0]) if pair[0] == pair[1] else ("alignments", pair_name(*pair))


def alignment_table(ws: Workspace, source: str, target: str) -> Table:
    source, target = ws.language(source), ws.language(target)
    if source == target:
        raise InputError(f"The source and the target are both {source}. Name two languages.")
    table = ws.find("alignments", pair_name(source, target))
    if table is None:
        raise not_aligned(ws, f"{source} and {target} are not aligned yet")
    return table


def synonym_table(ws: Workspace, lang: str) -> Table:
    table = ws.find("synonyms", ws.language(lang))
    if table is None:
        raise not_aligned(ws, f"{ws.language(lang)} is not aligned yet")
    return table


def aligned_pairs(ws: Workspace) -> dict[Pair, Table]:
    tables = ws.tables("alignments")
    if not tables:
        raise not_aligned(ws, "has no alignments yet")
    return {pair_of(table.shard): table for table in tables}


def not_aligned(ws: Workspace, cause: str) -> InputError:
    if len(ws.languages) == 1:
        return InputError(
            f"{ws.root}: holds only {ws.languages[0]}. Add a larger wiki that covers its subjects, "
            f"as in `wikiweave run --wikis CODE -w {ws.root}`."
        )
    return InputError(f"{ws.root}: {cause}. Run `wikiweave sections align -w {ws.root}`.")
