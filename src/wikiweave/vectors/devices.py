"""Choosing where neural models run."""

import os
import re
from functools import cache
from typing import TYPE_CHECKING

from wikiweave.errors import InputError
from wikiweave.progress import log

if TYPE_CHECKING:
    import torch

DEVICE_VARIABLE = "WIKIWEAVE_DEVICE"


def use_device(name: str | None) -> None:
    """Run models on `cpu`, `cuda`, `cuda:N`, `mps` or `auto`, in this process and its workers."""
    if name is not None:
        os.environ[DEVICE_VARIABLE] = _checked(name)


def chosen_device() -> "torch.device":
    """Return the device that was asked for, or else the fastest."""
    return _device(_checked(os.environ.get(DEVICE_VARIABLE) or "auto"))


def _checked(name: str) -> str:
    if not re.fullmatch(r"auto|cpu|mps|cuda(:\d+)?", tidied := name.strip().lower()):
        raise InputError(f"Unknown device {name!r}. Choose auto, cpu, cuda, cuda:1 or mps.")
    return tidied


@cache
def _device(name: str) -> "torch.device":
    import torch

    cards, has_mps = torch.cuda.device_count(), torch.backends.mps.is_available()
    if name == "auto":
        name = "cuda" if cards else "mps" if has_mps else "cpu"
    device = torch.device(name)
    if (device.type == "cuda" and (device.index or 0) >= cards) or (name == "mps" and not has_mps):
        found = ", ".join(["cpu", *(f"cuda:{n}" for n in range(cards)), *["mps"] * has_mps])
        raise InputError(f"PyTorch finds no device {name}. Give a --device of {found}.")
    card = f" ({torch.cuda.get_device_name(device)})" if device.type == "cuda" else ""
    log.info("Device: %s%s", name, card)
    return device
