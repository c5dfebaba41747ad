"""cxserver's table as SQL, for MySQL and MariaDB."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from wikiweave.errors import InputError
from wikiweave.progress import log
from wikiweave.sections.exports.cxserver_rows import CxserverRow
from wikiweave.tabular import writing_text

MAX_STATEMENT_BYTES = 1 << 19
"""Half the smallest default of `max_allowed_packet`."""
MAX_TITLE_BYTES = (1 << 16) - 1
"""What a BLOB holds."""

# Text collations equate titles that differ in case, accents or trailing spaces, and cxserver's
# connection would turn four-byte characters into "?". Bytes suffer neither, and it decodes them.
_START = """\
-- cxserver's section titles, from wikiweave. Load with: mysql DATABASE < FILE
-- This replaces the table `titles` in one step, and keeps the old one as `titles_previous`.
SET NAMES utf8mb4;
DROP TABLE IF EXISTS titles_loading;
CREATE TABLE titles_loading (
    source_language VARBINARY(32) NOT NULL,
    target_language VARBINARY(32) NOT NULL,
    source_title BLOB NOT NULL,
    target_title BLOB NOT NULL,
    frequency INTEGER NOT NULL,
    INDEX title_source_target (source_language, target_language, source_title(255))
) ENGINE = InnoDB;
"""
_INSERT = "INSERT INTO titles_loading VALUES\n"
# `source FILE` and `mysql --force` go on after an error, so the rows are counted before the swap.
_END = """\
SET @is_complete = (SELECT COUNT(*) = {rows} FROM titles_loading);
SET @has_titles = (
    SELECT COUNT(*) FROM information_schema.tables
    WHERE table_schema = DATABASE() AND table_name = 'titles'
);
SET @step = IF(@is_complete, 'DROP TABLE IF EXISTS titles_previous', 'DO 0');
PREPARE step FROM @step;
EXECUTE step;
SET @step = CASE
    WHEN @is_complete AND @has_titles
        THEN 'RENAME TABLE titles TO titles_previous, titles_loading TO titles'
    WHEN @is_complete THEN 'RENAME TABLE titles_loading TO titles'
    ELSE 'DO rows_are_missing_so_titles_was_not_replaced'
END;
PREPARE step FROM @step;
EXECUTE step;
"""
# What these mean inside quotes depends on `sql_mode`, or on the client.
_UNSAFE = re.compile(r"['\\\x00-\x1f\x7f]")


def write_mysql_table(rows: Iterable[CxserverRow], out: Path) -> int:
    """Returns the number of rows."""
    written = 0
    with writing_text(out, "SQL text") as file:
        file.write(_START)
        for values in _batches(_values(rows)):
            file.write(_INSERT + ",\n".join(values) + ";\n")
            written += len(values)
        if not written:
            raise InputError(
                f"{out}: was not written, as no title has a trusted candidate and loading it would "
                "empty cxserver's table. Lower --min-probability, or add labels."
            )
        file.write(_END.format(rows=written))
    return written


def _values(rows: Iterable[CxserverRow]) -> Iterator[str]:
    too_long = 0
    for row in rows:
        texts = row[:-1]
        if any(len(text.encode()) > MAX_TITLE_BYTES for text in texts):
            too_long += 1
        else:
            yield f"({', '.join(map(_literal, texts))}, {row.frequency})"
    if too_long:
        log.warning("Rows left out (%d), as a title has over %d bytes.", too_long, MAX_TITLE_BYTES)


def _literal(text: str) -> str:
    return f"X'{text.encode().hex()}'" if _UNSAFE.search(text) else f"'{text}'"


def _batches(values: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = len(_INSERT)
    for value in values:
        added = len(value.encode()) + len(",\n")
        if size + added > MAX_STATEMENT_BYTES and batch:
            yield batch
            batch, size = [], len(_INSERT)
        batch.append(value)
        size += added
    if batch:
        yield batch
