"""The builds that a workspace keeps: the one that readers see, the one before, and one to come."""

import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from wikiweave.storage import read_versioned, write_versioned
from wikiweave.workspace.table import Table

WORKSPACE_FORMAT = 1
CURRENT = "current"
UNPUBLISHED = "unpublished"


@dataclass(frozen=True)
class Builds:
    """A build is a list of table ids. An empty one does not exist."""

    root: Path
    current: list[str]
    previous: list[str]
    unpublished: list[str]
    base: list[str]
    """The build that was current when the unpublished one was started."""

    @classmethod
    def of(cls, root: Path) -> "Builds":
        published, waiting = (_read(root / name) for name in (CURRENT, UNPUBLISHED))
        current, previous = (published.get(key, []) for key in ("tables", "previous"))
        unpublished, base = (waiting.get(key, []) for key in ("tables", "base"))
        return cls(root, current, previous, unpublished, base)

    def start_of_update(self, publish: bool) -> list[str]:
        """Only an update that is held goes on from a held one, so nothing unreviewed slips out."""
        return self.current if publish else self.unpublished or self.current

    def publish(self, tables: list[str]) -> None:
        """Switch readers over in one write."""
        if tables != self.current:
            content = {"tables": tables, "previous": self.current}
            write_versioned(self.root / CURRENT, WORKSPACE_FORMAT, content)
        if tables == self.unpublished:
            (self.root / UNPUBLISHED).unlink(missing_ok=True)

    def hold(self, tables: list[str]) -> None:
        """Keep a build for review, in place of any that was waiting."""
        content = {"tables": tables, "base": self.base if self.unpublished else self.current}
        write_versioned(self.root / UNPUBLISHED, WORKSPACE_FORMAT, content)

    def prune(self, planned_keys: Iterable[str] = ()) -> None:
        """Delete the tables that the builds on disk no longer have."""
        now = Builds.of(self.root)
        kept = {*now.current, *now.previous, *now.unpublished}
        superseded = {*self.previous, *self.unpublished} - kept
        folders = [self.root / "tables" / table_id for table_id in superseded]
        # Other keys may hold an interrupted command's work, which is still worth resuming.
        folders += [f for key in planned_keys for f in (self.root / "tables" / key).glob("?" * 16)]
        for folder in folders:
            if Table(folder).id not in kept:
                shutil.rmtree(folder, ignore_errors=True)


def _read(pointer: Path) -> dict[str, list[str]]:
    try:
        return read_versioned(pointer, WORKSPACE_FORMAT)
    except (FileNotFoundError, NotADirectoryError):
        return {}
