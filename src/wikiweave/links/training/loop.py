"""The training loop."""

import math
import time
from statistics import fmean

import torch
from accelerate import Accelerator

from wikiweave.errors import InputError
from wikiweave.links.config import TrainConfig
from wikiweave.links.model.checkpoints import History, save_checkpoint
from wikiweave.links.model.link_model import LinkModel
from wikiweave.links.run_folder import LinkRun
from wikiweave.links.training.monitor import Monitor
from wikiweave.links.training.updates import Updates
from wikiweave.progress import progress
from wikiweave.vectors import weight_files

WARMUP_SHARE = 0.05


def fit(
    run: LinkRun,
    model: LinkModel,
    updates: Updates,
    history: History,
    monitor: Monitor | None,
    accelerator: Accelerator,
) -> None:
    """Run the steps that are not in `history` yet.

    Only the first process has a monitor and saves.
    """
    config = run.config
    steps = config.steps_for(sum(run.examples.values()))
    if monitor and not history.checks:
        history.checks.append(monitor.check(model, 0))
    next_save = history.seconds + weight_files.MIN_SECONDS_BETWEEN_CHECKPOINTS
    done = _share_done(history, steps, config)
    with progress("Training", 1 - done) as advance:
        while done < 1:
            started, step = time.monotonic(), len(history.losses) + 1
            figures = updates.find_gradients(step - 1)
            if not all(map(math.isfinite, figures.values())):
                raise _not_finite(run, step)
            # Saved here, the weights are known to give a finite loss.
            if monitor and history.seconds >= next_save:
                wait = save_checkpoint(run.checkpoint_file, model, updates.optimizer, history)
                next_save = history.seconds + wait
            updates.apply(_rate_factor(done, steps, config))
            losses = (value for name, value in figures.items() if name.startswith("loss/"))
            history.losses.append(round(fmean(losses), 4))
            if monitor:
                rate = updates.optimizer.param_groups[0]["lr"]
                monitor.record(step, {**figures, "encoder rate": rate})
                if config.check_every and step % config.check_every == 0:
                    history.checks.append(monitor.check(model, step, show_progress=False))
            # The processes share one clock, or they would stop at different steps.
            elapsed = torch.tensor(time.monotonic() - started, device=accelerator.device)
            history.seconds += float(accelerator.reduce(elapsed, "mean"))
            before, done = done, _share_done(history, steps, config)
            advance(done - before)
    if not all(weight.isfinite().all() for weight in model.trained_state().values()):
        raise _not_finite(run, len(history.losses))
    if monitor and history.checks[-1].step < len(history.losses):
        history.checks.append(monitor.check(model, len(history.losses)))


def _share_done(history: History, steps: int, config: TrainConfig) -> float:
    if steps == 0 or config.max_minutes == 0:
        return 1
    by_time = history.seconds / (60 * config.max_minutes) if config.max_minutes else 0
    return min(max(len(history.losses) / steps, by_time), 1)


def _rate_factor(done: float, steps: int, config: TrainConfig) -> float:
    if config.schedule == "constant":
        return 1
    return min((done + 1 / steps) / WARMUP_SHARE, 1) * (1 - done)


def _not_finite(run: LinkRun, step: int) -> InputError:
    kept = " The last checkpoint is intact." if run.checkpoint_file.exists() else ""
    return InputError(
        f"{run.folder}: the loss is not finite at step {step:,}.{kept} "
        "Lower encoder_rate and head_rate, and train into another --out."
    )
