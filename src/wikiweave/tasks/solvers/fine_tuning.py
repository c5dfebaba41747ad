"""Training the whole encoder with a linear head. Each kind of task says what that head reads."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from wikiweave.progress import log
from wikiweave.tasks.examples import Part
from wikiweave.tasks.formats.scoring import gold_of
from wikiweave.tasks.job import Job, Predicted, Predictor
from wikiweave.tasks.solvers.encoding import Encoder, Item
from wikiweave.tasks.solvers.epochs import fit

DROPOUT = 0.1


@dataclass(frozen=True, kw_only=True)
class Framing:
    items: Callable[[Sequence[Any], Counter[str]], list[list[Item]]]
    """Each example's inputs. It counts whatever it cuts or loses."""
    head: nn.Module
    """From an item's vectors to a row of scores for each of its labels."""
    answer: Callable[[Any, list[Item], list[Tensor]], Any]
    """From an example, its items and their scores."""


def fine_tuned(frame: Callable[[Job, Encoder], Framing], job: Job) -> Predictor:
    encoder = Encoder(job.model, job.recipe.max_length)
    torch.manual_seed(job.seed)
    framing = frame(job, encoder)
    whole = nn.ModuleList([encoder, framing.head]).to(encoder.device).requires_grad_(True)
    encoder.network.get_input_embeddings().requires_grad_(job.recipe.train_embeddings)
    cut = Counter[str]()
    training = [item for items in framing.items(job.training, cut) for item in items]
    for cause, count in cut.items():
        log.info("In training, %s: %s", cause, f"{count:,}")

    def loss_of(rows: Sequence[int]) -> Tensor:
        whole.train()
        batch = [training[row] for row in rows]
        scores = (framing.head(nn.functional.dropout(own, DROPOUT)) for own in encoder(batch))
        labels = (torch.tensor(item.labels, device=encoder.device) for item in batch)
        losses = map(partial(nn.functional.cross_entropy, reduction="none"), scores, labels)
        return torch.cat(list(losses)).mean()

    @torch.no_grad()
    def predict(part: Part, examples: Sequence[Any]) -> Predicted:
        counts = Counter[str]()
        framed = framing.items(examples, counts)
        flat = [item for items in framed for item in items]
        read = encoder.read(flat, f"{job.task.name}, {part.lang} {part.split}")
        scores = {id(flat[index]): framing.head(vectors).cpu() for index, vectors in read}
        answers = {
            example.id: framing.answer(example, items, [scores[id(item)] for item in items])
            for example, items in zip(examples, framed, strict=True)
        }
        return Predicted(answers, counts)

    def score() -> float:
        scoring, answers = job.task.scoring, predict(Part("en", "dev"), job.selection).answers
        return scoring.score(scoring.tally(gold_of(job.selection), answers, "en"))[scoring.main]

    weights = {name: weight for name, weight in whole.named_parameters() if weight.requires_grad}
    fit(job, weights, len(training), loss_of, score)
    return predict
