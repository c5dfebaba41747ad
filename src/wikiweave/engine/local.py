"""The engine for one machine: DuckDB for queries, a process pool for shard functions."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from itertools import chain
from pathlib import Path

import pyarrow as pa

from wikiweave.engine.duckdb_queries import duckdb_result
from wikiweave.engine.memory import Budget
from wikiweave.engine.parts import (
    ROWS_PER_BATCH,
    Part,
    Shard,
    ShardFunction,
    Stage,
    Stream,
    write_part,
)
from wikiweave.engine.pool import ordered_map, worker_count
from wikiweave.engine.sql import Query, SqlStage
from wikiweave.progress import Advance, progress
from wikiweave.workspace.folder import WorkspaceUpdate, update_workspace
from wikiweave.workspace.recipe import TableRecipe
from wikiweave.workspace.table import Table, file_checksums, new_tally


class Engine:
    is_local = True

    def __init__(self, jobs: int | None = None, memory: str | int | None = None) -> None:
        self.jobs = worker_count(jobs)
        self.budget = Budget.of(memory, self.jobs)

    def updating(
        self, workspace: str | Path, *, create: bool = False, publish: bool = True
    ) -> AbstractContextManager[WorkspaceUpdate]:
        return update_workspace(workspace, create=create, publish=publish, checksums=self.checksums)

    def run_queries(self, description: str, stages: Sequence[SqlStage]) -> None:
        """Write each of the tables that does not exist yet. A stage may read earlier ones."""
        unwritten = [stage for stage in stages if not stage.table.is_complete()]
        for table, _ in unwritten:
            # A query cannot resume, and the other engine may have cut its rows into other parts.
            shutil.rmtree(table.folder, ignore_errors=True)
            table.folder.mkdir(parents=True)
        with progress(description, len(unwritten)) as advance:
            self._write_queries(unwritten, advance)

    def run_stage(self, ws: WorkspaceUpdate, stage: Stage[Shard]) -> None:
        """Add its tables to the build, and write those that do not exist yet."""
        unwritten = stage.unwritten(ws)
        for table, job in unwritten.items() if self.is_local else ():
            self.budget.require_room(table.key, job.memory)
        parts = [Part(table, 0, job.shard, job.work) for table, job in unwritten.items()]
        memory = max((job.memory for job in unwritten.values()), default=0)
        with progress(stage.description, sum(part.work for part in parts)) as advance:
            self.write_parts(stage.function, stage.schema, parts, advance, memory=memory)
        for table, job in unwritten.items():
            self.finish(table, stage.recipe(job))

    def write_parts(
        self,
        function: ShardFunction[Shard],
        schema: pa.Schema,
        parts: Sequence[Part[Shard]],
        advance: Advance,
        *,
        streams: Sequence[Stream[Shard]] = (),
        memory: int = 0,
    ) -> None:
        """Write each part that an earlier run has not. The caller finishes the tables."""
        every = chain(parts, *(stream() for stream in streams))
        workers = self.budget.workers(self.jobs, memory)
        for work in ordered_map(partial(write_part, function, schema), every, workers):
            advance(work)

    def finish(
        self,
        table: Table,
        recipe: TableRecipe,
        counts: Mapping[str, Mapping[str, int]] | None = None,
    ) -> None:
        table.finish(recipe, counts, self.checksums)

    def checksums(self, files: Sequence[Path]) -> list[int]:
        return file_checksums(files)

    def stream(self, query: Query) -> Iterator[pa.RecordBatch]:
        with duckdb_result(query, self.jobs, self.budget) as reader:
            yield from reader

    def collect(self, query: Query) -> pa.Table:
        """For results that are known to be small."""
        with duckdb_result(query, self.jobs, self.budget) as reader:
            return reader.read_all()

    def _write_queries(self, stages: Sequence[SqlStage], advance: Advance) -> None:
        for stage in stages:
            rows, folder = 4 * ROWS_PER_BATCH, stage.table.folder
            with duckdb_result(stage.query, self.jobs, self.budget, rows, folder) as reader:
                stage.table.write_part(0, reader.schema, reader, new_tally())
            self._finish_query(stage)
            advance(1)

    def _finish_query(self, stage: SqlStage) -> None:
        self.finish(stage.table, stage.query.recipe, stage.dropped())
