"""Weights and optimiser state, as safetensors."""

import json
from dataclasses import dataclass, field
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor

from wikiweave.errors import InputError
from wikiweave.links.model import LinkModel
from wikiweave.links.run_folder import LinkRun, damaged
from wikiweave.progress import log
from wikiweave.storage import replacing

_OPTIMIZER = "optimizer/"


@dataclass
class History:
    losses: list[float] = field(default_factory=list)
    seconds: float = 0.0


def save_checkpoint(
    path: Path, model: LinkModel, optimizer: torch.optim.Optimizer | None, history: History
) -> None:
    """One file holds it all, so that one rename commits it."""
    tensors = model.trained_state()
    for index, state in optimizer.state_dict()["state"].items() if optimizer else ():
        tensors |= {f"{_OPTIMIZER}{index}/{name}": value for name, value in state.items()}
    with replacing(path) as scratch:
        scratch.write_bytes(save(tensors, metadata={"history": json.dumps(vars(history))}))


def restore_checkpoint(
    path: Path, model: LinkModel, optimizer: torch.optim.Optimizer | None = None
) -> History:
    try:
        with safe_open(path, "pt") as file:
            weights = {name: file.get_tensor(name) for name in model.trained_state()}
            model.load_state_dict(weights, strict=False)
            if optimizer is not None:
                states: dict[int, dict[str, Tensor]] = {}
                for key in filter(lambda key: key.startswith(_OPTIMIZER), file.keys()):
                    _, index, name = key.split("/")
                    states.setdefault(int(index), {})[name] = file.get_tensor(key)
                optimizer.load_state_dict({**optimizer.state_dict(), "state": states})
            return History(**json.loads(file.metadata()["history"]))
    except (OSError, SafetensorError, RuntimeError) as error:
        raise damaged(path) from error


def load_model(run: LinkRun, *, untrained: bool = False) -> LinkModel:
    weights = run.untrained_file if untrained else run.checkpoint_file
    if not run.finished:
        if not weights.exists():
            raise InputError(f"{run.folder}: has no weights yet. Repeat its training command.")
        log.warning("%s: training has not finished. Using its last checkpoint.", run.folder)
    model = LinkModel(run.model, run.concepts, run.config)
    restore_checkpoint(weights, model)
    return model
