"""The SQLite table of section titles that Wikimedia's cxserver loads."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import groupby
from pathlib import Path

import pyarrow.compute as pc

from wikiweave.errors import InputError
from wikiweave.progress import log, progress
from wikiweave.sections.results import CONFIDENT_FROM, Candidate, aligned_pairs, within_top
from wikiweave.storage import replacing
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.table import Table

TRUSTED_FROM = 0.25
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


def trusted(candidates: Sequence[Candidate]) -> list[Candidate]:
    """cxserver's clients take every title that they get as right, so weak ones are left out."""
    least = max(TRUSTED_FROM, candidates[0].probability / 2) if candidates else 0
    strong = [candidate for candidate in candidates if candidate.probability >= least]
    return strong if sum(c.probability for c in strong) >= CONFIDENT_FROM else []


def write_cxserver_table(
    ws: Workspace, out: Path, *, merge: bool, top: int, min_probability: float
) -> int:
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
            rows = _offered(ws, top, min_probability)
            database.executemany("INSERT INTO offered VALUES (?, ?, ?, ?, ?)", rows)
            database.executescript(_ADD_OURS)
            offered, written = _count(database, "offered"), _count(database, "wikiweave_titles")
    except sqlite3.DatabaseError as error:
        raise InputError(
            f"{out}: cannot be written as cxserver's table ({error}). Name another file."
        ) from error
    if merge:
        log.info("Kept %d rows. They cover the titles of %d of ours.", others, offered - written)
    return written


def _count(database: sqlite3.Connection, table: str) -> int:
    return int(database.execute(f"SELECT COUNT(*) FROM {table}").fetchone()[0])


def _offered(ws: Workspace, top: int, min_probability: float) -> Iterator[tuple[object, ...]]:
    pairs = aligned_pairs(ws)
    with progress("Exporting", len(pairs)) as advance:
        for pair, table in pairs.items():
            for title, candidates in _strong_candidates(table, top):
                kept = [c for c in trusted(candidates) if c.probability >= min_probability]
                for rank, candidate in enumerate(kept):
                    # The least frequencies that order the rows and make cxserver keep them all.
                    yield *pair, title, candidate.title, 2 if rank == 0 and kept[1:] else 1
            advance(1)


def _strong_candidates(table: Table, top: int) -> Iterator[tuple[str, list[Candidate]]]:
    wanted = within_top(top) & (pc.field("probability") >= TRUSTED_FROM)
    rows = table.read(["source_title", "target_title", "probability"], wanted).to_pydict()
    for title, group in groupby(zip(*rows.values(), strict=True), key=lambda row: row[0]):
        yield title, [Candidate(other, probability) for _, other, probability in group]
