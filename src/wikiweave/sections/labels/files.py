"""Label files: which target titles people gave for a source title."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from wikiweave.corpus.files import one_file
from wikiweave.errors import InputError, first_few
from wikiweave.languages import is_wiki_code, title_key, wiki_code
from wikiweave.progress import log
from wikiweave.sections.labels.cxserver_usage import (
    UsageRow,
    read_sqlite_rows,
    translators_usage,
    usual_titles,
)
from wikiweave.sections.labels.judgements import plain_title, question_key
from wikiweave.tabular import is_database, read_count, read_rows
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.pairs import Pair

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x7f]")
_SCORES = ("probability", "frequency")
LABEL_COLUMNS = ("source_lang", "source_title", "target_lang", "target_title")
# The first two are the labelling app's.
OTHER_NAMES = {
    "destination_language": "target_lang",
    "destination_title": "target_title",
    "source_language": "source_lang",
    "target_language": "target_lang",
}


class Label(NamedTuple):
    source_lang: str
    source_title: str
    target_lang: str
    target_title: str

    @property
    def pair(self) -> Pair:
        return self.source_lang, self.target_lang

    @property
    def question(self) -> str:
        other = self.target_title if self.source_lang == self.target_lang else ""
        return question_key(self.source_title, other)


Answers = dict[Pair, dict[str, set[str]]]
"""By the key of a source title, the keys of its answers, any one of which is right."""


def read_label_file(path: str | Path) -> list[Label]:
    """The file's labels, in order, each once."""
    labels, left_out = [], Counter[str]()
    is_sqlite = is_database(Path(path))
    usage_rows = list(read_sqlite_rows(Path(path), left_out)) if is_sqlite else []
    for line, label, (probability, frequency) in (
        () if is_sqlite else read_title_pairs(path, _SCORES)
    ):
        refuse_guess(probability, where := f"{path}, line {line}")
        if frequency:
            usage_rows.append(UsageRow(*label, frequency_in(frequency, where)))
        else:
            labels.append(label)
    for question, counts in translators_usage(usage_rows, left_out).items():
        labels += [Label(*question, title) for title in usual_titles(counts)]
    for reason, count in left_out.items():
        log.warning("%s: rows left out (%d): %s", path, count, reason)
    if labels:
        return distinct_labels(labels)
    raise InputError(f"{path}: holds no labels. Add a row for each pair of titles.")


def refuse_guess(probability: str, where: str) -> None:
    """In an export, only a label has probability 1."""
    if probability and not re.fullmatch(r"1([.,]0*)?|100([.,]0*)?\s*%", probability):
        raise InputError(
            f"{where}: has probability {probability}, so it is a model's guess and not a label. "
            "Keep only the rows that someone has checked, and remove the column `probability`."
        )


def frequency_in(cell: str, where: str) -> int:
    with suppress(ValueError, OverflowError):
        return round(read_count(cell, set()))
    raise InputError(f"{where}: the frequency {cell!r} is not a number. Correct it.")


def distinct_labels(labels: Iterable[Label]) -> list[Label]:
    first: dict[tuple[Pair, str, str], Label] = {}
    for label in labels:
        key = label.pair, title_key(label.source_title), title_key(label.target_title)
        first.setdefault(key, label)
    return list(first.values())


def read_title_pairs(
    path: str | Path, optional: Sequence[str] = ()
) -> Iterator[tuple[int, Label, list[str]]]:
    """Each pair with its line's number and its cells of the `optional` columns."""
    dropped: dict[str, list[str]] = defaultdict(list)
    with one_file(path).open() as stream:
        rows = read_rows(stream, str(path), LABEL_COLUMNS, optional, OTHER_NAMES)
        for line, (source_lang, title, target_lang, answers, *more) in rows:
            source, target = wiki_code(source_lang), wiki_code(target_lang)
            listed = listed_titles(answers, f"{path}, line {line}")
            if any(map(_CONTROL.search, (title, *listed))):
                raise InputError(f"{path}, line {line}: holds a control character. Remove it.")
            if not (source and title_key(title) and target and listed):
                dropped["a cell is empty"].append(str(line))
            elif unknown := [code for code in (source, target) if not is_wiki_code(code)]:
                raise InputError(
                    f"{path}, line {line}: {unknown[0]!r} is not a language code. "
                    "Write it as in en or enwiki."
                )
            elif source == target:
                dropped["both languages are the same"].append(str(line))
            else:
                for answer in listed:
                    yield (
                        line,
                        Label(source, plain_title(" ".join(title.split())), target, answer),
                        more,
                    )
    for reason, lines in dropped.items():
        log.warning(
            "%s: rows left out (%d), as %s: line %s", path, len(lines), reason, first_few(lines)
        )


def report_unknown_titles(ws: Workspace, labels: Sequence[Label]) -> None:
    """Warn of labelled titles that the corpus lacks, which are often typing mistakes."""
    for table in ws.tables("headings"):
        titles = [label.source_title for label in labels if label.source_lang == table.shard]
        titles += [label.target_title for label in labels if label.target_lang == table.shard]
        known = set(table.read(["key"])["key"].to_pylist()) if titles else set()
        if unknown := {title_key(t): repr(t) for t in titles if title_key(t) not in known}:
            log.warning(
                "Labelled titles that are not in the %s corpus are kept as typed (%d): %s",
                *(table.shard, len(unknown), first_few(list(unknown.values()))),
            )


def answers_of(labels: Iterable[Label]) -> Answers:
    answers: Answers = {}
    for label in sorted(labels):
        of_pair = answers.setdefault(label.pair, {})
        of_pair.setdefault(title_key(label.source_title), set()).add(title_key(label.target_title))
    return answers


def listed_titles(cell: str, where: str) -> list[str]:
    """The titles in a cell. The labelling app puts a JSON list there."""
    try:
        listed = json.loads(cell)
    except (ValueError, RecursionError):
        listed = None
    if listed is None and cell.startswith('["'):
        raise InputError(
            f"{where}: its list of titles is cut off or misquoted. Correct the column "
            "`target_title`, and give the file again."
        )
    if cell == "null":
        return []
    is_list = isinstance(listed, list) and all(isinstance(title, str) for title in listed)
    titles = (title.encode(errors="replace").decode() for title in (listed if is_list else [cell]))
    return [" ".join(title.split()) for title in map(plain_title, titles) if title_key(title)]
