"""The heads for pairs of texts, pairs of words and tagging."""

from collections import Counter
from collections.abc import Sequence

from torch import Tensor, nn

from wikiweave.tasks.examples import TaggedSentence, TextPair, WordPair
from wikiweave.tasks.job import SolverInput
from wikiweave.tasks.solvers.encoding import EncoderInput, TaskEncoder, around
from wikiweave.tasks.solvers.fine_tuning import TaskHead

SHORTENED = "pairs shortened to fit"
LOST_TARGETS = "targets lost, and answered F"


def _kept_lengths(first: int, second: int, budget: int) -> tuple[int, int]:
    """Return how many tokens of each text to keep. The longer text is shortened first."""
    kept = min(first, max(budget // 2, budget - second))
    return kept, min(second, budget - kept)


def text_pairs(job: SolverInput, encoder: TaskEncoder) -> TaskHead:
    """Return a head that classifies the first token's state."""
    labels: list[str] = sorted({example.gold for example in job.training})

    def items(examples: Sequence[TextPair], counts: Counter[str]) -> list[list[EncoderInput]]:
        firsts = encoder.subwords([example.first for example in examples])
        seconds = encoder.subwords([example.second for example in examples])
        inputs = []
        for example, (one, _), (other, _) in zip(examples, firsts, seconds, strict=True):
            kept = _kept_lengths(len(one), len(other), encoder.token_budget(2))
            counts[SHORTENED] += kept != (len(one), len(other))
            item, _ = encoder.with_special_tokens(one[: kept[0]], other[: kept[1]])
            item.groups = [[0]]
            item.labels = [labels.index(example.gold)] if example.gold in labels else []
            inputs.append([item])
        return inputs

    def answer(example: TextPair, items: list[EncoderInput], scores: list[Tensor]) -> str:
        return labels[int(scores[0].argmax())]

    return TaskHead(items=items, head=nn.Linear(encoder.width, len(labels)), answer=answer)


def word_pairs(job: SolverInput, encoder: TaskEncoder) -> TaskHead:
    """Return a head that gives one logit from the concatenated mean states of both targets."""

    def items(examples: Sequence[WordPair], counts: Counter[str]) -> list[list[EncoderInput]]:
        firsts = encoder.subwords([example.first for example in examples])
        seconds = encoder.subwords([example.second for example in examples])
        inputs = []
        for example, one, other in zip(examples, firsts, seconds, strict=True):
            kept = _kept_lengths(len(one.tokens), len(other.tokens), encoder.token_budget(2))
            counts[SHORTENED] += kept != (len(one.tokens), len(other.tokens))
            first, first_positions = around(one.tokens, one.within(example.first_spans), kept[0])
            second, positions = around(other.tokens, other.within(example.second_spans), kept[1])
            item, starts = encoder.with_special_tokens(first, second)
            targets = zip(starts, (first_positions, positions), strict=True)
            item.groups = [[start + position for position in group] for start, group in targets]
            item.labels = [int(example.gold)]
            counts[LOST_TARGETS] += not all(item.groups)
            inputs.append([item] if all(item.groups) else [])
        return inputs

    def answer(example: WordPair, items: list[EncoderInput], scores: list[Tensor]) -> str:
        return str(int(scores[0].argmax())) if items else "0"

    # Beside a constant 0, the softmax of one logit is its sigmoid.
    logit = nn.Flatten(0), nn.Linear(2 * encoder.width, 1), nn.ConstantPad1d((1, 0), 0)
    return TaskHead(items=items, head=nn.Sequential(*logit, nn.Unflatten(0, (1, 2))), answer=answer)


def tagging(job: SolverInput, encoder: TaskEncoder) -> TaskHead:
    """Return a head that classifies each word's first subword."""
    tags = sorted({tag for example in job.training for tag in example.gold})
    numbers = {tag: number for number, tag in enumerate(tags)}

    def items(examples: Sequence[TaggedSentence], counts: Counter[str]) -> list[list[EncoderInput]]:
        inputs = encoder.word_items([example.words for example in examples])
        for example, pieces in zip(examples, inputs, strict=True):
            counts["sentences split to fit"] += len(pieces) > 1
            gold = iter(example.gold)
            for item in pieces:
                item.groups = [group[:1] for group in item.groups]
                item.labels = [numbers.get(next(gold), 0) for _ in item.groups]
        return inputs

    def answer(
        example: TaggedSentence, items: list[EncoderInput], scores: list[Tensor]
    ) -> list[str]:
        return [tags[number] for part in scores for number in part.argmax(1).tolist()]

    return TaskHead(items=items, head=nn.Linear(encoder.width, len(tags)), answer=answer)
