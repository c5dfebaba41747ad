"""Another system's answers, such as a machine translation's, read from a table."""

import math
from pathlib import Path

from wikiweave.errors import InputError
from wikiweave.languages import title_key
from wikiweave.sections.evaluation.held_out import Rankings
from wikiweave.sections.labels import read_title_pairs
from wikiweave.workspace.pairs import Pair

MAX_RANK = 1000


def read_rankings(path: str | Path) -> Rankings:
    """A query's rows are ordered by `rank`, else by `probability`, else as in the file."""
    rows: dict[Pair, dict[str, list[tuple[float, float, str]]]] = {}
    for line, label, cells in read_title_pairs(path, ("rank", "probability")):
        try:
            rank, probability = (float(cell.replace(",", ".") or "nan") for cell in cells)
        except ValueError:
            rank = probability = math.inf
        if probability < 0 or probability > 1 or abs(rank) > MAX_RANK:
            raise InputError(
                f"{path}, line {line}: a rank must be a number up to {MAX_RANK}, and a probability "
                "one from 0 to 1. Mend the row, or remove the column."
            )
        listed = rows.setdefault(label.pair, {}).setdefault(title_key(label.source_title), [])
        listed.append((rank, probability, title_key(label.target_title)))
    if not rows:
        raise InputError(f"{path}: holds no answers. Add a row for each pair of titles.")
    return {
        pair: {key: _ordered(listed) for key, listed in queries.items()}
        for pair, queries in rows.items()
    }


def _ordered(listed: list[tuple[float, float, str]]) -> list[tuple[str, float]]:
    def place(row: tuple[float, float, str]) -> tuple[float, ...]:
        return tuple(math.inf if math.isnan(value) else value for value in (row[0], -row[1]))

    ranking: list[tuple[str, float]] = []
    for rank, probability, key in sorted(listed, key=place):
        # The ranks that a file leaves out are wrong answers.
        skipped = 0 if math.isnan(rank) else int(rank) - 1 - len(ranking)
        ranking += [("", math.nan)] * skipped + [(key, probability)]
    return ranking
