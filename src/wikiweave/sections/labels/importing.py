"""Adding a file's labels, so that importing it again changes nothing that people did since."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from wikiweave.errors import first_few
from wikiweave.languages import title_key
from wikiweave.progress import log
from wikiweave.sections.labels.files import Label, report_unknown_titles
from wikiweave.sections.labels.judgement_files import read_judgements
from wikiweave.sections.labels.judgements import Judgement
from wikiweave.sections.labels.labellers import Labeller, Labellers
from wikiweave.sections.labels.schema import now
from wikiweave.sections.labels.store import LabelStore, Record
from wikiweave.workspace.folder import open_workspace

_ALREADY_THERE = "already there"


@dataclass(frozen=True)
class LabelImport:
    added: int
    already_there: int
    left_out: dict[str, int] = field(default_factory=dict)
    """By reason."""


def import_labels(
    file: str | Path, workspace: str | Path, *, labeller: str | None = None
) -> LabelImport:
    """Add the labels of a table, or of cxserver's SQLite file: all of them, or none.

    `labeller` is for rows that name no one.
    """
    ws, left_out = open_workspace(workspace), Counter[str]()
    store, given = LabelStore(ws.root), read_judgements(file, labeller, left_out)
    earlier: dict[object, list[Record]] = defaultdict(list)
    for record in store.records():
        earlier[_seat(record.judgement)].append(record)
    latest_in_file = {_seat(r.judgement): r for r in sorted(given, key=lambda r: r.counts_from)}
    new = []
    for record in given:
        seat = _seat(record.judgement)
        if reason := _why_not_add(record, earlier[seat], record is latest_in_file[seat]):
            left_out[reason] += 1
        else:
            new.append(record)
    store.add_imported(r._replace(judgement=_timed(r.judgement)) for r in new)
    _warn_of_those_without_effect(new, earlier)
    _report_voters([record.judgement for record in new], Labellers(store.database).everyone())
    judgements = [record.judgement for record in new if not record.judgement.frequencies]
    labels = [
        Label(j.pair[0], j.source_title, j.pair[1], t) for j in judgements for t in j.target_titles
    ]
    report_unknown_titles(ws, labels)
    if absent := sorted({lang for j in judgements for lang in j.pair} - set(ws.languages)):
        log.warning("Labels are kept for wikis that the workspace lacks: %s.", first_few(absent))
    return LabelImport(len(new), left_out.pop(_ALREADY_THERE, 0), dict(left_out))


def _seat(j: Judgement) -> tuple[object, ...]:
    return j.pair, j.question, j.voter, j.settles


def _timed(judgement: Judgement) -> Judgement:
    return judgement if judgement.time else replace(judgement, time=now())


def _why_not_add(new: Record, earlier: Sequence[Record], is_latest_in_file: bool) -> str | None:
    content, time = new.judgement.content, new.judgement.time
    same = [r for r in earlier if r.judgement.content == content and time in ("", r.judgement.time)]
    if not same:
        return None
    if same[-1].undone:
        return "undone since an earlier import"
    current = _current(earlier) or same[-1]
    if current.judgement.content == content or not is_latest_in_file:
        return _ALREADY_THERE
    # Going back to an earlier file is a change of mind, but not if the labeller has answered here.
    if current.imported and new.counts_from >= current.counts_from:
        return None
    return "their labeller has answered again since"


def _current(records: Sequence[Record]) -> Record | None:
    answers = [r for r in records if not r.undone and r.judgement.verdict != "skip"]
    return answers[-1] if answers else None


def _warn_of_those_without_effect(
    new: Sequence[Record], earlier: dict[object, list[Record]]
) -> None:
    currents = [(record, _current(earlier[_seat(record.judgement)])) for record in new]
    if older := sum(r.counts_from < current.counts_from for r, current in currents if current):
        log.warning(
            "%d of the added labels do not count, as their labeller's present answer may be newer. "
            "To make them count, empty their column `time`, or give it with its zone.",
            older,
        )
    revoked = {r.judgement.voter for records in earlier.values() for r in records if r.revoked}
    if count := sum(record.judgement.voter in revoked for record in new):
        log.warning("%d of the added labels do not count, as their labeller is revoked.", count)


def _report_voters(added: Sequence[Judgement], everyone: Sequence[Labeller]) -> None:
    """Warn where rows weigh more than one new vote each, or a person may now vote twice."""
    if count := sum(j.settles for j in added):
        log.warning("%d of the added labels settle a question, by their column `settles`.", count)
    if count := sum(bool(j.account) for j in added):
        log.warning("%d of the added labels count as an account's, by their `account`.", count)
    signed_in = {title_key(labeller.name) for labeller in everyone if labeller.account}
    typed = {j.labeller for j in added if not j.account and title_key(j.labeller) in signed_in}
    if typed:
        log.warning(
            "These names vote apart from the accounts that are spelled alike: %s. "
            "Inviting a person again gives them those answers.",
            first_few(sorted(typed)),
        )
