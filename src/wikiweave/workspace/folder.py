"""A workspace: which tables readers see, and how a writer replaces them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from wikiweave.errors import InputError, StaleError, first_few
from wikiweave.languages import wiki_code, wiki_codes
from wikiweave.progress import log
from wikiweave.storage import remove_unfinished, writer_lock
from wikiweave.workspace.builds import UNPUBLISHED, Build, Builds, current_build
from wikiweave.workspace.recipe import TableRecipe, version_of
from wikiweave.workspace.table import (
    Checksums,
    Table,
    file_checksums,
    set_aside_damage,
    table_folders,
)


class Workspace:
    """The tables and the settings of one build."""

    def __init__(self, root: Path, build: Build) -> None:
        self.root, self.settings = root, build.settings
        # Absolute, as workers have working folders of their own.
        self._folder = root.absolute() / "tables"
        self._tables: dict[str, dict[str, Table]] = {}
        for table_id in build.tables:
            self._put(Table(self._folder / table_id))

    @property
    def build(self) -> Build:
        return Build([table.id for table in self.tables()], self.settings)

    @property
    def languages(self) -> list[str]:
        return [table.shard for table in self.tables("articles")]

    def language(self, name: str) -> str:
        """The code of one of the workspace's languages, however the user spelled it."""
        code = wiki_code(name)
        if not self.find("articles", code):
            raise InputError(
                f"{self.root}: has no language {name!r}. Choose from "
                f"{', '.join(self.languages)}, or add its dump with `wikiweave build`.",
                code="unknown_wiki",
                name=name,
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
        return self._tables.get(name, {}).get(shard)

    def table(self, name: str, shard: str) -> Table:
        if (table := self.find(name, shard)) is None:
            raise StaleError(
                f"{self.root}: its build has no table {name}/{shard}. Repeat `wikiweave run`."
            )
        return table

    def tables(self, name: str | None = None) -> list[Table]:
        named = (self._tables.get(each, {}) for each in ([name] if name else sorted(self._tables)))
        return [tables[shard] for tables in named for shard in sorted(tables)]

    def stale_tables(self, *, by_version: bool = True) -> dict[str, str]:
        """Why each table that a rebuild would change is out of date, by key."""
        current = {table.id: table for table in self.tables()}
        reasons: dict[str, str | None] = {}

        def reason(table_id: str) -> str | None:
            if table_id not in reasons:
                table = current[table_id]
                if not table.is_complete():
                    reasons[table_id] = "damaged"
                elif by_version and table.manifest.recipe.version != version_of(table.name):
                    reasons[table_id] = "made by another version of wikiweave"
                elif any(i not in current or reason(i) for i in table.manifest.recipe.inputs):
                    reasons[table_id] = "its inputs have changed"
                else:
                    reasons[table_id] = None
            return reasons[table_id]

        return {table.key: why for table in self.tables() if (why := reason(table.id))}

    def require_current(self, tables: Iterable[Table], command: str) -> None:
        """For work that reads a table together with those that it was made from.

        Tables of an earlier release count as current: they still fit together, and the dumps to
        rebuild them may be gone.
        """
        stale = self.stale_tables(by_version=False)
        for table in tables:
            if table.key in stale:
                self.require_whole([table])
                cause = f"{table.key} is out of date ({stale[table.key]})"
                raise StaleError(f"{self.root}: {cause}. Run `{command}`.")

    def require_whole(self, tables: Iterable[Table]) -> None:
        """Refuse if any of these is damaged, or any table that they were made from."""
        unvisited = {table.id: table for table in self.tables()}
        waiting = [table.id for table in tables]
        while waiting:
            if table := unvisited.pop(waiting.pop(), None):
                table.parts()
                waiting += table.manifest.recipe.inputs

    def _put(self, table: Table) -> None:
        self._tables.setdefault(table.name, {})[table.shard] = table


class WorkspaceUpdate(Workspace):
    """A workspace as it will be once the command that holds its lock succeeds."""

    def __init__(
        self, builds: Builds, start: Build, *, publish: bool, checksums: Checksums = file_checksums
    ) -> None:
        super().__init__(builds.root, start)
        self.served = Workspace(builds.root, builds.current)
        self.planned_keys: set[str] = set()
        self._will_publish, self._checksums = publish, checksums
        set_aside_damage(self.tables(), checksums)

    def plan(self, name: str, shard: str, recipe: TableRecipe) -> Table:
        """The table that this recipe makes, now part of the build. It may be complete already."""
        table = _table_for(self._folder / name / shard, recipe)
        if table != self.find(name, shard):
            set_aside_damage([table], self._checksums)
        self._put(table)
        self.planned_keys.add(table.key)
        return table

    def forget(self, *tables: Table) -> None:
        for table in tables:
            del self._tables[table.name][table.shard]

    def refuse_loss(self, loss: str, remedy: str) -> None:
        """Stop an update that would publish this loss. One that is held for review goes on."""
        if not self._will_publish:
            log.warning("%s", loss)
            return
        raise InputError(
            f"{self.root}: nothing was published. {loss} {remedy} To accept the loss, repeat the "
            "command with --no-publish, and then run `wikiweave publish`."
        )


def open_workspace(path: str | Path) -> Workspace:
    root = Path(path)
    if not (build := current_build(root)):
        raise _no_build(Builds.of(root))
    return Workspace(root, build)


def open_for_review(path: str | Path, unpublished: bool) -> Workspace:
    """The unpublished build, or else the current one, with a hint if another is waiting."""
    root = Path(path)
    if not unpublished:
        if (root / UNPUBLISHED).exists():
            log.warning("This reads the current build. For the one that waits, add --unpublished.")
        return open_workspace(root)
    if not (build := Builds.of(root).unpublished):
        raise InputError(f"{root}: has no unpublished build. Make one with --no-publish.")
    return Workspace(root, build)


@contextmanager
def locked_builds(path: str | Path, *, create: bool = False) -> Iterator[Builds]:
    root = Path(path)
    # A first build that is still running has tables, and holds the lock.
    if not (create or (root / "tables").is_dir()):
        raise _no_build(Builds.of(root))
    with writer_lock(root, "workspace"):
        remove_unfinished(root)
        yield Builds.of(root)


@contextmanager
def update_workspace(
    path: str | Path,
    *,
    create: bool = False,
    publish: bool = True,
    checksums: Checksums = file_checksums,
) -> Iterator[WorkspaceUpdate]:
    """Lock the workspace. If the block succeeds, publish its tables or hold them for review."""
    with locked_builds(path, create=create) as builds:
        start = builds.start_of_update(publish)
        if not (start or create):
            raise _no_build(builds)
        update = WorkspaceUpdate(builds, start, publish=publish, checksums=checksums)
        yield update
        builds.publish(update.build) if publish else builds.hold(update.build)
        builds.prune(update.planned_keys)
        if Builds.of(builds.root).unpublished:
            log.warning(
                "%s. See it with `wikiweave sections diff`, and serve it with `wikiweave publish`.",
                "An unpublished build is still waiting" if publish else "The build is unpublished",
            )


def _table_for(shard_folder: Path, recipe: TableRecipe) -> Table:
    """A table of format 1 has another name for the same recipe, so manifests are compared too."""
    named = shard_folder / recipe.fingerprint
    for table in map(Table, [] if named.is_dir() else table_folders(shard_folder)):
        with suppress(InputError):
            if table.manifest.recipe.fingerprint == recipe.fingerprint:
                return table
    return Table(named)


def _no_build(builds: Builds) -> InputError:
    root = builds.root
    if builds.unpublished:
        return InputError(
            f"{root}: its first build is not published yet. Run `wikiweave publish -w {root}`, or "
            "go on building with --no-publish."
        )
    return InputError(
        f"{root}: is not a workspace, or its first build has not finished. "
        f"Make one with `wikiweave run DUMPS -w {root}`."
    )
