"""Fine-tuning the whole encoder with a linear head. Each kind of task has its own head."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from wikiweave.progress import log
from wikiweave.tasks.examples import LanguageSplit
from wikiweave.tasks.formats.scoring import gold_of
from wikiweave.tasks.job import Predictions, Predictor, SolverInput
from wikiweave.tasks.solvers.encoding import EncoderInput, TaskEncoder
from wikiweave.tasks.solvers.epochs import fit

DROPOUT = 0.1


@dataclass(frozen=True, kw_only=True)
class TaskHead:
    items: Callable[[Sequence[Any], Counter[str]], list[list[EncoderInput]]]
    """Returns each example's inputs, and counts the examples that it shortens or loses."""
    head: nn.Module
    """Turns an item's vectors into a row of scores for each of its labels."""
    answer: Callable[[Any, list[EncoderInput], list[Tensor]], Any]
    """Returns the prediction, given an example, its items and their scores."""


def fine_tuned(
    build_head: Callable[[SolverInput, TaskEncoder], TaskHead], job: SolverInput
) -> Predictor:
    encoder = TaskEncoder(job.model, job.recipe.max_length)
    torch.manual_seed(job.seed)
    task_head = build_head(job, encoder)
    model = nn.ModuleList([encoder, task_head.head]).to(encoder.device).requires_grad_(True)
    encoder.network.get_input_embeddings().requires_grad_(job.recipe.train_embeddings)
    cut = Counter[str]()
    training = [item for items in task_head.items(job.training, cut) for item in items]
    for cause, count in cut.items():
        log.info("In training, %s: %s", cause, f"{count:,}")

    def loss_of(rows: Sequence[int]) -> Tensor:
        model.train()
        batch = [training[row] for row in rows]
        scores = (
            task_head.head(nn.functional.dropout(vectors, DROPOUT)) for vectors in encoder(batch)
        )
        labels = (torch.tensor(item.labels, device=encoder.device) for item in batch)
        losses = map(partial(nn.functional.cross_entropy, reduction="none"), scores, labels)
        return torch.cat(list(losses)).mean()

    @torch.no_grad()
    def predict(part: LanguageSplit, examples: Sequence[Any]) -> Predictions:
        counts = Counter[str]()
        inputs = task_head.items(examples, counts)
        flat = [item for items in inputs for item in items]
        read = encoder.read(flat, f"{job.task.name}, {part.lang} {part.split}")
        scores = {id(flat[index]): task_head.head(vectors).cpu() for index, vectors in read}
        answers = {
            example.id: task_head.answer(example, items, [scores[id(item)] for item in items])
            for example, items in zip(examples, inputs, strict=True)
        }
        return Predictions(answers, counts)

    def score() -> float:
        scoring, answers = (
            job.task.scoring,
            predict(LanguageSplit("en", "dev"), job.selection).answers,
        )
        return scoring.score(scoring.tally(gold_of(job.selection), answers, "en"))[scoring.main]

    weights = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    fit(job, weights, len(training), loss_of, score)
    return predict
