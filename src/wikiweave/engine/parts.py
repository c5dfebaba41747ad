"""The units of work that an engine shares out: one call of a shard function each."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import pyarrow as pa

from wikiweave.workspace.folder import WorkspaceUpdate
from wikiweave.workspace.recipe import TableRecipe
from wikiweave.workspace.table import Table, Tally, new_tally

Shard = TypeVar("Shard")
ShardFunction = Callable[[Shard, Tally], Iterable[pa.RecordBatch]]
ROWS_PER_BATCH = 8192


@dataclass(frozen=True)
class Part(Generic[Shard]):
    """One call of a shard function, and the part of a table that it writes."""

    table: Table
    index: int
    shard: Shard
    work: float = 1
    """Its share of a progress bar."""


Stream = Callable[[], Iterable[Part[Shard]]]
"""Cuts parts from a file that can only be read from its start, so one process must call it."""


@dataclass(frozen=True)
class TableJob(Generic[Shard]):
    """One call of a shard function, which writes a whole table."""

    shard_name: str
    shard: Shard
    inputs: Sequence[Table]
    params: Mapping[str, Any] = field(default_factory=dict)
    work: float = 1
    memory: int = 0
    """The bytes that it holds at once, roughly."""


@dataclass(frozen=True)
class Stage(Generic[Shard]):
    """Describes the tables of one name. Only an engine writes them."""

    name: str
    description: str
    """For the progress bar, which an empty one hides."""
    function: ShardFunction[Shard]
    schema: pa.Schema
    jobs: Sequence[TableJob[Shard]]

    def recipe(self, job: TableJob[Shard]) -> TableRecipe:
        return TableRecipe.of(self.name, job.inputs, job.params)

    def unwritten(self, ws: WorkspaceUpdate) -> dict[Table, TableJob[Shard]]:
        """The tables that are not complete yet. All of them become part of the build."""
        planned = ((ws.plan(self.name, job.shard_name, self.recipe(job)), job) for job in self.jobs)
        return {table: job for table, job in planned if not table.is_complete()}


def write_part(function: ShardFunction[Shard], schema: pa.Schema, part: Part[Shard]) -> float:
    """Unless an earlier run has. Returns the part's work."""
    if not part.table.has_part(part.index):
        tally = new_tally()
        part.table.write_part(part.index, schema, function(part.shard, tally), tally)
    return part.work
