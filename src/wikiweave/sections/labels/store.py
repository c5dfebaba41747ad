"""The label file's judgements. Each is on disk before it is acknowledged, and none is deleted."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from wikiweave.errors import InputError, NotFoundError
from wikiweave.sections.labels.database import LabelDatabase, latest_revision, next_revision
from wikiweave.sections.labels.judgements import Judgement
from wikiweave.sections.labels.schema import now
from wikiweave.workspace.pairs import Pair

_TEXTS = ("source_lang", "source_title", "target_lang", "verdict", "labeller", "time", "account")
_COLUMNS = (*_TEXTS, "target_titles", "frequencies", "settles", "counts_from", "imported")
_WRITTEN = (*_COLUMNS, "voter", "question", "revision")
_INSERT = f"INSERT INTO judgements ({', '.join(_WRITTEN)}) VALUES (?{', ?' * (len(_WRITTEN) - 1)})"
_SELECT = f"""
SELECT id, {", ".join(_COLUMNS)}, undone, revoked
FROM judgements LEFT JOIN labellers USING (voter)
"""
_OF_PAIR = "source_lang = ? AND target_lang = ?"
_QUESTION = "source_lang, target_lang, question"


class Record(NamedTuple):
    """A judgement, and what the file knows of it."""

    judgement: Judgement
    counts_from: str
    """Of one labeller's answers to a question, the one where this is latest counts."""
    imported: bool = False
    undone: bool = False
    revoked: bool = False

    @property
    def stands(self) -> bool:
        return not (self.undone or self.revoked)


class LabelStore:
    def __init__(self, workspace: Path) -> None:
        self.database = LabelDatabase(workspace)
        self.path = self.database.path

    def add(self, judgements: Iterable[Judgement]) -> list[Judgement]:
        """The judgements as stored, with their ids and times. All are stored, or none.

        One that repeats its labeller's last answer, as after a double click, is stored once.
        """
        checked = [judgement.checked() for judgement in judgements]
        with self.database.writing() as database:
            return [_add(database, judgement) for judgement in checked]

    def add_imported(self, records: Iterable[Record]) -> None:
        with self.database.writing() as database:
            revision = next_revision(database)
            for record in records:
                _insert(database, record, revision)

    def undo(self, number: int, voter: str) -> Judgement:
        with self.database.writing() as database:
            found = _read(database, "undone IS NULL AND id = ? AND voter = ?", number, voter)
            if not found:
                raise NotFoundError(f"You have no label {number} to undo.")
            database.execute(
                "UPDATE judgements SET undone = ?, revision = ? WHERE id = ?",
                (now(), next_revision(database), number),
            )
        return found[0].judgement

    def history(self, pair: Pair | None = None) -> list[Judgement]:
        """The judgements that are neither undone nor revoked, oldest first."""
        return [record.judgement for record in self.records(pair) if record.stands]

    def contested_history(self) -> list[Judgement]:
        """The `history` of the questions that have more than one row."""
        several = f"SELECT {_QUESTION} FROM judgements GROUP BY {_QUESTION} HAVING COUNT(*) > 1"
        with self.database.reading() as database:
            records = _read(database, f"({_QUESTION}) IN ({several})")
        return [record.judgement for record in records if record.stands]

    def records(self, pair: Pair | None = None) -> list[Record]:
        """Every row, oldest first."""
        with self.database.reading() as database:
            return _read(database, _OF_PAIR if pair else "TRUE", *(pair or ()))

    def revision(self) -> int:
        with self.database.reading() as database:
            return latest_revision(database)

    def size(self) -> int:
        """The number of rows, with those that were undone."""
        with self.database.reading() as database:
            return int(database.execute("SELECT MAX(id) FROM judgements").fetchone()[0] or 0)

    def changes(self, since: int, most: int) -> tuple[int, list[Record] | None]:
        """The revision, and every row of each question that has changed. None if `most` have."""
        changed = f"SELECT {_QUESTION} FROM judgements WHERE revision > ? LIMIT ?"
        with self.database.reading() as database:
            revision = latest_revision(database)
            if revision < since or len(database.execute(changed, (since, most)).fetchall()) == most:
                return revision, None
            return revision, _read(database, f"({_QUESTION}) IN ({changed})", since, most)

    def own_progress(self, pair: Pair, voter: str) -> tuple[int, Judgement | None]:
        """How many questions a labeller has answered, and their last judgement."""
        own = f"voter = ? AND {_OF_PAIR} AND undone IS NULL"
        with self.database.reading() as database:
            answered, last = database.execute(
                "SELECT COUNT(DISTINCT IIF(verdict = 'skip', NULL, question)), MAX(id) "
                f"FROM judgements WHERE {own}",
                (voter, *pair),
            ).fetchone()
            return answered, _read(database, "id = ?", last)[0].judgement if last else None


def _add(database: sqlite3.Connection, new: Judgement) -> Judgement:
    revoked = "SELECT 1 FROM labellers WHERE voter = ? AND revoked IS NOT NULL"
    if database.execute(revoked, [new.voter]).fetchone():
        raise InputError(f"A maintainer has revoked {new.labeller}'s answers.", code="revoked")
    standing = _read(database, f"{_OF_PAIR} AND question = ?", *new.pair, new.question)
    standing = [record for record in standing if record.stands]
    # A settlement is repeated only if no one has answered since.
    own = [r for r in standing if new.settles or r.judgement.voter == new.voter]
    last = own[-1].judgement if own and not own[-1].imported else None
    if last and replace(last, id=0, time="") == replace(new, time=""):
        return last
    # The clock may have been set back.
    counts_from = max([now(), *(record.counts_from for record in standing)])
    new = replace(new, time=new.time or now())
    return replace(new, id=_insert(database, Record(new, counts_from), next_revision(database)))


def _insert(database: sqlite3.Connection, record: Record, revision: int) -> int:
    j = record.judgement
    lists = (json.dumps(listed, ensure_ascii=False) for listed in (j.target_titles, j.frequencies))
    row = *(getattr(j, name) for name in _TEXTS), *lists, j.settles, record.counts_from
    cursor = database.execute(_INSERT, (*row, record.imported, j.voter, j.question, revision))
    return cursor.lastrowid or 0


def _read(database: sqlite3.Connection, where: str, *values: object) -> list[Record]:
    rows = database.execute(f"{_SELECT} WHERE {where} ORDER BY counts_from, id", values)
    return list(map(_record, rows))


def _record(row: Sequence[Any]) -> Record:
    number, *texts, titles, frequencies, settles, counts_from, imported, undone, revoked = row
    judgement = Judgement(
        id=number,
        target_titles=tuple(json.loads(titles)),
        frequencies=tuple(json.loads(frequencies)),
        settles=bool(settles),
        **dict(zip(_TEXTS, texts, strict=True)),
    )
    return Record(judgement, counts_from, bool(imported), bool(undone), bool(revoked))
