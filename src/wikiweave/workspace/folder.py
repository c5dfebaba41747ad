"""A workspace: which tables readers see, and how a writer replaces them."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from wikiweave.errors import InputError, first_few
from wikiweave.languages import wiki_code, wiki_codes
from wikiweave.storage import read_versioned, remove_unfinished, write_versioned, writer_lock
from wikiweave.workspace.recipe import Recipe
from wikiweave.workspace.table import Table

WORKSPACE_FORMAT = 1


class Workspace:
    """The tables that were current when the folder was opened."""

    def __init__(self, root: Path) -> None:
        self.root = root
        pointer = root / "current"
        published = read_versioned(pointer, WORKSPACE_FORMAT) if pointer.is_file() else {}
        self._published: list[str] = published.get("tables", [])
        self._previous: list[str] = published.get("previous", [])
        tables = (Table(root / "tables" / table_id) for table_id in self._published)
        self._tables = {table.key: table for table in tables}

    @property
    def languages(self) -> list[str]:
        return [table.shard for table in self.tables("articles")]

    def language(self, name: str) -> str:
        """The code of one of the workspace's languages, however the user spelled it."""
        code = wiki_code(name)
        if code not in self.languages:
            raise InputError(
                f"{self.root}: has no language {name!r}. Choose from "
                f"{', '.join(self.languages)}, or add its dump with `wikiweave build`."
            )
        return code

    def chosen_languages(self, names: str | Iterable[str] | None) -> list[str]:
        """Those named, by code or by set, or else all."""
        codes = wiki_codes(names or self.languages)
        if len(missing := [code for code in codes if code not in self.languages]) > 1:
            raise InputError(
                f"{self.root}: lacks {first_few(missing)}. Choose from "
                f"{', '.join(self.languages)}, or add their dumps with `wikiweave build`."
            )
        return list(map(self.language, codes))

    def find(self, name: str, shard: str) -> Table | None:
        return self._tables.get(f"{name}/{shard}")

    def table(self, name: str, shard: str) -> Table:
        return self._tables[f"{name}/{shard}"]

    def tables(self, name: str | None = None) -> list[Table]:
        return [table for _, table in sorted(self._tables.items()) if name in (None, table.name)]

    def stale_tables(self) -> dict[str, str]:
        """Why each table that a rebuild would change is out of date, by key."""
        current = {table.id: table for table in self._tables.values()}
        reasons: dict[str, str | None] = {}

        def reason(table_id: str) -> str | None:
            if table_id not in reasons:
                table = current[table_id]
                if not table.is_complete():
                    reasons[table_id] = "damaged"
                elif not table.manifest.recipe.has_current_code():
                    reasons[table_id] = "made by another version of wikiweave"
                elif any(i not in current or reason(i) for i in table.manifest.recipe.inputs):
                    reasons[table_id] = "its inputs have changed"
                else:
                    reasons[table_id] = None
            return reasons[table_id]

        return {table.key: why for table in self.tables() if (why := reason(table.id))}

    def require_current(self, tables: Iterable[Table], command: str) -> None:
        """For work that reads a table together with those that it was made from."""
        stale = self.stale_tables()
        for table in tables:
            if table.key in stale:
                raise InputError(
                    f"{self.root}: {table.key} is out of date ({stale[table.key]}). "
                    f"Repeat `wikiweave run`, or `{command}`."
                )


class WorkspaceUpdate(Workspace):
    """A workspace as it will be once the command that holds its lock succeeds."""

    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self._planned: set[str] = set()

    def plan(self, name: str, shard: str, recipe: Recipe) -> Table:
        """The table that this recipe makes. It may be complete already."""
        table = Table(self.root / "tables" / name / shard / recipe.fingerprint)
        self._tables[table.key] = table
        self._planned.add(table.key)
        return table

    def forget(self, table: Table) -> None:
        del self._tables[table.key]

    def publish(self) -> None:
        """Switch readers over in one write. The previous build is kept, older ones are not."""
        tables = [table.id for table in self.tables()]
        if tables == self._published:
            return
        content = {"tables": tables, "previous": self._published}
        write_versioned(self.root / "current", WORKSPACE_FORMAT, content)
        kept = {*tables, *self._published}
        # Other keys may hold an interrupted command's work, which is still worth resuming.
        for key in self._planned | {table_id.rpartition("/")[0] for table_id in self._previous}:
            for folder in (self.root / "tables" / key).glob("?" * 16):
                if Table(folder).id not in kept:
                    shutil.rmtree(folder, ignore_errors=True)
        self._previous, self._published = self._published, tables


def open_workspace(path: str | Path) -> Workspace:
    root = Path(path)
    if not (root / "current").is_file():
        raise InputError(
            f"{root}: is not a workspace, or its first build has not finished. "
            f"Make one with `wikiweave run DUMPS -w {root}`."
        )
    return Workspace(root)


@contextmanager
def update_workspace(path: str | Path, *, create: bool = False) -> Iterator[WorkspaceUpdate]:
    """Lock the workspace, and publish its new tables if the block succeeds."""
    root = Path(path) if create else open_workspace(path).root
    with writer_lock(root, "workspace"):
        remove_unfinished(root)
        update = WorkspaceUpdate(root)
        yield update
        update.publish()
