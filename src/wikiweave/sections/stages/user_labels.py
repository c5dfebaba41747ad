"""The labels that aligning uses: those of a file, and those that editors agree on."""

from collections.abc import Sequence

import pyarrow as pa

from wikiweave.errors import InputError, first_few
from wikiweave.progress import log
from wikiweave.sections.labelling.consensus import agreed_labels, opinions_of
from wikiweave.sections.labelling.store import LabelStore
from wikiweave.sections.labels import LABEL_COLUMNS, Label, distinct_labels, report_unknown_titles
from wikiweave.sections.settings import WHOLE_WORKSPACE
from wikiweave.storage import fingerprint
from wikiweave.workspace.folder import Workspace, WorkspaceUpdate
from wikiweave.workspace.pairs import Pair
from wikiweave.workspace.recipe import TableRecipe
from wikiweave.workspace.table import Table, new_tally

SCHEMA = pa.schema(dict.fromkeys(LABEL_COLUMNS, pa.string()))
EDITORS = "editors"


def label_tables(ws: Workspace) -> list[Table]:
    return ws.tables("labels")


def stored_labels(tables: Sequence[Table]) -> list[Label]:
    return distinct_labels(Label(**row) for table in tables for row in table.read().to_pylist())


def store_labels(ws: WorkspaceUpdate, labels: Sequence[Label]) -> None:
    """They stay until others replace them."""
    if labels and not any(set(label.pair) <= set(ws.languages) for label in labels):
        named = first_few(sorted({"-".join(label.pair) for label in labels}))
        raise InputError(
            f"The labels are for {named}, but {ws.root} has {', '.join(ws.languages)}. "
            "Check the file's language codes."
        )
    _replace(ws, "labels", WHOLE_WORKSPACE, labels)


def store_editors_labels(ws: WorkspaceUpdate) -> None:
    """Copy the label file's consensus as it is now: `labels` are right, and `refusals` wrong."""
    opinions = opinions_of(LabelStore(ws.root).history())
    _replace(ws, "labels", EDITORS, list(agreed_labels(opinions, right=True)))
    _replace(ws, "refusals", EDITORS, list(agreed_labels(opinions, right=False)))
    if opinions:
        tied = sum(question.verdict is None for question in opinions)
        left_out = f" Left out, as their votes are tied: {tied:,}." if tied else ""
        log.info("Using editors' answers to %d questions.%s", len(opinions) - tied, left_out)


def _replace(ws: WorkspaceUpdate, name: str, shard: str, labels: Sequence[Label]) -> None:
    if earlier := ws.find(name, shard):
        ws.forget(earlier)
    if labels:
        # No code is in the recipe, so that no release finds the table out of date.
        recipe = TableRecipe.of(name, params={"content": fingerprint(labels)})
        table = ws.plan(name, shard, recipe)
        if not table.is_complete():
            batch = pa.record_batch(list(map(list, zip(*labels, strict=True))), schema=SCHEMA)
            table.write_part(0, SCHEMA, [batch], new_tally())
            table.finish(recipe)


def report_unusable(ws: Workspace, labels: Sequence[Label], pairs: Sequence[Pair]) -> None:
    aligned = set(pairs)
    if others := [label for label in labels if label.pair not in aligned]:
        named = sorted({"-".join(label.pair) for label in others})
        log.warning("Labels for pairs not aligned here (%d): %s", len(others), first_few(named))
    report_unknown_titles(ws, [label for label in labels if label.pair in aligned])
