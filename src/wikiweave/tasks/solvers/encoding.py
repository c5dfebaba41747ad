"""Turning texts into an encoder's input, and reading its states at chosen tokens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple

import torch
from torch import Tensor, nn

from wikiweave.errors import InputError
from wikiweave.progress import progress
from wikiweave.tasks.examples import Span
from wikiweave.tasks.job import LoadableModel
from wikiweave.vectors.devices import chosen_device
from wikiweave.vectors.models import max_tokens
from wikiweave.vectors.precision import fast_precision

TOKENS_PER_PASS = {"cpu": 1_024, "mps": 4_096, "cuda": 16_384}


class Subwords(NamedTuple):
    tokens: list[int]
    offsets: list[Span]

    def within(self, spans: Sequence[Span]) -> list[int]:
        """Return the positions of the tokens that overlap these character spans."""
        return [
            position
            for position, (start, end) in enumerate(self.offsets)
            if any(start < last and end > first for first, last in spans)
        ]


@dataclass
class EncoderInput:
    """One input sequence. Each group of positions gives one vector, the mean of their states."""

    tokens: list[int]
    types: list[int]
    groups: list[list[int]]
    labels: list[int] = field(default_factory=list)


class TaskEncoder(nn.Module):
    def __init__(self, model: LoadableModel, max_length: int) -> None:
        super().__init__()
        self.tokenizer, self.network = model.load()
        self.device, self.width = chosen_device(), self.network.config.hidden_size
        self.network.to(self.device).eval()
        if not self.tokenizer.is_fast:
            raise InputError(f"{model.name}: has no fast tokenizer. Add its tokenizer.json.")
        self._name, self._max_length = model.name, min(max_length, max_tokens(self.network.config))
        self._templates = {1: self.tokenizer("a"), 2: self.tokenizer("a", "a")}

    def token_budget(self, texts: int) -> int:
        """Return how many tokens one input has room for, if it holds this many texts."""
        return int(self._max_length - self._templates[texts].sequence_ids().count(None))

    def layer_number(self, layer: int) -> int:
        """Return the layer counted from 0, the embeddings. A negative one counts from the top."""
        depth: int = self.network.config.num_hidden_layers
        if not -depth - 1 <= layer <= depth:
            raise InputError(
                f"{self._name}: has no layer {layer}. Give a --layer from 0, the "
                f"embeddings, to {depth}."
            )
        return layer % (depth + 1)

    def subwords(self, texts: Sequence[str]) -> list[Subwords]:
        encoded = self.tokenizer(
            list(texts), add_special_tokens=False, return_offsets_mapping=True, verbose=False
        )
        return list(map(Subwords, encoded["input_ids"], encoded["offset_mapping"]))

    def with_special_tokens(self, *texts: list[int]) -> tuple[EncoderInput, list[int]]:
        """Return the texts joined with the model's special tokens, and where each text starts."""
        template, item, starts = self._templates[len(texts)], EncoderInput([], [], []), list[int]()
        types = template.get("token_type_ids") or [0] * len(template["input_ids"])
        for token, kind, text in zip(
            template["input_ids"], types, template.sequence_ids(), strict=True
        ):
            added = [token] if text is None else texts[text] if text == len(starts) else []
            starts += [len(item.tokens)] if text == len(starts) else []
            item.tokens += added
            item.types += [kind] * len(added)
        return item, starts

    def word_items(
        self, sentences: Sequence[Sequence[str]], joiner: str = " "
    ) -> list[list[EncoderInput]]:
        """Return each sentence's inputs, with a group for each word.

        A long one is split between words.
        """
        distinct = list(dict.fromkeys(word for sentence in sentences for word in sentence))
        budget, unknown = self.token_budget(1), [self.tokenizer.unk_token_id or 0]
        split = self.subwords([joiner + word for word in distinct]) if distinct else []
        pieces = {
            w: subwords.tokens[:budget] or unknown
            for w, subwords in zip(distinct, split, strict=True)
        }
        return [list(self._parts([pieces[w] for w in sentence], budget)) for sentence in sentences]

    def _parts(self, words: list[list[int]], budget: int) -> Iterator[EncoderInput]:
        while words:
            ends = [end for end in accumulate(map(len, words[:budget])) if end <= budget]
            item, (start,) = self.with_special_tokens(
                [token for word in words[: len(ends)] for token in word]
            )
            item.groups = [list(range(start + a, start + b)) for a, b in pairwise([0, *ends])]
            words = words[len(ends) :]
            yield item

    def forward(self, items: Sequence[EncoderInput], layers: Sequence[int] = (-1,)) -> list[Tensor]:
        """Return a vector for each group of each item, from the sum of these layers."""
        vectors: dict[int, Tensor] = {}
        for chosen in self.batches(items):
            states = self._states([items[index] for index in chosen], tuple(layers) == (-1,))
            summed = torch.stack([states[layer].float() for layer in layers]).sum(0)
            for index, rows in zip(chosen, summed, strict=True):
                vectors[index] = _group_means(rows, items[index].groups)
        return [vectors[index] for index in range(len(items))]

    def batches(self, items: Sequence[EncoderInput]) -> Iterator[list[int]]:
        """Yield batches of indices. Items of similar length go together, to need little padding."""
        order, done = sorted(range(len(items)), key=lambda at: -len(items[at].tokens)), 0
        while done < len(order):
            longest = len(items[order[done]].tokens)
            batch = order[done : done + max(TOKENS_PER_PASS[self.device.type] // longest, 1)]
            if self.device.type == "cpu":
                batch = [at for at in batch if len(items[at].tokens) >= 0.7 * longest - 4]
            done += len(batch)
            yield batch

    def _states(self, items: Sequence[EncoderInput], last_only: bool) -> Sequence[Tensor]:
        def padded(rows: list[list[int]], padding: int = 0) -> Tensor:
            tensors = [torch.tensor(row) for row in rows]
            return nn.utils.rnn.pad_sequence(tensors, True, padding).to(self.device)

        inputs = {
            "input_ids": padded([item.tokens for item in items], self.tokenizer.pad_token_id or 0),
            "attention_mask": padded([[1] * len(item.tokens) for item in items]),
        }
        if "token_type_ids" in self._templates[2]:
            inputs["token_type_ids"] = padded([item.types for item in items])
        with fast_precision(self.device):
            output = self.network(**inputs, output_hidden_states=not last_only)
        return [output.last_hidden_state] if last_only else list(output.hidden_states)

    @torch.no_grad()
    def every_layer(self, items: Sequence[EncoderInput]) -> list[Tensor]:
        """Return the states of the tokens in each item's first group, by layer and token."""
        found: dict[int, Tensor] = {}
        for chosen in self.batches(items):
            states = torch.stack(list(self._states([items[at] for at in chosen], False)), 1).float()
            found |= {
                at: rows[:, items[at].groups[0]] for at, rows in zip(chosen, states, strict=True)
            }
        return [found[index] for index in range(len(items))]

    @torch.no_grad()
    def read(
        self, items: Sequence[EncoderInput], description: str, layers: Sequence[int] = (-1,)
    ) -> Iterator[tuple[int, Tensor]]:
        """Yield each item's index and vectors, in any order."""
        self.eval()
        with progress(description, sum(len(item.tokens) for item in items)) as advance:
            for chosen in self.batches(items):
                yield from zip(chosen, self([items[at] for at in chosen], layers), strict=True)
                advance(sum(len(items[at].tokens) for at in chosen))


def around(tokens: list[int], target: list[int], budget: int) -> tuple[list[int], list[int]]:
    """Return the tokens around the target, and its positions there (empty if it does not fit)."""
    if not target or target[-1] - target[0] >= budget:
        return tokens[:budget], []
    start = max(min((target[0] + target[-1] + 1 - budget) // 2, len(tokens) - budget), 0)
    return tokens[start : start + budget], [position - start for position in target]


def _group_means(states: Tensor, groups: list[list[int]]) -> Tensor:
    weights = torch.zeros(len(groups), len(states))
    rows = [row for row, group in enumerate(groups) for _ in group]
    weights[rows, [position for group in groups for position in group]] = 1
    return (weights / weights.sum(1, keepdim=True)).to(states.device) @ states
