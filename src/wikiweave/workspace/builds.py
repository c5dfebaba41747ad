"""The builds that a workspace keeps: the one that readers see, the one before, and one to come."""

import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from wikiweave.errors import StorageError
from wikiweave.progress import log
from wikiweave.storage import fingerprint, read_versioned, write_versioned
from wikiweave.workspace.migrations import migrated_settings
from wikiweave.workspace.table import Table, table_folders

WORKSPACE_FORMAT = 2
CURRENT = "current"
BACKUP = "current.backup"
UNPUBLISHED = "unpublished"


@dataclass(frozen=True)
class Build:
    """One without tables does not exist, and is false."""

    tables: list[str] = field(default_factory=list)
    """Their ids."""
    settings: Mapping[str, Any] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.tables)

    @property
    def id(self) -> str:
        return fingerprint(self.tables)


@dataclass(frozen=True)
class Builds:
    root: Path
    current: Build
    previous: Build
    unpublished: Build
    base: list[str]
    """The tables that were current when the unpublished build was started."""

    @classmethod
    def of(cls, root: Path) -> "Builds":
        published, waiting = _read_published(root), _read(root / UNPUBLISHED)
        return cls(
            root,
            current=_build(root, published, "tables", "settings"),
            previous=_build(root, published, "previous", "previous_settings"),
            unpublished=_build(root, waiting, "tables", "settings"),
            base=waiting.get("base", []),
        )

    def start_of_update(self, publish: bool) -> Build:
        """Only an update that is held goes on from a held one, so nothing unreviewed slips out."""
        return self.current if publish else self.unpublished or self.current

    def publish(self, build: Build) -> None:
        """Switch readers over in one write. An unchanged build keeps the one before it."""
        previous = self.previous if build == self.current else self.current
        content = {
            "tables": build.tables,
            "settings": build.settings,
            "previous": previous.tables,
            "previous_settings": previous.settings,
        }
        for name in (CURRENT, BACKUP):
            if not _holds(self.root / name, content):
                write_versioned(self.root / name, WORKSPACE_FORMAT, content, checksum=True)
        if build == self.unpublished:
            (self.root / UNPUBLISHED).unlink(missing_ok=True)

    def hold(self, build: Build) -> None:
        """Keep a build for review, in place of any that was waiting."""
        base = self.base if self.unpublished else self.current.tables
        content = {"tables": build.tables, "settings": build.settings, "base": base}
        write_versioned(self.root / UNPUBLISHED, WORKSPACE_FORMAT, content, checksum=True)

    @property
    def kept_tables(self) -> set[str]:
        return {*self.current.tables, *self.previous.tables, *self.unpublished.tables}

    def prune(self, planned_keys: Iterable[str] = ()) -> None:
        """Delete the tables that the builds on disk no longer have."""
        kept = Builds.of(self.root).kept_tables
        folders = [self.root / "tables" / table_id for table_id in self.kept_tables - kept]
        # Other keys may hold an interrupted command's work, which is still worth resuming.
        folders += [f for key in planned_keys for f in table_folders(self.root / "tables" / key)]
        for folder in folders:
            if Table(folder).id not in kept:
                shutil.rmtree(folder, ignore_errors=True)


def current_build(root: Path) -> Build:
    """The build that readers see, whatever the state of an unpublished one."""
    return _build(root, _read_published(root), "tables", "settings")


def _build(root: Path, content: Mapping[str, Any], tables: str, settings: str) -> Build:
    ids = content.get(tables, [])
    return Build(ids, content[settings] if settings in content else migrated_settings(root, ids))


def _read_published(root: Path) -> dict[str, Any]:
    """The backup stands in for a `current` that is lost, until the next publication repairs it."""
    damaged = []
    for file in (root / CURRENT, root / BACKUP):
        try:
            content = _read(file)
        except StorageError:
            damaged.append(file)
            continue
        if content:
            for lost in damaged:
                log.warning("%s: is damaged, so its backup is used until the next build.", lost)
            return content
    if damaged:
        raise StorageError(
            f"{damaged[0]}: is damaged, and has no good backup. Restore it from a copy. Or delete "
            f"it and {BACKUP}, and repeat `wikiweave run` with all its settings and any --labels "
            "file, which the workspace then forgets. Finished tables are used again."
        )
    return {}


def _holds(file: Path, content: Mapping[str, Any]) -> bool:
    try:
        return _read(file) == content
    except StorageError:
        return False


def _read(file: Path) -> dict[str, Any]:
    try:
        return read_versioned(file, WORKSPACE_FORMAT)
    except (FileNotFoundError, NotADirectoryError):
        return {}
