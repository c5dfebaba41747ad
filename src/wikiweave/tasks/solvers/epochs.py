"""Training by epochs, keeping the best. It can be interrupted and resumed."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass

import numpy as np
import torch
from torch import Tensor

from wikiweave.errors import InputError
from wikiweave.progress import log, progress
from wikiweave.tasks.job import SolverInput
from wikiweave.vectors import weight_files
from wikiweave.vectors.weight_files import restore_weights, save_weights

WARMUP_SHARE = 0.1


@dataclass
class _State:
    step: int = 0
    best_epoch: int = -1
    best_score: float = 0.0
    finished: bool = False


def fit(
    job: SolverInput,
    weights: Mapping[str, Tensor],
    examples: int,
    loss_of: Callable[[Sequence[int]], Tensor],
    score: Callable[[], float],
) -> None:
    """Train `weights`, and leave them as they were after the epoch with the highest `score`."""
    recipe = job.recipe
    last = job.scratch / "last.safetensors"
    best = job.scratch / "best.safetensors"
    optimizer = torch.optim.AdamW(weights.values(), weight_decay=0, fused=True)
    state = _State(**restore_weights(last, weights, optimizer)) if last.exists() else _State()
    per_epoch = -(-examples // recipe.batch_size)
    steps = recipe.epochs * per_epoch
    next_save = time.monotonic() + weight_files.MIN_SECONDS_BETWEEN_CHECKPOINTS
    with progress(
        f"Training for {job.task.name}", 0 if state.finished else steps - state.step
    ) as advance:
        order = np.arange(0)
        while state.step < steps and not state.finished:
            epoch, batch = divmod(state.step, per_epoch)
            # Order, dropout and rate depend on the step alone, so a resume changes nothing.
            if batch == 0 or not len(order):
                order = np.random.default_rng([job.seed, epoch]).permutation(examples)
            torch.manual_seed(hash((job.seed, state.step)))
            loss = loss_of(order[batch * recipe.batch_size :][: recipe.batch_size].tolist())
            _update(job, optimizer, loss, (state.step + 1) / (steps + 1))
            state.step += 1
            if batch == per_epoch - 1:
                dev_score = score()
                log.info(
                    "Epoch %d of %d: %.2f on English selection data",
                    epoch + 1,
                    recipe.epochs,
                    dev_score,
                )
                if state.best_epoch < 0 or dev_score > state.best_score:
                    state.best_epoch, state.best_score = epoch, dev_score
                    save_weights(best, weights, None, None)
                state.finished = state.step == steps or epoch - state.best_epoch == recipe.patience
            if state.finished or time.monotonic() >= next_save:
                wait = save_weights(
                    last, weights, None if state.finished else optimizer, asdict(state)
                )
                next_save = time.monotonic() + wait
            advance(1)
    if state.best_epoch >= 0:
        restore_weights(best, weights)


def _update(job: SolverInput, optimizer: torch.optim.Optimizer, loss: Tensor, done: float) -> None:
    if not loss.isfinite():
        raise InputError(f"{job.task.name}: the loss is not finite. Lower --rate.")
    (group,) = optimizer.param_groups
    falling = min(done / WARMUP_SHARE, (1 - done) / (1 - WARMUP_SHARE))
    group["lr"] = job.recipe.rate * (falling if job.recipe.schedule == "linear" else 1)
    optimizer.zero_grad()
    loss.backward()
    torch.nn.utils.clip_grad_norm_(group["params"], 1.0)
    optimizer.step()
