"""Label files: which target titles people gave for a source title."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from wikiweave.corpus.files import one_file
from wikiweave.errors import InputError
from wikiweave.languages import title_key, wiki_code
from wikiweave.progress import log
from wikiweave.tabular import read_rows

LABEL_COLUMNS = ("source_lang", "source_title", "target_lang", "target_title")


class LabelQuery(NamedTuple):
    source_lang: str
    source_key: str
    target_lang: str


Labels = dict[LabelQuery, set[str]]
"""The keys of each query's answers, any one of which is right."""


def read_labels(path: str | Path) -> Labels:
    labels: Labels = {}
    dropped: Counter[str] = Counter()
    with one_file(path).open() as stream:
        for _, cells in read_rows(stream, str(path), LABEL_COLUMNS):
            source_lang, source_title, target_lang, target_title = cells
            if not all(cells):
                dropped["a cell is empty"] += 1
            elif wiki_code(source_lang) == wiki_code(target_lang):
                dropped["both languages are the same"] += 1
            else:
                key = title_key(source_title)
                query = LabelQuery(wiki_code(source_lang), key, wiki_code(target_lang))
                labels.setdefault(query, set()).add(title_key(target_title))
    for reason, count in dropped.items():
        log.warning("%s: left out %d rows: %s", path, count, reason)
    if not labels:
        raise InputError(f"{path}: holds no labels. Add a row for each pair of titles.")
    return labels


def by_pair(labels: Labels) -> dict[tuple[str, str], Labels]:
    grouped: dict[tuple[str, str], Labels] = {}
    for query, answers in sorted(labels.items()):
        grouped.setdefault((query.source_lang, query.target_lang), {})[query] = answers
    return grouped
