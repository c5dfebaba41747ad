"""Weights and optimiser state, as safetensors."""

import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from wikiweave.errors import InputError
from wikiweave.links.hits import Check
from wikiweave.links.model.link_model import LinkModel
from wikiweave.links.run_folder import LinkRun, damaged
from wikiweave.progress import log
from wikiweave.storage import replacing

_OPTIMIZER = "optimizer/"


@dataclass
class History:
    losses: list[float] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    seconds: float = 0.0


def save_checkpoint(
    path: Path, model: LinkModel, optimizer: torch.optim.Optimizer | None, history: History
) -> None:
    """One file holds it all, so that one rename commits it."""
    tensors = model.trained_state()
    for index, state in optimizer.state_dict()["state"].items() if optimizer else ():
        tensors |= {f"{_OPTIMIZER}{index}/{name}": value for name, value in state.items()}
    record = json.dumps({**vars(history), "checks": list(map(asdict, history.checks))})
    with replacing(path) as scratch:
        # safetensors would leave the file readable by its owner alone.
        scratch.touch()
        mode = scratch.stat().st_mode
        try:
            save_file(tensors, scratch, metadata={"history": record})
        except SafetensorError as error:
            raise InputError(
                f"{path}: cannot be written ({error}). The last checkpoint is intact. "
                "Free some space, and repeat the command."
            ) from error
        scratch.chmod(mode)


def restore_checkpoint(
    path: Path, model: LinkModel, optimizer: torch.optim.Optimizer | None = None
) -> History:
    try:
        with safe_open(path, "pt") as file:
            for name, weight in model.trained_state().items():
                weight.copy_(file.get_tensor(name))
            if optimizer is not None:
                states: dict[int, dict[str, Tensor]] = {}
                for key in filter(lambda key: key.startswith(_OPTIMIZER), file.keys()):
                    _, index, name = key.split("/")
                    # A copy, or the replaced file would stay mapped and keep its disk space.
                    states.setdefault(int(index), {})[name] = file.get_tensor(key).clone()
                optimizer.load_state_dict({**optimizer.state_dict(), "state": states})
            record = json.loads(file.metadata()["history"])
    except (OSError, SafetensorError, RuntimeError) as error:
        raise damaged(path) from error
    return History(**{**record, "checks": list(map(Check.from_json, record["checks"]))})


def load_model(run: LinkRun, *, untrained: bool = False) -> LinkModel:
    """In full precision, as it is exported."""
    weights = run.untrained_file if untrained else run.checkpoint_file
    if not run.finished and not untrained:
        if not weights.exists():
            raise InputError(f"{run.folder}: has no weights yet. Repeat its training command.")
        log.warning("%s: training has not finished. Using its last checkpoint.", run.folder)
    model = LinkModel(run.model, run.concepts, replace(run.config, precision="full", cache_gb=0))
    restore_checkpoint(weights, model)
    return model
