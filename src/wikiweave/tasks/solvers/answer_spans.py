"""The head for question answering: where in a passage the answer starts and ends."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor, nn

from wikiweave.tasks.examples import QAExample, Span
from wikiweave.tasks.job import SolverInput
from wikiweave.tasks.solvers.encoding import EncoderInput, Subwords, TaskEncoder
from wikiweave.tasks.solvers.fine_tuning import TaskHead

# XTREME's limits, in subwords.
MAX_QUESTION, MAX_ANSWER, STRIDE = 64, 30, 128


@dataclass
class Passage(EncoderInput):
    """A question with one window of its context. The first token means "no answer here"."""

    offsets: list[Span] = field(default_factory=list)


class StartAndEnd(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        return super().forward(input).T


def questions(job: SolverInput, encoder: TaskEncoder) -> TaskHead:
    def items(examples: Sequence[QAExample], counts: Counter[str]) -> list[list[EncoderInput]]:
        contexts = list(dict.fromkeys(example.context for example in examples))
        split = dict(zip(contexts, encoder.subwords(contexts), strict=True))
        asked = encoder.subwords([example.question for example in examples])
        most, inputs = min(MAX_QUESTION, encoder.token_budget(2) // 2), []
        for example, (question, _) in zip(examples, asked, strict=True):
            counts["questions shortened to fit"] += len(question) > most
            inputs.append(
                list(_passages(encoder, example, question[:most], split[example.context]))
            )
        return inputs

    return TaskHead(items=items, head=StartAndEnd(encoder.width, 2), answer=_best_span)


def _passages(
    encoder: TaskEncoder, example: QAExample, question: list[int], context: Subwords
) -> Iterator[EncoderInput]:
    """Yield overlapping windows, which together cover all of the context."""
    budget = encoder.token_budget(2) - len(question)
    answer = context.within([(example.start, example.start + len(example.gold[0]))])
    stride = min(STRIDE, max(budget // 2, 1))
    for first in range(0, max(len(context.tokens) - budget, 0) + stride, stride):
        window = slice(first, first + budget)
        if offsets := context.offsets[window]:
            item, (_, start) = encoder.with_special_tokens(question, context.tokens[window])
            groups = [[0], *([start + position] for position in range(len(offsets)))]
            is_inside = answer and first <= answer[0] and answer[-1] < first + budget
            labels = [1 + answer[0] - first, 1 + answer[-1] - first] if is_inside else [0, 0]
            yield Passage(item.tokens, item.types, groups, labels, offsets)


def _best_span(example: QAExample, items: Sequence[EncoderInput], scores: list[Tensor]) -> str:
    best, text = -torch.inf, ""
    for item, (starts, ends) in zip(items, scores, strict=True):
        sums = starts[1:, None] + ends[None, 1:]
        allowed = torch.ones_like(sums, dtype=torch.bool).triu().tril(MAX_ANSWER - 1)
        score, position = sums.masked_fill(~allowed, -torch.inf).flatten().max(0)
        if score > best and isinstance(item, Passage):
            start, end = divmod(int(position), len(sums))
            best = float(score)
            text = example.context[item.offsets[start][0] : item.offsets[end][1]]
    return text.strip()
