"""Running a query on DuckDB, within a memory limit."""

import glob
import inspect
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, wraps
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from wikiweave.engine.memory import Budget
from wikiweave.engine.parts import ROWS_PER_BATCH
from wikiweave.engine.sql import Query
from wikiweave.errors import StorageError
from wikiweave.storage import PACKAGE

if TYPE_CHECKING:
    import duckdb


@contextmanager
def duckdb_result(
    query: Query,
    cores: int,
    budget: Budget,
    rows_per_batch: int = ROWS_PER_BATCH,
    spill_under: Path | None = None,
) -> Iterator[pa.RecordBatchReader]:
    import duckdb

    def started(stepwise: bool) -> pa.RecordBatchReader:
        database = databases.enter_context(database_for(query, cores, budget, spill_under))
        for statement, names in statements(query.file, stepwise):
            result = database.sql(statement, params={n: query.params[n] for n in names} or None)
        return result.to_arrow_reader(rows_per_batch)

    with ExitStack() as databases:
        try:
            reader = None
            with suppress(duckdb.OutOfMemoryException):
                reader = started(stepwise=False)
            if reader is None:
                # DuckDB can spill any one large join or aggregate, but not many at once.
                databases.close()
                reader = started(stepwise=True)
            yield reader
        except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
            cause = str(error).partition("\n")[0]
            raise StorageError(
                f"{query.file}: {cause}. Free disk space or raise --memory, and repeat."
            ) from error
        except RuntimeError as error:
            # DuckDB's way to report a Ctrl-C.
            if str(error) == "Query interrupted":
                raise KeyboardInterrupt from None
            raise


@cache
def statements(file: str, stepwise: bool) -> list[tuple[str, set[str]]]:
    """In DuckDB's dialect, with their parameters. Stepwise, each WITH clause becomes a table."""
    import sqlglot
    from sqlglot import exp

    select = sqlglot.parse_one((PACKAGE / file).read_text(encoding="utf-8"), read="spark")
    steps = []
    if stepwise and (clauses := select.find(exp.With)):
        steps = [(f"CREATE TEMP TABLE {c.alias} AS ", c.this) for c in clauses.pop().expressions]
    return [
        (
            opening + body.sql("duckdb", unsupported_level=sqlglot.ErrorLevel.RAISE),
            {parameter.name for parameter in body.find_all(exp.Placeholder)},
        )
        for opening, body in [*steps, ("", select)]
    ]


@contextmanager
def database_for(
    query: Query, cores: int, budget: Budget, spill_under: Path | None = None
) -> Iterator["duckdb.DuckDBPyConnection"]:
    """A fresh one, which holds only the query's views and functions."""
    import duckdb

    with TemporaryDirectory(prefix=".spill-", dir=spill_under) as spill:
        config: dict[str, Any] = {
            "threads": budget.duckdb_threads(cores),
            "memory_limit": f"{budget.for_duckdb}B",
            "temp_directory": spill,
            "preserve_insertion_order": False,
        }
        with duckdb.connect(config=config) as connection:
            connection.execute("SET enable_progress_bar = false")
            # Spark has CRC32 built in.
            _register(connection, "crc32", lambda text: zlib.crc32(text.encode()), "BIGINT")
            for function in query.functions:
                _register(connection, function.__name__, function, "VARCHAR")
            for view in query.views:
                # DuckDB does not verify Parquet's checksums.
                tables = query.tables_of(view)
                parts = [_literal_path(p) for table in tables for p in table.verified_parts()]
                connection.read_parquet(parts, hive_partitioning=False).create_view(view)
            yield connection


def _register(
    connection: "duckdb.DuckDBPyConnection", name: str, function: Callable[..., Any], result: str
) -> None:
    from duckdb.func import PythonUDFType

    # DuckDB counts the parameters in the signature.
    @wraps(function)
    def on_batch(*columns: pa.Array) -> pa.Array:
        return pa.array(map(function, *(column.to_pylist() for column in columns)))

    texts: list[Any] = ["VARCHAR"] * len(inspect.signature(function).parameters)
    connection.create_function(name, on_batch, texts, result, type=PythonUDFType.ARROW)


def _literal_path(path: Path) -> str:
    """DuckDB would read `[1]` or `*` in a folder's name as a pattern."""
    return glob.escape(str(path.absolute()))
