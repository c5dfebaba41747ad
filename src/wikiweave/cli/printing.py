"""Results on stdout, as JSON or as aligned columns."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, is_dataclass
from typing import Any

from wikiweave.errors import first_few


def print_json(result: Any) -> None:
    """Print a dataclass or a dict as one line of JSON. `hit_at_1` is spelled `hit@1`."""

    def renamed(fields: Iterable[tuple[str, Any]]) -> dict[str, Any]:
        return {name.replace("_at_", "@"): value for name, value in fields}

    def plain(value: Any) -> Any:
        is_result = is_dataclass(value) and not isinstance(value, type)
        return asdict(value, dict_factory=renamed) if is_result else str(value)

    print(json.dumps(result, ensure_ascii=False, default=plain))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], digits: int = 3) -> None:
    """Print aligned columns: text to the left and numbers to the right."""
    from rich.cells import cell_len

    body = list(rows)
    lines = [list(header), *([_cell(value, digits) for value in row] for row in body)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    is_text = [isinstance(value, str) for value in (body[0] if body else header)]
    for line in lines:
        cells = []
        for cell, width, left in zip(line, widths, is_text, strict=True):
            padding = " " * (width - cell_len(cell))
            cells.append(cell + padding if left else padding + cell)
        print("  ".join(cells).rstrip())


def print_dumps(dumps: Mapping[str, Sequence[str]]) -> None:
    print("\nBuilt from:", *(f"  {first_few(names, 2)}" for names in dumps.values()), sep="\n")


def counted(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{reason} ({count:,})" for reason, count in counts.items())


def _cell(value: object, digits: int) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.{digits}f}"
    return f"{value:,}" if isinstance(value, int) else str(value)
