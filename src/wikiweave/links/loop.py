"""The training loop."""

import time

import torch

from wikiweave.errors import InputError
from wikiweave.links.checkpoints import History, restore_checkpoint, save_checkpoint
from wikiweave.links.config import TrainConfig
from wikiweave.links.examples import Examples
from wikiweave.links.model import LinkModel
from wikiweave.links.run_folder import LinkRun
from wikiweave.progress import log, progress

WARMUP_SHARE = 0.05
SECONDS_BETWEEN_CHECKPOINTS = 30


def fit(run: LinkRun, model: LinkModel, examples: Examples) -> History:
    config = run.config
    steps = config.steps_for(sum(run.examples.values()))
    optimizer = _optimizer(model, config)
    history = History()
    if run.checkpoint_file.exists():
        history = restore_checkpoint(run.checkpoint_file, model, optimizer)
        log.info("Resuming after step %d", len(history.losses))
    saved_at = history.seconds
    trained = [weight for weight in model.parameters() if weight.requires_grad]
    model.train()
    done = _share_done(history, steps, config)
    with progress("Training", 1 - done) as advance:
        while done < 1:
            started, step = time.monotonic(), len(history.losses)
            # Batch, dropout and rate depend on the step alone, so a resume changes nothing.
            torch.manual_seed(hash((config.seed, step)))
            factor = min((done + 1 / steps) / WARMUP_SHARE, 1) * (1 - done)
            for group in optimizer.param_groups:
                group["lr"] = group["peak_lr"] * factor
            loss = model.loss(examples.batch_at(step))
            if not loss.isfinite():
                raise InputError(
                    f"{run.folder}: the loss is not finite at step {step + 1}. The last "
                    "checkpoint is intact. Train again with lower learning rates."
                )
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(trained, config.max_grad_norm)
            optimizer.step()
            history.losses.append(round(loss.item(), 4))
            history.seconds += time.monotonic() - started
            if history.seconds - saved_at >= SECONDS_BETWEEN_CHECKPOINTS:
                save_checkpoint(run.checkpoint_file, model, optimizer, history)
                saved_at = history.seconds
            before, done = done, _share_done(history, steps, config)
            advance(done - before)
    save_checkpoint(run.checkpoint_file, model, None, history)
    model.eval()
    return history


def _share_done(history: History, steps: int, config: TrainConfig) -> float:
    if steps == 0 or config.max_minutes == 0:
        return 1
    by_time = history.seconds / (60 * config.max_minutes) if config.max_minutes else 0
    return min(max(len(history.losses) / steps, by_time), 1)


def _optimizer(model: LinkModel, config: TrainConfig) -> torch.optim.Optimizer:
    encoder = [weight for weight in model.encoder.parameters() if weight.requires_grad]
    groups = [
        # The projection acts on every concept at once, so it moves at the encoder's pace.
        {"params": [*encoder, *model.head.projection.parameters()], "peak_lr": config.encoder_rate},
        {"params": list(model.head.softmax.parameters()), "peak_lr": config.head_rate},
    ]
    return torch.optim.AdamW(groups, weight_decay=0, fused=True)
