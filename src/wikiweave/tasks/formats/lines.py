"""Lines, cells and JSON, with errors that name the file and the line."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from wikiweave.errors import InputError
from wikiweave.progress import log
from wikiweave.tabular import decoded

Line = tuple[int, str]
PACKED = (".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")


def malformed(file: Path | str, line: int, cause: str) -> InputError:
    return InputError(f"{file}, line {line}: {cause}. docs/tasks.md describes the formats.")


def text_of(path: Path) -> str:
    if not path.is_file():
        raise InputError(f"{path}: no such file. Check the path.")
    if path.name.lower().endswith(PACKED):
        raise InputError(f"{path}: is an archive. Unpack it, and name one language's file.")
    return decoded(path.read_bytes(), str(path))


def numbered(text: str) -> Iterator[Line]:
    """Yield numbered lines. Only a line feed ends one, since the data has other line breaks."""
    return enumerate((line.removesuffix("\r") for line in text.split("\n")), 1)


def nonempty_lines(path: Path) -> list[Line]:
    return [(number, line) for number, line in numbered(text_of(path)) if line.strip()]


def blocks(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """Yield the groups of lines that empty lines separate."""
    return (list(run) for filled, run in groupby(lines, lambda x: bool(x[1].strip())) if filled)


def cells_of(file: Path | str, line: Line, *counts: int) -> list[str]:
    """Return a line's tab-separated cells. Quotes are text: official files leave some unclosed."""
    if len(cells := line[1].split("\t")) not in counts:
        expected = " or ".join(map(str, counts))
        raise malformed(file, line[0], f"has {len(cells)} tab-separated columns, not {expected}")
    return cells


def named_columns(path: Path, names: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
    (first, heading), *body = nonempty_lines(path) or [(1, "")]
    header = [name.strip().lower() for name in heading.split("\t")]
    if missing := [name for name in names if name not in header]:
        raise malformed(path, first, f"its tab-separated header lacks {', '.join(missing)}")
    positions = [header.index(name) for name in names]
    for line in body:
        cells = cells_of(path, line, len(header))
        yield line[0], [cells[position] for position in positions]


def json_of(path: Path) -> Any:
    try:
        return json.loads(text_of(path))
    except json.JSONDecodeError as error:
        raise malformed(path, error.lineno, f"is not JSON ({error.msg})") from error
    except RecursionError as error:
        raise malformed(path, 1, "is nested too deeply") from error


def malformed_record(path: Path, record: Any, cause: str) -> InputError:
    """Return the error for a JSON record, whose line is found by its id."""
    name = record.get("id") if isinstance(record, dict) else None
    line = text_of(path).partition(json.dumps(name))[0].count("\n") + 1 if name else 1
    return malformed(path, line, f"the record {name} {cause}" if name else f"a record {cause}")


def check_count(path: Path, lines: Sequence[int], expected: int, unit: str) -> None:
    """Refuse a wrong number of predictions. `lines` has the line at which each one starts."""
    if len(lines) != expected:
        line = lines[expected] if len(lines) > expected else lines[-1] if lines else 1
        raise InputError(
            f"{path}, line {line}: has {len(lines):,} {unit}, and the gold data {expected:,}. "
            "Give one for each, in order, and check the language and the split."
        )


def check_ids(path: Path, gold: Mapping[str, Any], predicted: Mapping[str, Any]) -> None:
    """Warn of missing and unknown ids, which the official scorers accept silently."""
    missing, unknown = gold.keys() - predicted.keys(), predicted.keys() - gold.keys()
    if len(missing) == len(gold):
        raise InputError(
            f"{path}: has none of the gold data's ids, such as {next(iter(gold))}. "
            "Check that both files are of one language and split."
        )
    if missing or unknown:
        counts = f"{len(missing):,}", f"{len(unknown):,}"
        log.warning("%s: gold ids without an answer: %s. Unknown ids, ignored: %s.", path, *counts)
