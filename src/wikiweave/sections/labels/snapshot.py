"""The labels that a build uses: those of a `--labels` file, and editors' consensus at the time."""

from collections.abc import Iterable, Sequence

import pyarrow as pa

from wikiweave.errors import InputError, StorageError, first_few
from wikiweave.progress import log
from wikiweave.sections.labels.consensus import opinions_of
from wikiweave.sections.labels.files import LABEL_COLUMNS, Label, distinct_labels
from wikiweave.sections.labels.store import LabelStore
from wikiweave.storage import fingerprint
from wikiweave.workspace.folder import Workspace, WorkspaceUpdate
from wikiweave.workspace.recipe import TableRecipe
from wikiweave.workspace.table import Table, new_tally

SCHEMA = pa.schema(dict.fromkeys(LABEL_COLUMNS, pa.string()))
ACCEPTED, REJECTED, TRAINING = "labels", "refusals", "training_labels"
FROM_FILE, FROM_EDITORS = "all", "editors"
MIN_TRAINING_LABELS = 50
# Retraining ranks every pair again, so it waits until this many labels, and this share, are new.
MIN_CHANGED = 20
MIN_CHANGED_SHARE = 0.2


def labels_in(tables: Iterable[Table]) -> list[Label]:
    try:
        return distinct_labels(Label(**row) for table in tables for row in table.read().to_pylist())
    except StorageError as error:
        remedy = "Run `wikiweave sections align`, with your --labels FILE again or --labels none"
        raise StorageError(f"The build's copy of its labels is damaged. {remedy}.") from error


def snapshot_labels(ws: WorkspaceUpdate, from_file: Sequence[Label] | None) -> None:
    """Bring the build's label tables up to date. Without `from_file`, the earlier file's stay."""
    store = LabelStore(ws.root)
    _check_nothing_lost(ws, store)
    _check_languages(ws, from_file or [])
    earlier = ws.find(ACCEPTED, FROM_FILE) if from_file is None else None
    if kept := labels_in([earlier] if earlier else []):
        log.info("Using the %d labels given earlier. `--labels none` drops them.", len(kept))
    if opinions := opinions_of(store.history()):
        tied = sum(not (question.accepted or question.rejected) for question in opinions)
        left_out = f" Left out, as no answer has a majority: {tied:,}." if tied else ""
        log.info("Using editors' answers to %d questions.%s", len(opinions) - tied, left_out)
    accepted = [label for question in opinions for label in question.accepted]
    rejected = [label for question in opinions for label in question.rejected]
    trained = labels_in(filter(Table.is_complete, ws.tables(TRAINING)))
    contents = {
        (ACCEPTED, FROM_FILE): from_file or kept,
        (ACCEPTED, FROM_EDITORS): accepted,
        (REJECTED, FROM_EDITORS): rejected,
        (TRAINING, "all"): _to_train_on(
            distinct_labels([*(from_file or kept), *accepted]), trained
        ),
    }
    for key, labels in contents.items():
        _replace(ws, *key, labels)


def _to_train_on(labels: list[Label], trained: list[Label]) -> list[Label]:
    """Those that the ranker was last trained on, until enough have changed."""
    if len(labels) < MIN_TRAINING_LABELS:
        return []
    is_due = len({*labels} ^ {*trained}) >= max(MIN_CHANGED, MIN_CHANGED_SHARE * len(trained))
    return labels if is_due else trained


def _check_languages(ws: Workspace, labels: Sequence[Label]) -> None:
    fitting = (
        len({*label.pair} & {*ws.languages}) == min(len(ws.languages), 2) for label in labels
    )
    if labels and not any(fitting):
        named = first_few(sorted({"-".join(label.pair) for label in labels}))
        raise InputError(
            f"The labels are for {named}, but {ws.root} has {', '.join(ws.languages)}. "
            "Check the file's language codes."
        )


def _check_nothing_lost(ws: WorkspaceUpdate, store: LabelStore) -> None:
    """The store deletes no row. So if it lacks a served label, it was lost or is an old copy."""
    tables = (ws.served.find(name, FROM_EDITORS) for name in (ACCEPTED, REJECTED))
    served = labels_in(table for table in tables if table and table.is_complete())
    known = {(record.judgement.pair, record.judgement.question) for record in store.records()}
    unknown = [label for label in served if (label.pair, label.question) not in known]
    if lost := [f"{source}:{title} in {target}" for source, title, target, _ in unknown]:
        loss = f"{store.path} lacks {len(lost):,} of the labels that are served: {first_few(lost)}."
        ws.refuse_loss(loss, "Restore the file from a copy.")


def _replace(ws: WorkspaceUpdate, name: str, shard: str, labels: Sequence[Label]) -> None:
    ws.forget(*filter(None, [ws.find(name, shard)]))
    if labels:
        recipe = TableRecipe.of(name, params={"content": fingerprint(labels)})
        table = ws.plan(name, shard, recipe)
        if not table.is_complete():
            batch = pa.record_batch(list(map(list, zip(*labels, strict=True))), schema=SCHEMA)
            table.write_part(0, SCHEMA, [batch], new_tally())
            table.finish(recipe)
