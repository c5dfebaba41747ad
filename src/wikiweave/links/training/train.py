"""Training a link model, from a workspace into a run folder."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from wikiweave.engine.local import Engine
from wikiweave.errors import require_neural_extra
from wikiweave.links.config import TrainConfig
from wikiweave.links.data.overlap import passages_digest
from wikiweave.links.data.section_pairs import pairs_digest
from wikiweave.links.fitting import fitted
from wikiweave.links.run_folder import LinkRun, find_same_run
from wikiweave.progress import log
from wikiweave.storage import fingerprint
from wikiweave.vectors.models import model_identity, model_location
from wikiweave.workspace.folder import Workspace, open_workspace


def train_links(
    workspace: str | Path,
    model: str | Path,
    out: str | Path,
    config: TrainConfig | Mapping[str, Any] | None = None,
    *,
    memory: str | int | None = None,
) -> LinkRun:
    """Train `model`, a Hugging Face name or folder, to predict the workspace's links.

    The same call resumes an interrupted run, and returns at once for a finished one. Under
    `accelerate launch` or `torchrun`, the processes share the work. `memory` limits the preparing
    of examples. What a step needs depends on the model and the batch alone.
    """
    require_neural_extra("Training a link model")
    ws, model = open_workspace(workspace), str(model)
    config = config if isinstance(config, TrainConfig) else TrainConfig.from_preset(**config or {})
    config = fitted(config, model)
    engine = Engine(memory=memory)
    ws.chosen_languages(config.languages)
    inputs = inputs_of(ws, model)
    if config.section_pairs:
        inputs = fingerprint([inputs, pairs_digest(config.section_pairs)])
    if config.leave_out:
        inputs = fingerprint([inputs, passages_digest(config.leave_out)])
    wanted = LinkRun(folder=Path(out), model=model_location(model), config=config, inputs=inputs)
    if (earlier := find_same_run(wanted)) and earlier.finished:
        return earlier
    log.info("Loading %s", wanted.model)
    from wikiweave.links.training.launch import train_run

    return train_run(ws, wanted, engine)


def inputs_of(ws: Workspace, model: str) -> str:
    tables = [table.id for name in ("links", "sections") for table in ws.tables(name)]
    # A run keeps to the revision that it started from, so a newer one is no other input.
    return fingerprint([model_identity(model) if Path(model).is_dir() else model, tables])
