"""Editors' labels as a table, going out and coming in."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import cast

import pyarrow as pa
from dateutil.parser import parse

from wikiweave.corpus.files import one_file
from wikiweave.errors import InputError, first_few
from wikiweave.languages import title_key, wiki_code
from wikiweave.progress import log
from wikiweave.sections.labels.consensus import opinions_of
from wikiweave.sections.labels.files import (
    LABEL_COLUMNS,
    OTHER_NAMES,
    Label,
    listed_titles,
    report_unknown_titles,
)
from wikiweave.sections.labels.judgements import Judgement, Verdict
from wikiweave.sections.labels.store import LabelStore, timestamp
from wikiweave.tabular import read_rows, write_tsv
from wikiweave.workspace.folder import open_workspace

EXTRA_COLUMNS = ("verdict", "labeller", "time")
# The paper's labelling app, and its spreadsheets of synonyms.
_OTHER_COLUMNS = OTHER_NAMES | {"user_session_key": "labeller", "labeler": "labeller"}
_OTHER_VERDICTS = {
    "synonym": "same",
    "identical": "same",
    "overlapping": "related",
    "not-related": "different",
}


@dataclass(frozen=True)
class LabelImport:
    added: int
    already_there: int


def read_labels(workspace: str | Path) -> pa.Table:
    """The rows that `export_labels` writes."""
    columns = (*LABEL_COLUMNS, *EXTRA_COLUMNS)
    rows = _rows(LabelStore(open_workspace(workspace).root))
    records = [dict(zip(columns, row, strict=True)) for row in rows]
    return pa.Table.from_pylist(records, pa.schema(dict.fromkeys(columns, pa.string())))


def export_labels(workspace: str | Path, out: str | Path) -> int:
    """Each labeller's latest answers, a title on each row. Returns the number of rows."""
    return write_labels(LabelStore(open_workspace(workspace).root), Path(out))


def write_labels(store: LabelStore, out: Path) -> int:
    return write_tsv(out, (*LABEL_COLUMNS, *EXTRA_COLUMNS), _rows(store), titles=(1, 3, 5))


def import_labels(
    file: str | Path, workspace: str | Path, *, labeller: str | None = None
) -> LabelImport:
    """Add a table's labels, all or none. `labeller` is for rows that name no one."""
    ws = open_workspace(workspace)
    store, given = LabelStore(ws.root), _read_judgements(file, labeller or Path(file).name)
    # A row without a time is known if it was ever given, so that it undoes no later change.
    known = {(*_content(j), time) for j in store.history() for time in (j.time, "")}
    added = store.add(j for j in given if (*_content(j), j.time) not in known)
    pairs = [
        Label(j.source_lang, j.source_title, j.target_lang, title)
        for j in added
        for title in j.target_titles
    ]
    report_unknown_titles(ws, pairs)
    return LabelImport(len(added), len(given) - len(added))


def label_disagreements(workspace: str | Path) -> list[list[Judgement]]:
    """For each question that labellers differ on, everyone's latest answer."""
    return disagreements_in(LabelStore(open_workspace(workspace).root))


def disagreements_in(store: LabelStore) -> list[list[Judgement]]:
    return [list(o.judgements) for o in opinions_of(store.history()) if o.disagree]


def _rows(store: LabelStore) -> Iterator[Sequence[str]]:
    for j in (j for opinions in opinions_of(store.history()) for j in opinions.judgements):
        for title in j.target_titles or [""]:
            yield j.source_lang, j.source_title, j.target_lang, title, j.verdict, j.labeller, j.time


def _content(j: Judgement) -> tuple[object, ...]:
    answers = frozenset(() if j.is_about_synonyms else map(title_key, j.target_titles))
    return j.source_lang, j.target_lang, j.question, j.labeller, j.verdict, answers


def _read_judgements(file: str | Path, labeller: str) -> list[Judgement]:
    """One person's rows on one title are one judgement with several answers."""
    merged: dict[tuple[object, ...], Judgement] = {}
    unanswered = []
    with one_file(file).open() as stream:
        rows = read_rows(stream, str(file), LABEL_COLUMNS, EXTRA_COLUMNS, _OTHER_COLUMNS)
        for line, cells in rows:
            where = f"{file}, line {line}"
            answers = tuple(listed_titles(cells[3], where))
            if not (answers or cells[4]):
                unanswered.append(str(line))
                continue
            try:
                new = _judgement(cells, answers, labeller)
                key = *_content(new)[:-1], new.time
                if key in merged and not new.is_about_synonyms:
                    both = merged[key].target_titles + new.target_titles
                    new = replace(new, target_titles=both).checked()
            except InputError as error:
                raise InputError(f"{where}: {error}") from None
            merged[key] = new
    if unanswered:
        left_out = len(unanswered), first_few(unanswered)
        log.warning("%s: rows left out (%d), as they have no answer: line %s", file, *left_out)
    if not merged:
        raise InputError(f"{file}: holds no labels. Add a row for each pair of titles.")
    return list(merged.values())


def _judgement(cells: Sequence[str], answers: tuple[str, ...], labeller: str) -> Judgement:
    source, title, target, _, verdict, name, time = cells
    verdict = re.sub(r"[\s_]+", "-", verdict.casefold())
    implied = "same" if wiki_code(source) == wiki_code(target) else "translation"
    return Judgement(
        source_lang=source,
        source_title=title,
        target_lang=target,
        target_titles=answers,
        verdict=cast(Verdict, _OTHER_VERDICTS.get(verdict, verdict) or implied),
        labeller=name or labeller,
        time=time and _time(time),
    ).checked()


def _time(cell: str) -> str:
    """A timestamp, if parsing gives one result whatever the order of day and month is taken as."""
    year_first = re.match(r"\d{4}", cell) is not None
    with suppress(ValueError, OverflowError):
        one = parse(cell, default=datetime(2000, 1, 1))
        if one == parse(cell, default=datetime(2004, 3, 3), dayfirst=not year_first):
            return timestamp(one)
    raise InputError(
        f"{cell!r} is not a time, or can be read in more than one way. "
        "Write it as 2026-12-31 23:59, or leave it empty."
    )
