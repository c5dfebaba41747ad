"""An HTML dump can hold a page more than once, in any order. Only its newest revision is read."""

from array import array
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

import orjson

from wikiweave.corpus.bundles import Bundle
from wikiweave.corpus.dumps.header import Dump
from wikiweave.corpus.dumps.page import page_number
from wikiweave.corpus.dumps.pieces import Piece, pieces_of
from wikiweave.corpus.files import InputFile
from wikiweave.corpus.sites.titles import normalise_title
from wikiweave.progress import progress
from wikiweave.workspace.table import new_tally

REPEATED = "repeated title"


@dataclass
class _Records:
    """Numbers for each record, or 0 where it has none. Titles would not fit in memory."""

    title_hashes: "array[int]" = field(default_factory=lambda: array("q"))
    page_ids: "array[int]" = field(default_factory=lambda: array("q"))
    revisions: "array[int]" = field(default_factory=lambda: array("q"))
    times: "array[int]" = field(default_factory=lambda: array("q"))

    def add(self, record: bytes, dump: Dump) -> None:
        columns = self.title_hashes, self.page_ids, self.revisions, self.times
        for column, value in zip(columns, _numbers(record, dump), strict=True):
            column.append(value)

    def ages(self, rows: Sequence[int]) -> dict[int, int]:
        """Return what orders these records: their revision ids if all have one, else dates."""
        column = self.revisions if all(self.revisions[row] for row in rows) else self.times
        return {row: column[row] for row in rows}


def superseded_records(dumps: Iterable[Dump]) -> dict[InputFile, frozenset[int]]:
    """Return the records to skip in each HTML dump of one wiki, by their position in it."""
    records, spans = _Records(), {}
    for dump in (dump for dump in dumps if dump.is_html):
        first = len(records.times)
        with progress(f"Finding repeated pages in {dump.file.name}", dump.file.size) as advance:
            for piece in pieces_of(dump, 1):
                for record in piece.records(new_tally()):
                    records.add(record, dump)
                advance(piece.work)
        spans[dump.file] = range(first, len(records.times))
    older = _older_rows(records) if spans else set()
    return {
        file: frozenset(row - span.start for row in older if row in span)
        for file, span in spans.items()
    }


def without_records(pieces: Iterable[Piece], skipped: Collection[int]) -> Iterator[Piece]:
    """Yield the pieces without the records at these positions, which are counted."""
    first = 0
    for piece in pieces:
        if skipped and isinstance(piece, Bundle):
            cut = piece.cut
            piece.cut = [record for row, record in enumerate(cut, first) if row not in skipped]
            first += len(cut)
            if count := len(cut) - len(piece.cut):
                piece.counts["read"]["pages"] += count
                piece.counts["dropped"][REPEATED] += count
        yield piece


def _older_rows(records: _Records) -> set[int]:
    older: set[int] = set()
    # A page that was moved has two titles. Of equal revisions, neither title is known to be old.
    for rows in _repeats(records.page_ids):
        ages = records.ages(rows)
        newest = max(ages.values())
        older.update(row for row in rows if ages[row] < newest)
    for rows in _repeats(records.title_hashes):
        ages = records.ages([row for row in rows if row not in older])
        older.update(sorted(ages, key=lambda row: (ages[row], row))[:-1])
    return older


def _repeats(column: "array[int]") -> Iterable[list[int]]:
    """Return the rows of each value that occurs more than once."""
    import numpy as np

    values = np.asarray(column)
    distinct, counts = np.unique(values, return_counts=True)
    rows: dict[int, list[int]] = {}
    for row in np.flatnonzero(np.isin(values, distinct[(counts > 1) & (distinct != 0)])).tolist():
        rows.setdefault(column[row], []).append(row)
    return rows.values()


def _numbers(record: bytes, dump: Dump) -> tuple[int, int, int, int]:
    """A record that gives no article replaces none. It is counted when it is parsed."""
    try:
        fields = orjson.loads(record)
        body, namespace = fields["article_body"], fields.get("namespace", {}).get("identifier", 0)
        if namespace != 0 or not (body.get("html") or body.get("wikitext")):
            return 0, 0, 0, 0
        version = fields.get("version")
        revision = version.get("identifier") if isinstance(version, dict) else None
        return (
            hash(normalise_title(fields["name"], dump.site)),
            page_number(str(fields.get("identifier"))) or 0,
            page_number(str(revision)) or 0,
            _seconds(str(fields.get("date_modified"))),
        )
    except (ValueError, KeyError, TypeError, AttributeError):
        return 0, 0, 0, 0


def _seconds(written: str) -> int:
    try:
        when = datetime.fromisoformat(written)
    except ValueError:
        return 0
    return int(when.replace(tzinfo=when.tzinfo or UTC).timestamp())
