"""Which rows of cxserver's table are labels.

The table does not say who made a row, but its `frequency` tells: a model's rows have 1, and a
machine translation's 100. Any other counts the translators who chose that title.
"""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from wikiweave.errors import InputError
from wikiweave.languages import title_key, wiki_code

NOT_BY_PEOPLE = {
    1: "frequency 1, as a model's rows have",
    100: "frequency 100, as machine translations have",
}
_COLUMNS = "source_language, source_title, target_language, target_title, frequency"


class UsageRow(NamedTuple):
    source_lang: str
    source_title: str
    target_lang: str
    target_title: str
    frequency: int


Usage = dict[tuple[str, str, str], Counter[str]]
"""By source language, source title and target language: how often each title was chosen."""


def exported_frequencies(titles: int) -> list[int]:
    """cxserver orders a title's rows by frequency, and drops those with under half the highest."""
    highest = max(2 * (titles - 1), 1)
    return list(range(highest, highest - titles, -1))


def translators_usage(rows: Iterable[UsageRow], left_out: Counter[str]) -> Usage:
    """Spellings that differ only in case are added up, under the commonest."""
    usage: Usage = {}
    spellings: dict[object, str] = {}
    commonest_first, frequencies = sorted(rows, key=lambda row: -row.frequency), defaultdict(list)
    for row in commonest_first:
        frequencies[row[:3]].append(row.frequency)
    for source, title, target, answer, frequency in commonest_first:
        own = frequencies[source, title, target]
        source, target = wiki_code(source), wiki_code(target)
        if frequency in NOT_BY_PEOPLE or frequency < 1:
            left_out[NOT_BY_PEOPLE.get(frequency, "no frequency")] += 1
        elif own == exported_frequencies(len(own)):
            left_out["the frequencies that wikiweave's exports have"] += 1
        elif not (title_key(title) and title_key(answer)):
            left_out["a title is empty"] += 1
        elif source == target:
            left_out["both languages are the same"] += 1
        else:
            title = spellings.setdefault((source, target, title_key(title)), title)
            answer = spellings.setdefault((source, target, title, title_key(answer)), answer)
            usage.setdefault((source, title, target), Counter())[answer] += frequency
    return usage


def usual_titles(frequencies: Mapping[str, int]) -> list[str]:
    """Those chosen at least half as often as the commonest. Rarer ones are often mistakes."""
    most = max(frequencies.values())
    return [title for title, n in Counter(frequencies).most_common() if 2 * n >= most]


def read_sqlite_rows(path: Path, left_out: Counter[str] | None = None) -> Iterator[UsageRow]:
    """Given `left_out`, it counts the rows that `sections export` wrote, in place of them."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            ours: Counter[object] = Counter()
            if database.execute("PRAGMA table_info(wikiweave_titles)").fetchone():
                ours.update(database.execute(f"SELECT {_COLUMNS} FROM wikiweave_titles"))
            for row in database.execute(f"SELECT {_COLUMNS} FROM titles ORDER BY rowid"):
                *texts, frequency = row
                if ours[row] and left_out is not None:
                    ours[row] -= 1
                    left_out["written by wikiweave"] += 1
                else:
                    source, title, target, answer = (str(text or "") for text in texts)
                    count = frequency if isinstance(frequency, int) else 0
                    yield UsageRow(source, title, target, answer, count)
    except sqlite3.DatabaseError as error:
        raise InputError(
            f"{path}: is a database, but not cxserver's table ({error}). "
            "For another workspace's labels, import what `wikiweave labels export` writes there."
        ) from error
