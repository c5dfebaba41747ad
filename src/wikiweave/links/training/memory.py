"""Running out of memory, foreseen or caught."""

from collections.abc import Iterator
from contextlib import contextmanager

import psutil
import torch

from wikiweave.errors import InputError
from wikiweave.links.model.link_model import LinkModel
from wikiweave.links.run_folder import LinkRun

_SMALLER = "train fewer --concepts or a smaller model into another --out"


def check_memory(run: LinkRun, model: LinkModel, processes: int) -> None:
    """The system would kill the process without a word, so look before the first step."""
    # A gradient and Adam's two moments for each weight.
    needed = 3 * processes * sum(weight.nbytes for weight in model.trained_weights().values())
    if model.device.type == "cpu" and needed > (free := psutil.virtual_memory().available):
        raise InputError(
            f"{run.folder}: training needs {needed / 1e9:.1f} GB more memory, and "
            f"{free / 1e9:.1f} GB are free. Free some and repeat the command, or {_SMALLER}."
        )


@contextmanager
def memory_errors_explained(run: LinkRun) -> Iterator[None]:
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        # PyTorch has no class for it on a CPU.
        known = isinstance(error, MemoryError | torch.OutOfMemoryError)
        if not known and "allocate memory" not in str(error):
            raise
        raise InputError(
            f"{run.folder}: ran out of memory. Any checkpoint is intact. Resume with "
            f"batch_pieces = {2 * run.config.batch_pieces} and cache_gb = 0 in --config, which "
            f"learn the same in less memory, or {_SMALLER}."
        ) from error
