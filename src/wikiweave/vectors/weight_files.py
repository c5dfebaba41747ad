"""Weights, an optimiser's state and a record in one safetensors file, so one rename commits it."""

import json
import time
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor
from torch.optim import Optimizer

from wikiweave.errors import StorageError
from wikiweave.storage import damaged, replacing

_OPTIMIZER = "optimizer/"
MIN_SECONDS_BETWEEN_CHECKPOINTS = 30
MAX_SHARE_SPENT_SAVING = 0.03


def save_weights(
    path: Path, weights: Mapping[str, Tensor], optimizer: Optimizer | None, record: Any
) -> float:
    """Save the file, and return the seconds of training after which to save again."""
    started, tensors = time.monotonic(), {name: w.detach() for name, w in weights.items()}
    for index, state in optimizer.state_dict()["state"].items() if optimizer else ():
        tensors |= {f"{_OPTIMIZER}{index}/{name}": value for name, value in state.items()}
    checksums = {name: _checksum(tensor) for name, tensor in tensors.items()}
    metadata = {"history": json.dumps(record), "checksums": json.dumps(checksums)}
    with replacing(path) as scratch:
        # safetensors would leave the file readable by its owner alone.
        scratch.touch()
        mode = scratch.stat().st_mode
        try:
            save_file(tensors, scratch, metadata=metadata)
        except SafetensorError as error:
            raise StorageError(
                f"{path}: cannot be written ({error}). The last checkpoint is intact. "
                "Free some space, and repeat the command."
            ) from error
        scratch.chmod(mode)
    spent = time.monotonic() - started
    return max(MIN_SECONDS_BETWEEN_CHECKPOINTS, spent / MAX_SHARE_SPENT_SAVING)


@torch.no_grad()
def restore_weights(
    path: Path, weights: Mapping[str, Tensor], optimizer: Optimizer | None = None
) -> Any:
    """Fill `weights` and the optimiser in place, and return the record."""
    try:
        with safe_open(path, "pt") as file:
            checksums = json.loads(file.metadata().get("checksums", "{}"))

            def verified(name: str) -> Tensor:
                tensor: Tensor = file.get_tensor(name)
                if checksums and checksums[name] != _checksum(tensor):
                    raise damaged(path)
                return tensor

            for name, weight in weights.items():
                weight.copy_(verified(name))
            if optimizer is not None:
                states: dict[int, dict[str, Tensor]] = {}
                for key in filter(lambda key: key.startswith(_OPTIMIZER), file.keys()):
                    _, index, name = key.split("/")
                    # A copy, or the replaced file would stay mapped and keep its disk space.
                    states.setdefault(int(index), {})[name] = verified(key).clone()
                optimizer.load_state_dict({**optimizer.state_dict(), "state": states})
            return json.loads(file.metadata()["history"])
    except (OSError, SafetensorError, RuntimeError, ValueError, KeyError) as error:
        raise damaged(path) from error


def _checksum(tensor: Tensor) -> int:
    return zlib.crc32(tensor.cpu().reshape(-1).view(torch.uint8).numpy().data)
