"""The label file's tables, and the steps from each format to the next."""

import sqlite3
from collections.abc import Callable
from datetime import UTC, datetime

from wikiweave.sections.labels.judgements import question_key, voter_key

_FORMAT_1 = """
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
CREATE INDEX by_pair ON judgements (source_lang, target_lang)
"""
_FORMAT_2 = """
ALTER TABLE judgements ADD account TEXT NOT NULL DEFAULT '';
ALTER TABLE judgements ADD settles INTEGER NOT NULL DEFAULT 0;
ALTER TABLE judgements ADD frequencies TEXT NOT NULL DEFAULT '[]';
ALTER TABLE judgements ADD imported INTEGER NOT NULL DEFAULT 0;
ALTER TABLE judgements ADD voter TEXT;
ALTER TABLE judgements ADD question TEXT;
-- Orders one labeller's answers. Unlike `time`, it is never later than the row's arrival.
ALTER TABLE judgements ADD counts_from TEXT;
-- Rises with every change of the file, so that a server can read only what is new.
ALTER TABLE judgements ADD revision INTEGER NOT NULL DEFAULT 1;
UPDATE judgements SET
    voter = voter_key(labeller),
    question = question_key(
        source_title, IIF(source_lang = target_lang, json_extract(target_titles, '$[0]'), '')
    ),
    counts_from = time;
-- A row with a future time arrived after those before it, and before those after it.
UPDATE judgements SET counts_from = ordered.latest
FROM (
    SELECT id, MAX(IIF(time > now(), '', time)) OVER (ORDER BY id) AS latest FROM judgements
) AS ordered
WHERE judgements.id = ordered.id AND time > now();
DROP INDEX by_pair;
CREATE INDEX by_question ON judgements (source_lang, target_lang, question);
CREATE INDEX by_voter ON judgements (voter, source_lang, target_lang);
CREATE INDEX by_revision ON judgements (revision);
CREATE TABLE labellers (
    voter TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    is_maintainer INTEGER NOT NULL DEFAULT 0,
    invitation_hash TEXT UNIQUE,
    revoked TEXT
);
CREATE TABLE sessions (hash TEXT PRIMARY KEY, voter TEXT NOT NULL, expires TEXT NOT NULL)
"""
_STEPS = _FORMAT_1, _FORMAT_2
LABEL_FORMAT = len(_STEPS)


def migrate(database: sqlite3.Connection, version: int) -> None:
    """To today's format, within the caller's transaction. An empty database has version 0."""
    functions: tuple[Callable[..., str], ...] = voter_key, question_key, now
    for function in functions:
        database.create_function(function.__name__, -1, function)
    for step in _STEPS[version:]:
        # `executescript` would commit.
        for statement in step.split(";\n"):
            database.execute(statement)
    database.execute(f"PRAGMA user_version = {LABEL_FORMAT}")


def now() -> str:
    return timestamp(datetime.now(UTC))


def timestamp(moment: datetime) -> str:
    """Sorts as text. A time without a zone is taken as UTC."""
    moment = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")
