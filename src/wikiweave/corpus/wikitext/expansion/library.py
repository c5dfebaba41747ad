"""A wiki's templates and modules, and its other titles, in a file that is read page by page."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from wikiweave.errors import StorageError

LIBRARY_FORMAT = 1
MODULE_NAMESPACE = 828


class LibraryPage(NamedTuple):
    namespace: int
    title: str
    """Without its namespace."""
    source: str | None
    """None for a page that only `#ifexist` may ask about."""


class LibraryFile(NamedTuple):
    path: Path
    today: datetime
    """What the templates take for the present: the day of the dump."""


def write_library(path: Path, pages: Iterable[LibraryPage]) -> None:
    """Of pages with one title, the last counts."""
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(
            f"PRAGMA journal_mode = OFF; PRAGMA user_version = {LIBRARY_FORMAT};"
            "CREATE TABLE pages (namespace INTEGER, title TEXT, source TEXT)"
        )
        database.executemany("INSERT INTO pages VALUES (?, ?, ?)", pages)
        # Sorting once is far quicker than keeping millions of titles in order.
        database.execute("CREATE INDEX by_title ON pages (namespace, title)")


class Library:
    """Without a file it is empty, and knows of no page whether it exists."""

    def __init__(self, file: LibraryFile | None = None) -> None:
        self.file, self.today = file, file.today if file else datetime.now(UTC)
        self._database: sqlite3.Connection | None = None

    def source(self, namespace: int, title: str) -> str | None:
        row = self._row(namespace, title)
        return row[0] if row else None

    def has(self, namespace: int, title: str) -> bool | None:
        return self._row(namespace, title) is not None if self.file else None

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def _row(self, namespace: int, title: str) -> tuple[str | None] | None:
        if self.file is None:
            return None
        query = "SELECT source FROM pages WHERE namespace = ? AND title = ? ORDER BY rowid DESC"
        try:
            if self._database is None:
                address = f"{self.file.path.resolve().as_uri()}?immutable=1"
                self._database = sqlite3.connect(address, uri=True, check_same_thread=False)
            row: tuple[str | None] | None = self._database.execute(
                query, (namespace, title)
            ).fetchone()
        except sqlite3.DatabaseError as error:
            raise StorageError(
                f"{self.file.path}: cannot be read ({error}). Repeat the command."
            ) from error
        return row
