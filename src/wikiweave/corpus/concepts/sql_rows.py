"""The rows of a MySQL dump, whether an INSERT has one line or a line for each row."""

import re
from collections.abc import Iterable, Iterator, Sequence

from wikiweave.workspace.table import Tally

# Values can be binary, so bytes are parsed.
_VALUE = rb"(?:_binary )?'(?:[^'\\]++|\\.|'')*+'|[^,()'\s]++"
_INSERT = re.compile(rb"INSERT (?:IGNORE )?INTO \S+ (?:\([^()]*+\) )?VALUES\s*+")
_ESCAPE = re.compile(rb"\\(.)|''", re.DOTALL)
_ESCAPED = {
    b"0": b"\0",
    b"b": b"\b",
    b"n": b"\n",
    b"r": b"\r",
    b"t": b"\t",
    b"Z": b"\x1a",
    None: b"'",
}


def sql_rows(
    line_blocks: Iterable[bytes], columns: Sequence[str], wanted: Sequence[str], tally: Tally
) -> Iterator[list[bytes]]:
    """Yield the `wanted` values of each row, still as SQL.

    A column that the table lacks is empty.
    """
    values = (b"(%b)" % _VALUE if name in wanted else b"(?:%b)" % _VALUE for name in columns)
    # The last group matches anything that is not a row, so that it can be counted.
    row = re.compile(
        rb"\(%b\)(?:,\s*+|;|$)|(.+?(?:\),(?=\()|$))()" % b", ?".join(values), re.DOTALL
    )
    captured = [name for name in columns if name in wanted]
    positions = [captured.index(name) if name in captured else -1 for name in wanted]
    for lines in line_blocks:
        for line in lines.split(b"\n"):
            insert = _INSERT.match(line)
            if not (insert or line.startswith(b"(")):
                tally["read"]["footers"] += line.startswith(b"-- Dump completed")
                continue
            for found in row.findall(line.rstrip(), insert.end() if insert else 0):
                if found[-2]:
                    tally["dropped"]["malformed row"] += 1
                else:
                    yield [found[at] for at in positions]


def sql_text(value: bytes) -> str:
    """Return an SQL value as text, and NULL as empty. Raises UnicodeError if it is not UTF-8."""
    if not value.endswith(b"'"):
        if value.startswith(b"0x"):
            return bytes.fromhex(value[2:].decode()).decode()
        return "" if value == b"NULL" else value.decode()
    inner = value[value.index(b"'") + 1 : -1]
    if b"'" in inner or b"\\" in inner:
        inner = _ESCAPE.sub(lambda escape: _ESCAPED.get(escape[1], escape[1]), inner)
    return inner.decode()
