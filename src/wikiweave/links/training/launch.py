"""Starting or resuming a run, in one process or in each of several."""

import logging
import os
from contextlib import ExitStack, closing
from datetime import timedelta

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs, InitProcessGroupKwargs

from wikiweave.engine.local import Engine
from wikiweave.errors import InputError, memory_errors_explained
from wikiweave.links.config import TrainConfig
from wikiweave.links.model.checkpoints import restore_checkpoint, save_checkpoint
from wikiweave.links.model.link_model import LinkModel
from wikiweave.links.run_folder import LinkRun, find_same_run
from wikiweave.links.training.loop import fit
from wikiweave.links.training.memory import check_memory, memory_advice
from wikiweave.links.training.monitor import Monitor
from wikiweave.links.training.preparation import masker_of, open_batches, prepare_run
from wikiweave.links.training.updates import Updates
from wikiweave.progress import log
from wikiweave.storage import remove_unfinished, writer_lock
from wikiweave.vectors.devices import chosen_device
from wikiweave.workspace.folder import Workspace

# The others wait while the first process tokenises, which for all Wikipedias takes hours.
LONGEST_WAIT = timedelta(days=7)


def train_run(ws: Workspace, wanted: LinkRun, engine: Engine) -> LinkRun:
    accelerator = start_processes(wanted.config)
    with memory_errors_explained(memory_advice(wanted)), ExitStack() as stack:
        model = None
        if accelerator.is_main_process:
            stack.enter_context(writer_lock(wanted.folder, "training run"))
            for folder in wanted.folder, wanted.folder / "examples":
                remove_unfinished(folder)
            if not find_same_run(wanted):
                model = prepare_run(ws, wanted, accelerator.device, engine)
        else:
            stack.callback(log.setLevel, log.level)
            log.setLevel(logging.ERROR)
        accelerator.wait_for_everyone()
        run = find_same_run(wanted)
        if run is None:
            raise InputError(f"{wanted.folder}: some processes cannot see it. Give a shared --out.")
        if not run.finished:
            model = model or LinkModel(
                run.model, run.concepts, run.config, accelerator.device, run.revision
            )
            _finish(ws, run, model, accelerator, engine)
        return run


def start_processes(config: TrainConfig) -> Accelerator:
    device, processes = chosen_device(), int(os.environ.get("LOCAL_WORLD_SIZE", 1))
    cards = torch.cuda.device_count() if str(device) == "cuda" else 1
    if device.type != "cpu" and processes > cards:
        raise InputError(
            f"{processes} processes were started, and each needs a GPU of its own, but {device} "
            f"has {cards}. Start at most that many, or give --device cpu."
        )
    if device.index is not None:
        os.environ["ACCELERATE_TORCH_DEVICE"] = str(device)
    options = [
        InitProcessGroupKwargs(timeout=LONGEST_WAIT),
        DistributedDataParallelKwargs(
            gradient_as_bucket_view=True,
            # A batch reaches only its own task's head.
            find_unused_parameters=len(config.tasks) > 1,
        ),
    ]
    # The model chooses its own precision, to keep the softmax out of it.
    accelerator = Accelerator(
        cpu=device.type == "cpu", mixed_precision="no", kwargs_handlers=options
    )
    if accelerator.num_processes > config.batch_size:
        raise InputError(
            f"{accelerator.num_processes} processes cannot share a batch of {config.batch_size}. "
            "Raise batch_size, or start fewer."
        )
    return accelerator


def _finish(
    ws: Workspace, run: LinkRun, model: LinkModel, accelerator: Accelerator, engine: Engine
) -> None:
    check_memory(run, model, accelerator.num_processes)
    updates = Updates(model, open_batches(run, model), accelerator)
    start = run.checkpoint_file if run.checkpoint_file.exists() else run.untrained_file
    history = restore_checkpoint(start, model, updates.optimizer)
    if history.losses:
        log.info("Resuming after step %s", f"{len(history.losses):,}")
    if accelerator.is_main_process:
        with closing(Monitor(ws, run, masker_of(model), len(history.losses), engine)) as monitor:
            fit(run, model, updates, history, monitor, accelerator)
    else:
        fit(run, model, updates, history, None, accelerator)
    run.losses, run.checks, run.seconds = history.losses, history.checks, history.seconds
    run.finished = True
    if accelerator.is_main_process:
        save_checkpoint(run.checkpoint_file, model, None, history)
        run.save()
    accelerator.wait_for_everyone()
