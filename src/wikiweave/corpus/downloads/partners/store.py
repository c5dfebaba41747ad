"""A partner's pages, kept as they arrive, so that a download resumes and is not repeated."""

import json
import sqlite3
import zlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass
from pathlib import Path

from wikiweave.errors import InputError, StorageError

STORE_FORMAT = 1


@dataclass(frozen=True)
class PartnerPage:
    title: str
    page_id: int | None = None
    revision: int | None = None
    redirect: str | None = None
    to_section: bool = False
    """Whether it redirects to a part of an article, which is then on a broader subject."""
    concept: str | None = None
    disambiguation: bool = False


Pages = dict[str, PartnerPage]
"""By title."""


class PageStore:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def pages(self) -> Pages:
        rows = self._database.execute("SELECT title, facts FROM pages")
        return {title: PartnerPage(*json.loads(facts)) for title, facts in rows}

    def wikitext(self, title: str) -> str:
        query = "SELECT wikitext FROM pages WHERE title = ?"
        return zlib.decompress(self._database.execute(query, [title]).fetchone()[0]).decode()

    def add(self, pages: Iterable[tuple[PartnerPage, str]]) -> None:
        """Store pages with their wikitext, all or none."""
        rows = [(p.title, json.dumps(astuple(p)), zlib.compress(t.encode(), 1)) for p, t in pages]
        with self._database:
            self._database.executemany("REPLACE INTO pages VALUES (?, ?, ?)", rows)

    def keep_only(self, titles: Collection[str]) -> None:
        if unused := [(title,) for title in self.pages() if title not in titles]:
            with self._database:
                self._database.executemany("DELETE FROM pages WHERE title = ?", unused)
            self._database.execute("VACUUM")


@contextmanager
def open_store(path: Path) -> Iterator[PageStore]:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path)) as database:
            if (found := database.execute("PRAGMA user_version").fetchone()[0]) > STORE_FORMAT:
                raise InputError(
                    f"{path}: has format {found}, and this wikiweave reads up to {STORE_FORMAT}. "
                    "Upgrade wikiweave."
                )
            database.executescript(
                f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; "
                f"PRAGMA user_version = {STORE_FORMAT}; "
                "CREATE TABLE IF NOT EXISTS pages (title TEXT PRIMARY KEY, facts, wikitext)"
            )
            yield PageStore(database)
    except (sqlite3.DatabaseError, zlib.error) as error:
        raise StorageError(
            f"{path}: cannot be used ({error}). Check the disk's free space, or delete the file, "
            "and repeat the command."
        ) from error


def stored_pages(path: Path) -> int:
    if not path.exists():
        return 0
    with open_store(path) as store:
        return len(store.pages())
