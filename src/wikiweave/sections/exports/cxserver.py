"""The SQLite table of section titles that Wikimedia's cxserver loads."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from wikiweave.errors import InputError
from wikiweave.progress import log
from wikiweave.sections.exports.cxserver_rows import CxserverRow
from wikiweave.storage import replacing

_COLUMNS = """(
    source_language TEXT, target_language TEXT, source_title TEXT, target_title TEXT,
    frequency INTEGER
)"""
_ROW = "source_language, target_language, source_title, target_title, frequency"
# Nothing in cxserver's table says who made a row, so ours are listed beside it.
_PREPARE = f"""
CREATE TABLE IF NOT EXISTS titles {_COLUMNS};
CREATE INDEX IF NOT EXISTS title_source_target ON titles (source_language, target_language);
CREATE TABLE IF NOT EXISTS wikiweave_titles {_COLUMNS};
CREATE TEMP TABLE offered {_COLUMNS};
DELETE FROM titles WHERE rowid IN (
    SELECT MAX(rowid) FROM titles WHERE ({_ROW}) IN (SELECT {_ROW} FROM wikiweave_titles)
    GROUP BY {_ROW}
);
DELETE FROM wikiweave_titles;
"""
_ADD_OURS = f"""
INSERT INTO wikiweave_titles SELECT * FROM offered
WHERE (source_language, target_language, source_title) NOT IN (
    SELECT source_language, target_language, source_title FROM titles
    WHERE source_language || target_language || source_title IS NOT NULL
);
INSERT INTO titles ({_ROW}) SELECT * FROM wikiweave_titles;
"""


def write_cxserver_table(rows: Iterable[CxserverRow], out: Path, merge: bool) -> int:
    """Returns the number of our rows."""
    if merge and not out.is_file():
        raise InputError(f"{out}: no such file to merge into. Name cxserver's table with --out.")
    try:
        with replacing(out) as scratch, closing(sqlite3.connect(scratch)) as database:
            if out.is_file():
                with closing(sqlite3.connect(out)) as earlier:
                    earlier.backup(database)
            database.executescript(_PREPARE)
            if (others := _count(database, "titles")) and not merge:
                raise InputError(
                    f"{out}: holds {others:,} rows that wikiweave did not write. "
                    "Pass --merge to keep them, or name another file."
                )
            database.executemany("INSERT INTO offered VALUES (?, ?, ?, ?, ?)", rows)
            database.executescript(_ADD_OURS)
            offered, written = _count(database, "offered"), _count(database, "wikiweave_titles")
    except sqlite3.DatabaseError as error:
        raise InputError(
            f"{out}: cannot be written as cxserver's table ({error}). Name another file."
        ) from error
    if merge:
        log.info("Others' rows kept: %d. Ours left out for them: %d.", others, offered - written)
    return written


def _count(database: sqlite3.Connection, table: str) -> int:
    return int(database.execute(f"SELECT COUNT(*) FROM {table}").fetchone()[0])
