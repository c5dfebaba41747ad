"""The label file. A judgement is on disk before it is acknowledged, and none is ever deleted."""

import json
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from wikiweave.errors import InputError, NotFoundError, StorageError
from wikiweave.sections.labels.judgements import Judgement
from wikiweave.storage import replacing
from wikiweave.workspace.pairs import Pair

LABEL_FILE = "labels.sqlite"
LABEL_FORMAT = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE judgements (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source_lang TEXT NOT NULL,
    source_title TEXT NOT NULL,
    target_lang TEXT NOT NULL,
    target_titles TEXT NOT NULL,
    verdict TEXT NOT NULL,
    labeller TEXT NOT NULL,
    time TEXT NOT NULL,
    undone TEXT
);
CREATE INDEX by_pair ON judgements (source_lang, target_lang);
PRAGMA user_version = {LABEL_FORMAT};
COMMIT;
"""
_COLUMNS = ("source_lang", "source_title", "target_lang", "verdict", "labeller", "time")
_INSERT = f"INSERT INTO judgements (target_titles, {', '.join(_COLUMNS)}) VALUES (?{', ?' * 6})"
_SELECT = f"SELECT id, target_titles, {', '.join(_COLUMNS)} FROM judgements"


class LabelStore:
    """Threads may share one, and processes the file."""

    def __init__(self, workspace: Path) -> None:
        self.path = workspace / LABEL_FILE
        # SQLite makes waiting writers poll, which a lock does not.
        self._lock = threading.Lock()

    def add(self, judgements: Iterable[Judgement]) -> list[Judgement]:
        """The judgements as stored, with their ids and times. All are stored, or none."""
        checked = [replace(j.checked(), time=j.time or _now()) for j in judgements]
        stored = []
        with self._transaction() as database:
            for judgement in checked:
                titles = json.dumps(judgement.target_titles, ensure_ascii=False)
                row = database.execute(_INSERT, [titles, *(vars(judgement)[c] for c in _COLUMNS)])
                stored.append(replace(judgement, id=row.lastrowid or 0))
        return stored

    def undo(self, number: int, labeller: str) -> Judgement:
        with self._transaction() as database:
            found = _read(database, "undone IS NULL AND id = ? AND labeller = ?", number, labeller)
            if not found:
                raise NotFoundError(f"{labeller} has no label {number} to undo.")
            database.execute("UPDATE judgements SET undone = ? WHERE id = ?", (_now(), number))
        return found[0]

    def history(self, pair: Pair | None = None, *, undone: bool = False) -> list[Judgement]:
        """The judgements, oldest first. Those that were undone only if asked for."""
        if not self.path.exists():
            return []
        where = "TRUE" if undone else "undone IS NULL"
        where += " AND source_lang = ? AND target_lang = ?" if pair else ""
        with self._transaction() as database:
            return _read(database, where, *(pair or ()))

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            if not self.path.exists():
                self._create()
            with self._lock, closing(sqlite3.connect(self.path, timeout=30)) as database, database:
                # Without a write-ahead log, a copy of this one file is a whole backup.
                database.execute("PRAGMA synchronous = EXTRA")
                self._check_format(database)
                yield database
        except (sqlite3.DatabaseError, OSError) as error:
            raise StorageError(
                f"{self.path}: cannot be used ({error}). Check its permissions and the free "
                "space, or restore it from a copy."
            ) from error

    def _check_format(self, database: sqlite3.Connection) -> None:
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

    def _create(self) -> None:
        """The file appears with its table in it, so an empty file is always a damaged one."""
        with FileLock(self.path.with_suffix(".lock")):
            if not self.path.exists():
                with replacing(self.path) as scratch, closing(sqlite3.connect(scratch)) as database:
                    database.executescript(_SCHEMA)


def _read(database: sqlite3.Connection, where: str, *values: object) -> list[Judgement]:
    return [
        Judgement(
            id=number,
            target_titles=tuple(json.loads(titles)),
            **dict(zip(_COLUMNS, cells, strict=True)),
        )
        for number, titles, *cells in database.execute(
            f"{_SELECT} WHERE {where} ORDER BY time, id", values
        )
    ]


def _now() -> str:
    return timestamp(datetime.now(UTC))


def timestamp(moment: datetime) -> str:
    """Sorts as text. A time without a zone is taken as UTC."""
    moment = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")
