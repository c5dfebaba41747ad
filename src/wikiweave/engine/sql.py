"""The package's .sql files, which are written in Spark's dialect, as stages."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from wikiweave.workspace.folder import WorkspaceUpdate
from wikiweave.workspace.recipe import TableRecipe
from wikiweave.workspace.table import Table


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
    def stage(self) -> str:
        """A query's file is named for the table that it writes."""
        return Path(self.file).stem

    @property
    def recipe(self) -> TableRecipe:
        return TableRecipe.of(self.stage, self.tables, self.params)


class SqlStage(NamedTuple):
    table: Table
    query: Query

    def dropped(self) -> dict[str, dict[str, int]]:
        """For the manifest, once the parts are written."""
        if not self.query.drops:
            return {}
        read = sum(table.manifest.rows for table in self.query.tables)
        return {"dropped": {self.query.drops: read - self.table.part_counts()[0]}}


def plan_query(ws: WorkspaceUpdate, shard: str, query: Query) -> SqlStage:
    return SqlStage(ws.plan(query.stage, shard, query.recipe), query)
