"""Pairs of texts on a frozen encoder: how closely each subword is matched in the other text.

A small encoder needs far more steps than a laptop has to learn that comparison by fine-tuning.
"""

from collections import Counter
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from wikiweave.progress import progress
from wikiweave.tasks.examples import LanguageSplit, TextPair
from wikiweave.tasks.job import Predictions, Predictor, SolverInput
from wikiweave.tasks.solvers.classifiers import SHORTENED
from wikiweave.tasks.solvers.encoding import EncoderInput, TaskEncoder
from wikiweave.tasks.solvers.epochs import fit

QUANTILES = (0, 0.25, 0.5, 0.75, 0.9, 1)
LEAST_DISTANCE = 1e-3
PAIRS_AT_A_TIME = 64


def subword_matches(job: SolverInput) -> Predictor:
    encoder = TaskEncoder(job.model, job.recipe.max_length)
    labels: list[str] = sorted({example.gold for example in job.training})
    gold = torch.tensor([labels.index(example.gold) for example in job.training])
    training = _features(encoder, job.training, "Reading training pairs", Counter())
    selection = _features(encoder, job.selection, "Reading selection pairs", Counter())
    spread, mean = torch.std_mean(training, 0, correction=0)
    torch.manual_seed(job.seed)
    head = nn.Linear(len(mean), len(labels))

    def scores(features: Tensor) -> Tensor:
        return torch.as_tensor(head((features - mean) / spread.clamp(min=LEAST_DISTANCE)))

    def chosen(features: Tensor) -> list[str]:
        return [labels[number] for number in scores(features).argmax(1).tolist()]

    def accuracy() -> float:
        answers = zip(chosen(selection), job.selection, strict=True)
        return 100 * sum(answer == pair.gold for answer, pair in answers) / len(selection)

    def loss_of(rows: Sequence[int]) -> Tensor:
        return nn.functional.cross_entropy(scores(training[rows]), gold[rows])

    def predict(part: LanguageSplit, pairs: Sequence[TextPair]) -> Predictions:
        counts = Counter[str]()
        answers = chosen(_features(encoder, pairs, f"{job.task.name}, {part.lang}", counts))
        return Predictions(dict(zip((pair.id for pair in pairs), answers, strict=True)), counts)

    fit(job, dict(head.named_parameters()), len(training), loss_of, accuracy)
    return predict


def _features(
    encoder: TaskEncoder, pairs: Sequence[TextPair], description: str, counts: Counter[str]
) -> Tensor:
    rows, budget = list[Tensor](), encoder.token_budget(1)
    with progress(description, len(pairs)) as advance:
        for start in range(0, len(pairs), PAIRS_AT_A_TIME):
            some = pairs[start : start + PAIRS_AT_A_TIME]
            texts = encoder.subwords([text for pair in some for text in (pair.first, pair.second)])
            is_long = [len(text.tokens) > budget for text in texts]
            counts[SHORTENED] += sum(map(max, is_long[::2], is_long[1::2]))
            states = encoder.every_layer([_item(encoder, text.tokens[:budget]) for text in texts])
            rows += map(_distances, states[::2], states[1::2])
            advance(len(some))
    return torch.stack(rows)


def _item(encoder: TaskEncoder, tokens: list[int]) -> EncoderInput:
    item, (start,) = encoder.with_special_tokens(tokens)
    # An empty text is its special tokens.
    item.groups = [list(range(start, start + len(tokens)) or range(len(item.tokens)))]
    return item


def _distances(first: Tensor, second: Tensor) -> Tensor:
    """Return each layer's quantiles of a subword's log distance to the other text's nearest."""
    first, second = (nn.functional.normalize(states, dim=2) for states in (first, second))
    cosines = first @ second.transpose(1, 2)
    nearest = torch.cat([cosines.amax(1), cosines.amax(2)], 1).cpu()
    distances = (1 + LEAST_DISTANCE - nearest).log()
    return distances.quantile(torch.tensor(QUANTILES), dim=1).flatten()
