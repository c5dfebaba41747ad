"""Training a link model, from a workspace into a run folder."""

import heapq
import zlib
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

from wikiweave.engine.local import Engine
from wikiweave.errors import InputError, require_neural_extra
from wikiweave.languages import wiki_codes
from wikiweave.links.config import TrainConfig
from wikiweave.links.hits import HitCounter
from wikiweave.links.paragraphs import Paragraph, read_paragraphs
from wikiweave.links.run_folder import LinkRun, find_run
from wikiweave.links.scoring import guess_links
from wikiweave.progress import log, progress
from wikiweave.storage import fingerprint, remove_unfinished, writer_lock
from wikiweave.vectors.models import model_identity, model_location
from wikiweave.workspace.folder import Workspace, open_workspace

if TYPE_CHECKING:
    from wikiweave.links.model import LinkModel

HELD_OUT_PARAGRAPHS = 400


def train_links(
    workspace: str | Path, model: str, out: str | Path, config: TrainConfig | None = None
) -> LinkRun:
    """Train `model`, a Hugging Face name or folder, to predict the workspace's links.

    The same call resumes an interrupted run, and returns at once for a finished one.
    """
    require_neural_extra("Training a link model")
    ws, config = open_workspace(workspace), config or TrainConfig()
    config = replace(
        config, languages=tuple(sorted(map(ws.language, wiki_codes(config.languages))))
    )
    wanted = LinkRun(
        folder=Path(out), model=model_location(model), config=config, inputs=inputs_of(ws, model)
    )
    with writer_lock(wanted.folder, "training run"):
        remove_unfinished(wanted.folder)
        earlier = find_run(wanted.folder)
        if earlier is not None:
            _check_same(earlier, wanted)
        run = earlier or wanted
        if not run.finished:
            _train(ws, run, is_prepared=earlier is not None)
    return run


def inputs_of(ws: Workspace, model: str) -> str:
    tables = [table.id for name in ("links", "sections") for table in ws.tables(name)]
    return fingerprint([model_identity(model), tables])


def _check_same(earlier: LinkRun, wanted: LinkRun) -> None:
    before, now = asdict(earlier.config), asdict(wanted.config)
    changed = [f"{name} {before[name]}" for name in now if before[name] != now[name]]
    if earlier.inputs != wanted.inputs:
        changed.append("another model" if earlier.model != wanted.model else "other input files")
    if changed:
        raise InputError(
            f"{earlier.folder}: already holds a run with {', '.join(changed)}. "
            "Choose another --out, or repeat that run's command to resume it."
        )


def _train(ws: Workspace, run: LinkRun, is_prepared: bool) -> None:
    log.info("Loading %s", run.model)
    from wikiweave.links.checkpoints import restore_checkpoint
    from wikiweave.links.loop import fit
    from wikiweave.links.model import LinkModel
    from wikiweave.links.preparation import open_examples, prepare_run

    engine = Engine()
    if is_prepared:
        model = LinkModel(run.model, run.concepts, run.config)
        restore_checkpoint(run.untrained_file, model)
    else:
        model = prepare_run(ws, engine, run)
    sample = _held_out_sample(ws, engine, run)
    _score(run, model, sample, "before")
    run.losses = fit(run, model, open_examples(run, model)).losses
    _score(run, model, sample, "after")
    run.finished = True
    run.save()


def _held_out_sample(ws: Workspace, engine: Engine, run: LinkRun) -> list[Paragraph]:
    """For the record only: nothing in training depends on it."""
    labels = run.labels()
    paragraphs = (
        paragraph
        for lang in run.examples
        for paragraph in read_paragraphs(ws, engine, lang, labels, Counter(), held_out=True)
        if paragraph.kind == "prose"
    )
    return heapq.nsmallest(HELD_OUT_PARAGRAPHS, paragraphs, lambda p: zlib.crc32(p.text.encode()))


def _score(run: LinkRun, model: "LinkModel", sample: list[Paragraph], moment: str) -> None:
    if moment in run.held_out or not sample:
        return
    counter = HitCounter()
    links = sum(len(paragraph.anchors) for paragraph in sample)
    with progress(f"Scoring held-out links {moment} training", links) as advance:
        for guess in guess_links(model, sample, run.config.max_length):
            counter.add(guess.label, guess.visible, guess.masked)
            advance(1)
    run.held_out[moment] = counter.scores()
    run.save()
