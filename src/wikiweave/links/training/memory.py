"""Checking that training fits in memory, and advice for when it does not."""

import psutil

from wikiweave.errors import InputError
from wikiweave.links.model.link_model import LinkModel
from wikiweave.links.run_folder import LinkRun

_SMALLER = "train fewer --concepts or a smaller model into another --out"


def check_memory(run: LinkRun, model: LinkModel, processes: int) -> None:
    """Refuse a run that will not fit, since the system would kill it without a message."""
    # A gradient and Adam's two moments for each weight.
    needed = 3 * processes * sum(weight.nbytes for weight in model.trained_weights().values())
    if model.device.type == "cpu" and needed > (free := psutil.virtual_memory().available):
        raise InputError(
            f"{run.folder}: training needs {needed / 1e9:.1f} GB more memory, and "
            f"{free / 1e9:.1f} GB are free. Free some and repeat the command, or {_SMALLER}."
        )


def memory_advice(run: LinkRun) -> str:
    return (
        f"Any checkpoint in {run.folder} is intact. Resume with batch_pieces = "
        f"{2 * run.config.batch_pieces} and cache_gb = 0 in --config, which learn the same in "
        f"less memory, or {_SMALLER}."
    )
