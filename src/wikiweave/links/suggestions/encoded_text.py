"""The link model's states for each word of a text, and their scores for concepts."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from wikiweave.links.data.paragraphs import Anchor, Paragraph
from wikiweave.links.data.windows import tokenise
from wikiweave.links.model.link_model import ROWS_PER_SOFTMAX, LinkModel
from wikiweave.progress import progress

WordRange = tuple[int, int]
LONG_TEXT_WORDS = 2_000


@dataclass(frozen=True)
class EncodedText:
    """The text is encoded once, and any run of its words is scored from their mean state."""

    model: LinkModel
    states: Tensor
    cls: Tensor

    @classmethod
    def of(cls, model: LinkModel, text: str, words: Sequence[tuple[int, int]]) -> "EncodedText":
        paragraphs, offset, done = [], 0, 0
        for line in text.split("\n"):
            until = bisect_left(words, (offset + len(line), 0), done)
            anchors = [Anchor(start - offset, end - offset, 0) for start, end in words[done:until]]
            paragraphs.append(Paragraph(line, anchors))
            offset, done = offset + len(line) + 1, until
        tokenised = tokenise(paragraphs, model.tokenizer, model.config.max_length)
        parts = []
        with progress("Reading" if len(words) > LONG_TEXT_WORDS else "", len(words)) as advance:
            for states, first, _ in model.read_anchors(
                [w for _, windows in tokenised for w in windows]
            ):
                parts.append((states, first))
                advance(len(states))
        return cls(model, *(torch.cat(part) for part in zip(*parts, strict=True)))

    @torch.no_grad()
    def best_by_word(self) -> list[tuple[int, float]]:
        """Return each word's most probable row of the vocabulary, and its log-probability."""
        best: list[tuple[int, float]] = []
        for scores in self._scores([(word, word + 1) for word in range(len(self.states))]):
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

    def _scores(self, ranges: Sequence[WordRange]) -> Iterator[Tensor]:
        for first in range(0, len(ranges), ROWS_PER_SOFTMAX):
            chosen = ranges[first : first + ROWS_PER_SOFTMAX]
            states = torch.stack([self.states[start:end].mean(0) for start, end in chosen])
            yield self.model.head.log_probabilities(
                states, self.cls[[start for start, _ in chosen]]
            )
