"""The engine for one machine: DuckDB for queries, a process pool for shard functions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

import pyarrow as pa

from wikiweave.engine.pool import ordered_map, worker_count
from wikiweave.engine.sql import Query, SqlStage, duckdb_result
from wikiweave.progress import Advance, progress
from wikiweave.workspace.folder import WorkspaceUpdate
from wikiweave.workspace.recipe import Recipe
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


@dataclass(frozen=True)
class Job(Generic[Shard]):
    """One call of a shard function, which writes a whole table."""

    table: Table
    recipe: Recipe
    shard: Shard
    work: float = 1


def plan_job(
    ws: WorkspaceUpdate, name: str, shard_name: str, recipe: Recipe, shard: Shard, work: float = 1
) -> Job[Shard]:
    return Job(ws.plan(name, shard_name, recipe), recipe, shard, work)


class Engine:
    def __init__(self, jobs: int | None = None) -> None:
        self.jobs = worker_count(jobs)

    def run_queries(self, description: str, stages: Sequence[SqlStage]) -> None:
        """Write, in order, each of the tables that does not exist yet."""
        unwritten = [stage for stage in stages if not stage.table.is_complete()]
        with progress(description, len(unwritten)) as advance:
            for table, query in unwritten:
                table.folder.mkdir(parents=True, exist_ok=True)
                with duckdb_result(query, self.jobs, table.folder) as result:
                    reader = result.to_arrow_reader(8 * ROWS_PER_BATCH)
                    table.write_part(0, reader.schema, reader, new_tally())
                table.finish(query.recipe)
                advance(1)

    def run_jobs(
        self,
        description: str,
        function: ShardFunction[Shard],
        schema: pa.Schema,
        jobs: Iterable[Job[Shard]],
    ) -> None:
        """Write each of the tables that does not exist yet, several at a time."""
        unwritten = [job for job in jobs if not job.table.is_complete()]
        parts = [Part(job.table, 0, job.shard, job.work) for job in unwritten]
        with progress(description, sum(job.work for job in unwritten)) as advance:
            self.write_parts(function, schema, parts, advance)
        for job in unwritten:
            job.table.finish(job.recipe)

    def stream(self, query: Query) -> Iterator[pa.RecordBatch]:
        with duckdb_result(query, self.jobs) as result:
            yield from result.to_arrow_reader(ROWS_PER_BATCH)

    def collect(self, query: Query) -> pa.Table:
        """For results that are known to be small."""
        with duckdb_result(query, self.jobs) as result:
            return result.to_arrow_table()

    def write_parts(
        self,
        function: ShardFunction[Shard],
        schema: pa.Schema,
        parts: Iterable[Part[Shard]],
        advance: Advance,
    ) -> None:
        """Write each part that an earlier run has not. The caller finishes the tables."""

        def unwritten() -> Iterator[Part[Shard]]:
            for part in parts:
                if part.table.has_part(part.index):
                    advance(part.work)
                else:
                    yield part

        for work in ordered_map(partial(_write_part, function, schema), unwritten(), self.jobs):
            advance(work)


def _write_part(function: ShardFunction[Shard], schema: pa.Schema, part: Part[Shard]) -> float:
    tally = new_tally()
    part.table.write_part(part.index, schema, function(part.shard, tally), tally)
    return part.work
