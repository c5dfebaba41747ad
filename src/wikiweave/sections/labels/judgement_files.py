"""Reading the judgements of a file that is to be imported."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import cast

from dateutil.parser import parse

from wikiweave.corpus.files import one_file
from wikiweave.errors import InputError, first_few
from wikiweave.languages import wiki_code
from wikiweave.progress import log
from wikiweave.sections.labels.cxserver_usage import (
    Usage,
    UsageRow,
    read_sqlite_rows,
    translators_usage,
)
from wikiweave.sections.labels.files import (
    LABEL_COLUMNS,
    OTHER_NAMES,
    frequency_in,
    listed_titles,
    refuse_guess,
)
from wikiweave.sections.labels.judgements import MAX_ANSWERS, Judgement, Verdict
from wikiweave.sections.labels.schema import now, timestamp
from wikiweave.sections.labels.store import Record
from wikiweave.tabular import is_database, read_rows

EXTRA_COLUMNS = ("verdict", "labeller", "time")
RARE_COLUMNS = ("account", "settles", "frequency")
CXSERVER = "cxserver"
# No clock is further ahead of UTC.
FURTHEST_EAST = timedelta(hours=14)
_OPTIONAL = (*EXTRA_COLUMNS, *RARE_COLUMNS, "probability")
# The paper's labelling app, and its spreadsheets of synonyms.
_OTHER_COLUMNS = OTHER_NAMES | {"user_session_key": "labeller", "labeler": "labeller"}
_OTHER_VERDICTS = {
    "synonym": "same",
    "identical": "same",
    "overlapping": "related",
    "not-related": "different",
}


def read_judgements(file: str | Path, labeller: str | None, left_out: Counter[str]) -> list[Record]:
    usage_rows: list[UsageRow] = []
    if is_database(Path(file)):
        records, usage_rows = [], list(read_sqlite_rows(Path(file), left_out))
    else:
        records = _read_table(file, labeller or Path(file).name, usage_rows, left_out)
    usage = translators_usage(usage_rows, left_out)
    records += _usage_records(usage, labeller or CXSERVER, left_out)
    if records:
        return records
    if usage_rows or left_out["written by wikiweave"]:
        reasons = "; ".join(f"{reason} ({count:,})" for reason, count in left_out.items())
        raise InputError(
            f"{file}: holds no rows that translators made. Left out: {reasons}. "
            "If it is not cxserver's table, remove its column `frequency`."
        )
    raise InputError(f"{file}: holds no labels. Add a row for each pair of titles.")


def _read_table(
    file: str | Path, labeller: str, usage_rows: list[UsageRow], left_out: Counter[str]
) -> list[Record]:
    """One person's rows on one title are one judgement with several answers."""
    merged: dict[tuple[object, ...], Record] = {}
    unanswered = []
    with one_file(file).open() as stream:
        for line, cells in read_rows(stream, str(file), LABEL_COLUMNS, _OPTIONAL, _OTHER_COLUMNS):
            row = dict(zip((*LABEL_COLUMNS, *_OPTIONAL), cells, strict=True))
            where = f"{file}, line {line}"
            if not row["verdict"]:
                refuse_guess(row["probability"], where)
                if row["frequency"]:
                    source, title, target, answer = cells[:4]
                    frequency = frequency_in(row["frequency"], where)
                    usage_rows.append(UsageRow(source, title, target, answer, frequency))
                    continue
            answers = tuple(listed_titles(row["target_title"], where))
            if not (answers or row["verdict"]):
                unanswered.append(str(line))
                continue
            frequencies = (frequency_in(row["frequency"], where),) if row["frequency"] else ()
            try:
                _merge(merged, _record(row, answers, frequencies, labeller))
            except InputError as error:
                raise InputError(f"{where}: {error}") from None
    if unanswered:
        left_out["no answer"] = len(unanswered)
        log.warning("%s: these lines have no answer: %s", file, first_few(unanswered))
    return list(merged.values())


def _merge(merged: dict[tuple[object, ...], Record], record: Record) -> None:
    new = record.judgement
    key = new.pair, new.question, new.voter, new.verdict, new.settles, new.time
    if key in merged and not new.is_about_synonyms:
        old = merged[key].judgement
        titles, counts = old.target_titles + new.target_titles, old.frequencies + new.frequencies
        new = replace(new, target_titles=titles, frequencies=counts).checked()
    if len(new.frequencies) not in (0, len(new.target_titles)):
        raise InputError("Each title of this answer needs its own row and `frequency`, or none.")
    merged[key] = record._replace(judgement=new)


def _record(
    row: Mapping[str, str], answers: tuple[str, ...], frequencies: tuple[int, ...], labeller: str
) -> Record:
    verdict = re.sub(r"[\s_]+", "-", row["verdict"].casefold())
    is_one_wiki = wiki_code(row["source_lang"]) == wiki_code(row["target_lang"])
    implied = "same" if is_one_wiki else "translation"
    time, earliest = _times(row["time"]) if row["time"] else ("", now())
    judgement = Judgement(
        source_lang=row["source_lang"],
        source_title=row["source_title"],
        target_lang=row["target_lang"],
        target_titles=answers,
        verdict=cast(Verdict, _OTHER_VERDICTS.get(verdict, verdict) or implied),
        labeller=row["labeller"] or labeller,
        time=time,
        account=row["account"],
        settles=row["settles"].casefold() in ("yes", "true", "1"),
        frequencies=frequencies,
    )
    return Record(judgement.checked(), min(earliest, now()), imported=True)


def _usage_records(usage: Usage, labeller: str, left_out: Counter[str]) -> Iterator[Record]:
    """A table that no one here wrote is not refused for one bad row."""
    for (source, title, target), counts in usage.items():
        titles, frequencies = zip(*counts.most_common(MAX_ANSWERS), strict=True)
        if rare := len(counts) - len(titles):
            left_out[f"rarer than a title's {MAX_ANSWERS} commonest"] += rare
        try:
            judgement = Judgement(
                source_lang=source,
                source_title=title,
                target_lang=target,
                target_titles=titles,
                verdict="translation",
                labeller=labeller,
                frequencies=frequencies,
            ).checked()
        except InputError:
            left_out["not a wiki's code, or not a title"] += len(titles)
        else:
            yield Record(judgement, now(), imported=True)


def _times(cell: str) -> tuple[str, str]:
    """A timestamp, and the earliest moment that it can mean. Day and month must be unambiguous."""
    year_first = re.match(r"\d{4}", cell) is not None
    # Where dates have dots, the day comes first.
    is_dotted = re.match(r"\d\d?\. ?\d\d?\.", cell) is not None
    with suppress(ValueError, OverflowError):
        one = parse(cell, default=datetime(2000, 1, 1), dayfirst=is_dotted)
        if one == parse(cell, default=datetime(2004, 3, 3), dayfirst=not year_first):
            return timestamp(one), timestamp(one if one.tzinfo else one - FURTHEST_EAST)
    raise InputError(
        f"{cell!r} is not a time, or can be read in more than one way. "
        "Write it as 2026-12-31 23:59, or leave it empty."
    )
