"""Transactions on the label file. Threads may share it, and so may processes."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from wikiweave.errors import InputError, StorageError
from wikiweave.sections.labels.schema import LABEL_FORMAT, migrate
from wikiweave.storage import replacing

LABEL_FILE = "labels.sqlite"
WAIT_SECONDS = 30


class LabelDatabase:
    def __init__(self, workspace: Path) -> None:
        self.path = workspace / LABEL_FILE
        # SQLite makes waiting writers poll, which a lock does not.
        self._writer = threading.Lock()
        self._has_existed = self.path.exists()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """What the block wrote is on disk when it ends."""
        with self._explained(), self._writer:
            if not self._exists():
                self._create()
                self._has_existed = True
            with self._connection() as database, database:
                # Without a write-ahead log, this one file holds every acknowledged label.
                database.execute("PRAGMA synchronous = EXTRA")
                database.execute("BEGIN IMMEDIATE")
                if (version := self._version(database)) < LABEL_FORMAT:
                    migrate(database, version)
                yield database

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One state of the file. A missing or older one is migrated in memory, and left alone."""
        exists = self._exists()
        with self._explained(), self._connection(in_memory=not exists) as database:
            database.execute("BEGIN")
            if (version := self._version(database) if exists else 0) == LABEL_FORMAT:
                yield database
                return
            with self._connection(in_memory=True) as copy:
                database.backup(copy)
                database.rollback()
                migrate(copy, version)
                yield copy

    def copy_to(self, out: Path) -> int:
        """Writers wait for the moment that this takes. Returns the number of judgements."""
        with replacing(out) as scratch, self._explained(), self._connection() as database:
            self._version(database)
            with closing(sqlite3.connect(scratch)) as copy:
                database.backup(copy)
            if (rows := _rows_in(scratch)) < (earlier := _rows_in(out)):
                raise InputError(
                    f"{out}: has {earlier:,} rows, and {self.path} only {rows:,}, so it is not "
                    "replaced. Restore the label file from it, or name another file."
                )
            return rows

    def _exists(self) -> bool:
        """A new file in place of one that is gone would hide the loss."""
        if self.path.exists():
            self._has_existed = True
        elif self._has_existed:
            raise StorageError(
                f"{self.path}: has been removed. Put it back, or restore it from a copy. "
                "To go on without its labels, start wikiweave again."
            )
        return self._has_existed

    def _connection(self, in_memory: bool = False) -> closing[sqlite3.Connection]:
        name = ":memory:" if in_memory else self.path
        return closing(sqlite3.connect(name, timeout=WAIT_SECONDS, isolation_level=None))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            raise StorageError(
                f"{self.path}: cannot be used ({error}). Check its permissions and the free "
                "space, or restore it from a copy."
            ) from error

    def _version(self, database: sqlite3.Connection) -> int:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > LABEL_FORMAT:
            raise InputError(
                f"{self.path}: has format {version}, and this wikiweave reads up to "
                f"{LABEL_FORMAT}. Upgrade wikiweave."
            )
        if version < 1:
            raise StorageError(
                f"{self.path}: has been emptied, or is not wikiweave's label file. Restore it from "
                "a copy, or delete it to start without labels."
            )
        return int(version)

    def _create(self) -> None:
        """The file appears with its tables in it, so an empty file is always a damaged one."""
        with FileLock(self.path.with_suffix(".lock")):
            if not self.path.exists():
                with (
                    replacing(self.path) as scratch,
                    closing(sqlite3.connect(scratch)) as database,
                    database,
                ):
                    database.execute("BEGIN")
                    migrate(database, 0)


def _rows_in(file: Path) -> int:
    """0 if it is not a label file."""
    address = f"{file.absolute().as_uri()}?mode=ro"
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(address, uri=True)) as database:
        return int(database.execute("SELECT COUNT(*) FROM judgements").fetchone()[0])
    return 0


def next_revision(database: sqlite3.Connection) -> int:
    return latest_revision(database) + 1


def latest_revision(database: sqlite3.Connection) -> int:
    return int(database.execute("SELECT MAX(revision) FROM judgements").fetchone()[0] or 0)
