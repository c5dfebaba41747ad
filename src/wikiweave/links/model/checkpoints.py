"""A link model's checkpoints."""

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import torch

from wikiweave.errors import InputError
from wikiweave.links.hits import Check
from wikiweave.links.model.link_model import LinkModel
from wikiweave.links.run_folder import LinkRun
from wikiweave.progress import log
from wikiweave.vectors.weight_files import restore_weights, save_weights


@dataclass
class History:
    losses: list[float] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    seconds: float = 0.0


def save_checkpoint(
    path: Path, model: LinkModel, optimizer: torch.optim.Optimizer | None, history: History
) -> float:
    """Save a checkpoint, and return the seconds until the next one is due."""
    record = {**vars(history), "checks": list(map(asdict, history.checks))}
    return save_weights(path, model.trained_state(), optimizer, record)


def restore_checkpoint(
    path: Path, model: LinkModel, optimizer: torch.optim.Optimizer | None = None
) -> History:
    record = restore_weights(path, model.trained_state(), optimizer)
    return History(**{**record, "checks": list(map(Check.from_json, record["checks"]))})


def load_model(run: LinkRun, *, untrained: bool = False, reduced: bool = False) -> LinkModel:
    """Return the run's model in full precision, as it is exported, unless `reduced`."""
    weights = run.untrained_file if untrained else run.checkpoint_file
    if not run.finished and not untrained:
        if not weights.exists():
            raise InputError(
                f"{run.folder}: its training stopped before the first checkpoint. "
                "Fix the cause, and repeat the `links train` command."
            )
        log.warning("%s: training has not finished. Using its last checkpoint.", run.folder)
    config = replace(run.config, precision="reduced" if reduced else "full", cache_gb=0)
    model = LinkModel(run.model, run.concepts, config, revision=run.revision)
    if run.base_checksum not in (None, model.base_checksum):
        raise InputError(
            f"{run.model}: its weights have changed since {run.folder} was trained from it. "
            "Restore it, or train again."
        )
    restore_checkpoint(weights, model)
    return model
