"""The link model's states for each word of a text, and what they say of concepts."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property

import torch
from torch import Tensor, nn

from wikiweave.links.data.paragraphs import Anchor, Paragraph
from wikiweave.links.data.windows import tokenise
from wikiweave.links.mentions.words import Words
from wikiweave.links.model.link_model import ROWS_PER_SOFTMAX, LinkModel
from wikiweave.progress import progress

WordRange = tuple[int, int]
LONG_TEXT_WORDS = 20_000
CONTEXT_WORDS = 16


class EncodedText:
    """The text is encoded once, and any run of its words is scored from their mean state."""

    def __init__(self, model: LinkModel, states: Tensor) -> None:
        self._softmax, self._concepts, self._states = (
            model.head.softmax,
            model.head.concepts,
            states,
        )
        self._sums = nn.functional.pad(states.cumsum(0), (0, 0, 1, 0))

    @classmethod
    @torch.no_grad()
    def of_each(cls, model: LinkModel, texts: Sequence[Words]) -> list["EncodedText"]:
        paragraphs = (paragraph for words in texts for paragraph in _lines(words))
        tokenised = tokenise(paragraphs, model.tokenizer, model.config.max_length)
        windows = [window for _, windows in tokenised for window in windows]
        parts, sizes = [], list(map(len, texts))
        with progress("Reading" * (max(sizes) > LONG_TEXT_WORDS), sum(sizes)) as advance:
            for states, first, _ in model.read_anchors(windows):
                parts.append(model.head(states, first))
                advance(len(states))
        return [cls(model, states) for states in torch.cat(parts).split(sizes)]

    @torch.no_grad()
    def best_rows(self, words: Sequence[int]) -> list[tuple[int, float]]:
        """Return each word's most probable row of the vocabulary, and its log-probability."""
        best: list[tuple[int, float]] = []
        for scores in self._scores([(word, word + 1) for word in words]):
            values, rows = scores.max(1)
            best += zip(rows.tolist(), values.tolist(), strict=True)
        return best

    @torch.no_grad()
    def score_ranges(
        self, ranges: Sequence[WordRange], rows: Sequence[int]
    ) -> list[tuple[float, float]]:
        """Return each word range's log-probability for the given row, and for the best row."""
        scored: list[tuple[float, float]] = []
        for scores in self._scores(ranges):
            asked = list(rows[len(scored) : len(scored) + len(scores)])
            given = scores[range(len(scores)), asked]
            scored += zip(given.tolist(), scores.amax(1).tolist(), strict=True)
        return scored

    def compare(
        self, ranges: Sequence[WordRange], described: Sequence[Tensor]
    ) -> list[list[float]]:
        """Return two cosines for each range: with a concept's name, and of its context."""
        if not ranges:
            return []
        last = len(self._states)
        around = [(max(a - CONTEXT_WORDS, 0), min(b + CONTEXT_WORDS, last)) for a, b in ranges]
        own = self._means(ranges)
        context = self._totals(around) - self._totals(ranges)
        vectors = nn.functional.normalize(torch.stack([own, context], 1), dim=2)
        return (vectors * torch.stack(list(described))).sum(2).tolist()

    @cached_property
    def cohesion(self) -> list[float]:
        """The cosine across each of `Words.gaps`, which is high inside a name."""
        inner = nn.functional.cosine_similarity(self._states[:-1], self._states[1:])
        return [0, *inner.tolist(), 0]

    @cached_property
    def typicality(self) -> list[float]:
        """Each word's cosine with the whole text."""
        return nn.functional.cosine_similarity(self._states, self._sums[-1:]).tolist()

    def _scores(self, ranges: Sequence[WordRange]) -> Iterator[Tensor]:
        for first in range(0, len(ranges), ROWS_PER_SOFTMAX):
            means = self._means(ranges[first : first + ROWS_PER_SOFTMAX])
            yield self._softmax.log_probabilities(means)[:, : self._concepts]

    def _means(self, ranges: Sequence[WordRange]) -> Tensor:
        return self._totals(ranges) / self._sums.new_tensor([[b - a] for a, b in ranges])

    def _totals(self, ranges: Sequence[WordRange]) -> Tensor:
        starts, ends = map(list, zip(*ranges, strict=True))
        return self._sums[ends] - self._sums[starts]


def _lines(words: Words) -> Iterator[Paragraph]:
    offset, done = 0, 0
    for line in words.text.split("\n"):
        until = bisect_left(words.spans, (offset + len(line), 0), done)
        yield Paragraph(
            line, [Anchor(a - offset, b - offset, 0) for a, b in words.spans[done:until]]
        )
        offset, done = offset + len(line) + 1, until
