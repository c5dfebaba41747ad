"""The package's .sql files, which are written in Spark's dialect, run on DuckDB."""

import glob
import inspect
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, wraps
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, NamedTuple

from wikiweave.engine.memory import Budget
from wikiweave.errors import StorageError
from wikiweave.workspace.folder import WorkspaceUpdate
from wikiweave.workspace.recipe import PACKAGE, Recipe
from wikiweave.workspace.table import Table

if TYPE_CHECKING:
    import duckdb


@dataclass(frozen=True)
class Query:
    file: str
    """A path inside the package."""
    views: Mapping[str, Table | Sequence[Table]]
    """The tables behind each name in the query. Several are read as one."""
    params: Mapping[str, Any] = field(default_factory=dict)
    functions: Sequence[Callable[..., str]] = ()
    """Python functions from texts to a text, which the query calls by their names."""
    drops: str = ""
    """If the query only filters its views' rows: why it leaves some out."""

    def tables_of(self, view: str) -> Sequence[Table]:
        tables = self.views[view]
        return [tables] if isinstance(tables, Table) else tables

    @property
    def tables(self) -> list[Table]:
        return [table for view in self.views for table in self.tables_of(view)]

    @property
    def recipe(self) -> Recipe:
        modules = [Path(inspect.getfile(f)).relative_to(PACKAGE).as_posix() for f in self.functions]
        return Recipe.of([self.file, *modules], self.tables, self.params)


class SqlStage(NamedTuple):
    table: Table
    query: Query

    def dropped(self) -> dict[str, dict[str, int]]:
        """For the manifest, once the parts are written."""
        if not self.query.drops:
            return {}
        read = sum(table.manifest.rows for table in self.query.tables)
        return {"dropped": {self.query.drops: read - self.table.part_counts()[0]}}


def plan_query(ws: WorkspaceUpdate, name: str, shard: str, query: Query) -> SqlStage:
    return SqlStage(ws.plan(name, shard, query.recipe), query)


@cache
def duckdb_sql(file: str) -> str:
    import sqlglot

    spark_sql = (PACKAGE / file).read_text(encoding="utf-8")
    strict = sqlglot.ErrorLevel.RAISE
    return sqlglot.transpile(spark_sql, read="spark", write="duckdb", unsupported_level=strict)[0]


@contextmanager
def duckdb_result(
    query: Query, cores: int, budget: Budget, spill_under: Path | None = None
) -> Iterator["duckdb.DuckDBPyRelation"]:
    """Run a query in a fresh database that holds only its views."""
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
                parts = [_literal_path(p) for table in query.tables_of(view) for p in table.parts()]
                connection.read_parquet(parts, hive_partitioning=False).create_view(view)
            try:
                yield connection.sql(duckdb_sql(query.file), params=dict(query.params) or None)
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


def _register(
    connection: "duckdb.DuckDBPyConnection", name: str, function: Callable[..., Any], result: str
) -> None:
    import pyarrow as pa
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
