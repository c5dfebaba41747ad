"""One update of the weights, shared among any number of processes."""

from collections import defaultdict
from contextlib import nullcontext
from typing import Any

import torch
from accelerate import Accelerator
from torch.nn.utils import clip_grad_norm_

from wikiweave.links.data.batches import Batch, Batches
from wikiweave.links.model.link_model import LinkModel


class Updates:
    def __init__(self, model: LinkModel, batches: Batches, accelerator: Accelerator) -> None:
        self._model, self._batches, self._accelerator = model, batches, accelerator
        self._config = config = model.config
        self._shared_model = accelerator.prepare_model(model)
        weights = model.trained_weights()

        def named(prefix: str, wanted: bool) -> list[torch.nn.Parameter]:
            return [weight for name, weight in weights.items() if name.startswith(prefix) == wanted]

        # The projection affects every concept at once, so it takes the encoder's learning rate.
        groups: list[dict[str, Any]] = [
            {"params": named("head.softmax.", False), "peak_lr": config.encoder_rate},
            {"params": named("head.softmax.", True), "peak_lr": config.head_rate},
        ]
        self.optimizer = torch.optim.AdamW(groups, weight_decay=0, fused=config.path == "tuned")
        parts = [named("head.", True), named("head.", False)]
        self._clipped = parts if config.clip_separately else [list(weights.values())]

    def find_gradients(self, step: int) -> dict[str, float]:
        """Compute the gradients.

        Return each objective's mean loss, and the norm before clipping.
        """
        config = self._config
        # Dropout depends on the step alone, so a resume changes nothing.
        torch.manual_seed(hash((config.seed, step, self._accelerator.process_index)))
        self._model.train()
        self.optimizer.zero_grad()
        losses = defaultdict(list)
        for turn in range(config.accumulation):
            batch = self._batches.batch_at(step * config.accumulation + turn)
            losses[batch.task].append(self._add_batch(batch, turn == config.accumulation - 1))
        norms = [clip_grad_norm_(part, config.max_grad_norm) for part in self._clipped if part]
        figures = {"gradient norm": float(torch.stack([n.cpu() for n in norms]).norm())}
        for task, values in losses.items():
            figures[f"loss/{task}"] = float(
                self._accelerator.reduce(torch.stack(values).mean(), "sum")
            )
        return figures

    def apply(self, rate_factor: float) -> None:
        for group in self.optimizer.param_groups:
            group["lr"] = group["peak_lr"] * rate_factor
        self.optimizer.step()

    def _add_batch(self, batch: Batch, is_last: bool) -> torch.Tensor:
        """Add a batch's gradients and return its loss.

        Processes divide the batch, so their number does not change what is learnt.
        """
        accelerator, rows = self._accelerator, self._model.labelled_rows(batch)
        groups = batch.groups(self._config)
        own = groups[accelerator.process_index :: accelerator.num_processes]
        # A process without a group must still take part, so it adds a gradient of zero.
        own, weight = own or groups[:1], bool(own) / rows
        pieces = min(self._config.batch_pieces, len(own))
        total = torch.zeros((), device=accelerator.device)
        for piece in range(pieces):
            ends_update = is_last and piece == pieces - 1
            with nullcontext() if ends_update else accelerator.no_sync(self._shared_model):
                windows = [window for group in own[piece::pieces] for window in group]
                loss = weight * self._shared_model(Batch(batch.task, windows))
                # The processes' gradients are averaged, and these parts must add up.
                accelerator.backward(loss * accelerator.num_processes / self._config.accumulation)
            total += loss.detach()
        return total
