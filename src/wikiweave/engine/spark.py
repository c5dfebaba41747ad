"""The engine for a cluster. Workers read and write the workspace, and the driver only plans."""

import hashlib
import re
import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, as_completed, wait
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.parquet as pq

from wikiweave.engine.local import Engine
from wikiweave.engine.parts import Part, Shard, ShardFunction, Stream, write_part
from wikiweave.engine.spark_session import LazySession, spark_failures
from wikiweave.engine.sql import SqlStage
from wikiweave.errors import InputError
from wikiweave.progress import Advance
from wikiweave.storage import PACKAGE
from wikiweave.workspace.table import Table, file_checksums

if TYPE_CHECKING:
    from pyspark import Accumulator

# Small wikis' queries would leave a cluster idle if they ran one by one.
QUERIES_AT_ONCE = 8
TASKS_PER_CORE = 4
# Reading less than this costs the driver less than starting a job does.
SMALL_BYTES = 64 << 20
# What the queries mean, and how tables are stored. All other settings are the operator's.
REQUIRED = {
    "spark.sql.ansi.enabled": "false",
    "spark.sql.parquet.compression.codec": "zstd",
    "spark.sql.files.ignoreCorruptFiles": "false",
    "spark.sql.files.ignoreMissingFiles": "false",
}


class SparkEngine(Engine):
    is_local = False

    def __init__(self, spark: LazySession) -> None:
        super().__init__(jobs=1)
        self._spark = spark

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
        if not (parts or streams):
            return
        context = self._spark.session.sparkContext
        with spark_failures("A Spark task failed"), ThreadPoolExecutor(1) as waiter:
            tasks = context.parallelize(parts, max(len(parts), 1))
            if streams:
                cut = context.parallelize(streams, len(streams)).flatMap(lambda stream: stream())
                tasks += cut.repartition(TASKS_PER_CORE * context.defaultParallelism)
            done = context.accumulator(0.0)
            write = partial(write_part, function, schema)
            attempt = partial(_attempt, write, _package_digest(), done)
            running = waiter.submit(
                tasks.map(attempt).filter(lambda error: error is not None).collect
            )
            shown = 0.0
            while wait([running], timeout=0.5).not_done:
                advance((now := done.value) - shown)
                shown = now
            for error in filter(None, running.result()):
                raise error

    def checksums(self, files: Sequence[Path]) -> list[int]:
        if sum(file.stat().st_size for file in files) < SMALL_BYTES:
            return file_checksums(files)
        context = self._spark.session.sparkContext
        with spark_failures("Checking the tables failed"):
            shared = context.parallelize(files, TASKS_PER_CORE * context.defaultParallelism)
            return shared.mapPartitions(lambda own: file_checksums(list(own))).collect()

    def _write_queries(self, stages: Sequence[SqlStage], advance: Advance) -> None:
        if not stages:
            return
        context, pool = self._spark.session.sparkContext, ThreadPoolExecutor(QUERIES_AT_ONCE)
        started: dict[Table, Future[None]] = {}
        try:
            for stage in stages:
                inputs = [started[table] for table in stage.query.tables if table in started]
                started[stage.table] = pool.submit(self._write_query, stage, inputs)
            for future in as_completed(started.values()):
                future.result()
                advance(1)
        except KeyboardInterrupt:
            pool.shutdown(wait=False, cancel_futures=True)
            context.cancelAllJobs()
            raise
        finally:
            pool.shutdown(cancel_futures=True)

    def _write_query(self, stage: SqlStage, inputs: Sequence[Future[None]]) -> None:
        from pyspark.sql.functions import udf
        from pyspark.sql.pandas.types import from_arrow_schema

        for future in inputs:
            future.result()
        table, query = stage
        scratch = table.folder / ".spark"
        with spark_failures(f"{table.key} failed on Spark"):
            # Its own session, so that queries that run together can give views the same names.
            session = self._spark.session.newSession()
            for name, value in REQUIRED.items():
                session.conf.set(name, value)
            for function in query.functions:
                session.udf.register(function.__name__, udf(function, useArrow=False))
            for view in query.views:
                parts = [part for each in query.tables_of(view) for part in each.parts()]
                # Given the schema, Spark starts no job to find it.
                reader = session.read.schema(from_arrow_schema(pq.read_schema(parts[0])))
                reader.parquet(*map(_literal_pattern, parts)).createTempView(view)
            text = (PACKAGE / query.file).read_text(encoding="utf-8")
            session.sql(text, dict(query.params)).write.parquet(_local_uri(scratch))
        # Spark numbers its files in the order of the rows.
        written = sorted(scratch.glob("part-*.parquet"))
        if not written:
            raise _unshared(table)
        for index, file in enumerate(written):
            file.replace(table.part_path(index))
        shutil.rmtree(scratch, ignore_errors=True)
        self._finish_query(stage)


def _attempt(
    write: Callable[[Part[Shard]], float], code: str, done: "Accumulator[float]", part: Part[Shard]
) -> Exception | None:
    """An error that a retry would repeat is sent back whole, and not as a Java stack trace."""
    if _package_digest() != code:
        return InputError(f"{PACKAGE}: a worker has another wikiweave. Install the same on each.")
    if not part.table.workspace_folder.is_dir():
        return _unshared(part.table)
    try:
        done.add(write(part))
    except (InputError, OSError) as error:
        return error
    return None


@cache
def _package_digest() -> str:
    digest = hashlib.sha256()
    for file in sorted(PACKAGE.rglob("*")):
        if file.is_file() and "__pycache__" not in file.parts:
            digest.update(file.read_bytes())
    return digest.hexdigest()


def _unshared(table: Table) -> InputError:
    return InputError(
        f"{table.workspace_folder}: the workers do not share this folder. "
        "Put the workspace where every machine has it at the same path."
    )


def _local_uri(path: Path) -> str:
    """Hadoop would look for a bare path on its default file system. It takes no escapes."""
    return f"file://{path}"


def _literal_pattern(path: Path) -> str:
    """A reader would take `[1]` or `*` in a folder's name for a pattern."""
    return re.sub(r"[][{}*?\\]", r"\\\g<0>", _local_uri(path))
