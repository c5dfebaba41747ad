"""Reading and writing text tables, in the forms that people and spreadsheets save them in."""

import csv
import io
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any

import webencodings

from wikiweave.errors import InputError
from wikiweave.progress import log
from wikiweave.storage import replacing

HEADER_WITHIN_LINES = 30
MAX_LINE_CHARACTERS = 100_000
_READ_BYTES = 1 << 13
_DATABASES = (".db", ".sqlite", ".sqlite3")
_SQLITE_HEADER = b"SQLite format 3\0"
_SEPARATORS = "\t,;|"
# Matches a formula, or quotes that a spreadsheet would read as its own quoting.
_FORMULA = re.compile(r"""['"]*[=+@-]|'*"[^",]*(?:,|"")(?:[^"]|"")*"$""")
# Groups of three digits, after a first group that does not start with 0.
_GROUPED = re.compile(
    r"[1-9]\d{0,2}(?P<mark>[,.\s'])\d{3}(?:(?P=mark)\d{3})*(?:(?!(?P=mark))[,.]\d+)?"
)
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


@dataclass(frozen=True)
class _Layout:
    separator: str
    quoted: bool
    width: int
    positions: list[int]


def read_rows(
    stream: IO[bytes],
    name: str,
    columns: Sequence[str],
    optional: Sequence[str] = (),
    other_names: Mapping[str, str] | None = None,
) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's line number and its trimmed cells, in the order of `columns` and `optional`.

    Empty rows and repeats of the header are skipped. A missing cell is empty.
    """
    lines = _text_lines(stream, name)
    seen: list[set[str]] = []
    try:
        for number, line in enumerate(islice(lines, HEADER_WITHIN_LINES), 1):
            _refuse_null_characters(line, name)
            seen.append(set(map(_column_name, re.split(f"[{_SEPARATORS}]", line))))
            if layout := _layout_of(line, columns, optional, other_names or {}):
                yield from _body(lines, layout, number, name, columns)
                return
    except UnicodeError as error:
        raise _wrong_encoding(name) from error
    nearest = max(seen, key=lambda names: len(names & set(columns)), default=set())
    if 0 < len(missing := [column for column in columns if column not in nearest]) < len(columns):
        raise InputError(
            f"{name}: its header lacks {', '.join(missing)}. Name the columns {', '.join(columns)}."
        )
    raise InputError(
        f"{name}: no header in its first {HEADER_WITHIN_LINES} lines. "
        f"Add a line that names the columns {', '.join(columns)}."
    )


def read_lines(path: Path) -> list[str]:
    """Return the non-empty lines of a file that has one column and no header."""
    if not path.exists():
        raise InputError(f"{path}: no such file. Check the path.")
    lines = map(str.strip, decoded(path.read_bytes(), str(path)).splitlines())
    if cells := [_unquote(line) for line in lines if line]:
        return cells
    raise InputError(f"{path}: is empty. Put one title on each line.")


def decoded(data: bytes, name: str) -> str:
    """Return the text of a file in UTF-8, or in UTF-16 with a byte-order mark."""
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeError as error:
        raise _wrong_encoding(name) from error
    _refuse_null_characters(text.partition("\n")[0], name)
    return text


def read_toml(path: str | Path, remedy: str) -> dict[str, Any]:
    try:
        return tomllib.loads(decoded(Path(path).read_bytes(), str(path)))
    except FileNotFoundError as error:
        raise InputError(f"{path}: no such file. Check the path.") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: is not TOML ({error}). {remedy}") from error


def _refuse_null_characters(line: str, name: str) -> None:
    """UTF-16 without a byte-order mark can be valid UTF-8, with a null after each letter."""
    if "\0" in line:
        raise _wrong_encoding(name)


def _wrong_encoding(name: str) -> InputError:
    return InputError(
        f"{name}: is not text in UTF-8, or in UTF-16 with a byte-order mark. Save it as UTF-8. "
        'In a spreadsheet, choose "CSV UTF-8".'
    )


def write_tsv(
    out: Path, header: Sequence[str], rows: Iterable[Sequence[str]], titles: Sequence[int]
) -> int:
    """Write the table and return its number of rows.

    The `titles` columns are protected from being read as formulas.
    """
    if out.suffix.lower() in (".csv", ".json", ".parquet", ".xlsx"):
        raise InputError(f"{out}: the table is tab-separated. Name it {out.stem}.tsv.")
    written = guarded = 0
    with writing_text(out, "a tab-separated table") as file:
        file.write("\t".join(header) + "\n")
        for row in rows:
            cells = list(row)
            for column in titles:
                cells[column] = spreadsheet_safe(row[column])
            guarded += cells != list(row)
            written += 1
            file.write("\t".join(cells) + "\n")
    if guarded:
        log.info("Added an apostrophe in %d rows, so that no title is read as a formula.", guarded)
    return written


@contextmanager
def writing_text(out: Path, what: str) -> Iterator[IO[str]]:
    """Yield a text file that replaces `out` once it is whole, compressed as the name says."""
    from fsspec.core import OpenFile
    from fsspec.implementations.local import LocalFileSystem
    from fsspec.utils import infer_compression

    if out.suffix.lower() in _DATABASES or is_database(out):
        raise InputError(
            f"{out}: is a database, which {what} must not replace. "
            "Name another file, or for cxserver's SQLite table use --format cxserver."
        )
    with (
        replacing(out) as scratch,
        OpenFile(
            LocalFileSystem(),
            str(scratch),
            "wt",
            compression=infer_compression(out.name),
            encoding="utf-8",
            newline="",
        ) as file,
    ):
        yield file


def is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The marks that a column has where they cannot group thousands, as in 0.125 or 12,5."""
    return {mark for cell in cells if not _GROUPED.fullmatch(cell) for mark in ",." if mark in cell}


def read_count(cell: str, decimal_marks: set[str]) -> float:
    """A number that is usually whole, or NaN. `1.200` is 1200, unless `.` is a decimal mark."""
    if (grouped := _GROUPED.fullmatch(cell)) and grouped["mark"] not in decimal_marks:
        cell = cell.replace(grouped["mark"], "")
    return float(cell.replace(",", ".") or "nan")


def spreadsheet_safe(cell: str) -> str:
    """Return the cell, with an apostrophe before it if a spreadsheet would run it as a formula.

    `read_rows` removes that apostrophe.
    """
    return "'" + cell if _FORMULA.match(cell) else cell


def decoded_lines(stream: IO[bytes], name: str, longest: int) -> Iterator[str]:
    """Yield each line of a file of texts, without its line ending."""
    try:
        for line in _text_lines(stream, name, longest):
            _refuse_null_characters(line, name)
            yield line.rstrip("\r\n")
    except UnicodeError as error:
        raise _wrong_encoding(name) from error


def _text_lines(stream: IO[bytes], name: str, longest: int = MAX_LINE_CHARACTERS) -> Iterator[str]:
    """Yield each line with its line ending, reading a small part of the stream at a time."""
    blocks = iter(partial(stream.read, _READ_BYTES * (longest // MAX_LINE_CHARACTERS)), b"")
    last = ""
    for text in webencodings.iter_decode(blocks, "utf-8", errors="strict")[0]:
        # The last line may continue in the next block.
        *lines, last = io.StringIO(last + text, newline="").readlines()
        if max(map(len, [*lines, last])) >= longest:
            raise InputError(
                f"{name}: has a line of over {longest:,} characters. "
                "Check that it is the right file."
            )
        yield from lines
    if last:
        yield last


def _column_name(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", cell.strip(" \t\r\n\"'#\ufeff\xa0").casefold())


def _layout_of(
    line: str, columns: Sequence[str], optional: Sequence[str], other_names: Mapping[str, str]
) -> _Layout | None:
    for separator in _SEPARATORS:
        names = [other_names.get(name, name) for name in map(_column_name, line.split(separator))]
        if set(columns) <= set(names):
            quoted = separator != "\t" or '"' in line
            # A column that is not there reads as the empty cell past the header's last.
            positions = [[*names, column].index(column) for column in (*columns, *optional)]
            return _Layout(separator, quoted, len(names), positions)
    return None


def _body(
    lines: Iterable[str], layout: _Layout, header_line: int, name: str, columns: Sequence[str]
) -> Iterator[tuple[int, list[str]]]:
    rows = csv.reader(
        lines,
        delimiter=layout.separator,
        quoting=csv.QUOTE_MINIMAL if layout.quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
    )
    number = header_line
    try:
        for row in rows:
            where, number = number + 1, header_line + rows.line_num
            if any(cell.strip() for cell in row[layout.width :]):
                raise InputError(
                    f"{name}, line {where}: {len(row)} cells under a header of {layout.width}. "
                    f"Put quotes around a cell that holds {layout.separator!r}."
                )
            cells = [row[at].strip() if at < len(row) else "" for at in layout.positions]
            if number > where and any("\n" in cell or "\r" in cell for cell in cells):
                raise InputError(
                    f"{name}, line {where}: a quoted cell continues to line {number}. "
                    "Close the quote, or remove the line break."
                )
            if not layout.quoted:
                cells = [_unquote(cell) if cell[:1] == '"' else cell for cell in cells]
            if any(cells) and cells[0].casefold().replace(" ", "_") != columns[0]:
                yield where, [c[1:] if c[:1] == "'" and _FORMULA.match(c) else c for c in cells]
    except csv.Error as error:
        raise InputError(f"{name}, line {number + 1}: {error}. Check its quotes.") from error


def _unquote(cell: str) -> str:
    """Return the cell without quotes that a spreadsheet added.

    Other quotes are part of the text.
    """
    quoted = _QUOTED.fullmatch(cell)
    if quoted and ('"' in quoted[1] or "," in quoted[1]):
        return quoted[1].replace('""', '"')
    return cell
