"""Another system's answers, such as a machine translation's, read from a table."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from wikiweave.errors import InputError
from wikiweave.languages import title_key, wiki_code
from wikiweave.sections.evaluation.held_out import Rankings
from wikiweave.sections.labels.cxserver_usage import read_sqlite_rows
from wikiweave.sections.labels.files import Label, read_title_pairs
from wikiweave.tabular import decimal_marks, is_database, read_count
from wikiweave.workspace.pairs import Pair

MAX_RANK = 1000
ORDERING_COLUMNS = "rank", "probability", "frequency"


class _Answer(NamedTuple):
    """A number that the file does not give is NaN."""

    key: str
    rank: float
    probability: float
    frequency: float

    def place(self) -> tuple[float, ...]:
        order = self.rank, -self.probability, -self.frequency
        return tuple(math.inf if math.isnan(value) else value for value in order)


def read_rankings(path: str | Path) -> Rankings:
    """A query's rows are ordered by `rank`, `probability`, `frequency`, and then as in the file."""
    rows: dict[Pair, dict[str, list[_Answer]]] = {}
    is_sqlite = is_database(Path(path))
    read = list(
        _cxserver_rows(Path(path)) if is_sqlite else read_title_pairs(path, ORDERING_COLUMNS)
    )
    marks = decimal_marks(cells[-1] for *_, cells in read)
    for line, label, (*cells, count) in read:
        try:
            rank, probability = (float(cell.replace(",", ".") or "nan") for cell in cells)
            frequency = read_count(count, marks)
        except ValueError:
            rank = probability = frequency = math.inf
        if probability < 0 or probability > 1 or abs(rank) > MAX_RANK:
            raise InputError(
                f"{path}, line {line}: a rank must be a number up to {MAX_RANK}, a probability "
                "one from 0 to 1, and a frequency a number. Correct the row, or remove the column."
            )
        listed = rows.setdefault(label.pair, {}).setdefault(title_key(label.source_title), [])
        listed.append(_Answer(title_key(label.target_title), rank, probability, frequency))
    if not rows:
        raise InputError(f"{path}: holds no answers. Add a row for each pair of titles.")
    return {
        pair: {key: _ordered(listed) for key, listed in queries.items()}
        for pair, queries in rows.items()
    }


def _cxserver_rows(path: Path) -> Iterator[tuple[int, Label, list[str]]]:
    """In the form that `read_title_pairs` gives."""
    for number, row in enumerate(read_sqlite_rows(path), 1):
        source, title, target, answer, frequency = row
        if all(row[:4]):
            label = Label(wiki_code(source), title, wiki_code(target), answer)
            yield number, label, ["", "", str(frequency)]


def _ordered(listed: list[_Answer]) -> list[tuple[str, float]]:
    ranking: list[tuple[str, float]] = []
    for key, rank, probability, _ in sorted(listed, key=_Answer.place):
        # The ranks that a file leaves out are wrong answers.
        skipped = 0 if math.isnan(rank) else int(rank) - 1 - len(ranking)
        ranking += [("", math.nan)] * skipped + [(key, probability)]
    return ranking
