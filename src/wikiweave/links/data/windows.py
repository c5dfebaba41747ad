"""Paragraphs as token windows that fit the encoder."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from wikiweave.links.data.paragraphs import Anchor, Paragraph

if TYPE_CHECKING:
    from transformers import PreTrainedTokenizerBase

PARAGRAPHS_PER_CALL = 512


@dataclass(frozen=True)
class Window:
    tokens: list[int]
    """Token ids, including the special tokens at both ends."""
    anchors: list[Anchor]
    """With offsets in tokens."""


def tokenise(
    paragraphs: Iterable[Paragraph],
    tokenizer: "PreTrainedTokenizerBase",
    max_length: int,
    *,
    masked: bool = False,
) -> Iterator[tuple[Paragraph, list[Window]]]:
    """Yield each paragraph with its windows. Every anchor is in exactly one window, in order."""
    remaining = iter(paragraphs)
    first, last, mask = tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.mask_token_id
    while batch := list(islice(remaining, PARAGRAPHS_PER_CALL)):
        encoded = tokenizer(
            [paragraph.text for paragraph in batch],
            add_special_tokens=False,
            return_offsets_mapping=True,
            split_special_tokens=True,
        )
        for paragraph, tokens, offsets in zip(
            batch, encoded["input_ids"], encoded["offset_mapping"], strict=True
        ):
            if not tokens:
                tokens, offsets = [tokenizer.unk_token_id], [(0, len(paragraph.text))]
            # The text "<mask>" in an article must not become a mask token.
            if mask in tokens:
                tokens = [tokenizer.unk_token_id if token == mask else token for token in tokens]
            anchors = _in_tokens(paragraph.anchors, offsets)
            for start, end, _ in anchors if masked else ():
                tokens[start:end] = [mask] * (end - start)
            yield paragraph, list(_windows(tokens, anchors, max_length - 2, first, last))


def _in_tokens(anchors: Sequence[Anchor], offsets: Sequence[tuple[int, int]]) -> list[Anchor]:
    starts, ends = zip(*offsets, strict=True)
    converted = []
    for start, end, label in anchors:
        first = min(bisect_right(ends, start), len(offsets) - 1)
        converted.append(Anchor(first, max(bisect_left(starts, end), first + 1), label))
    return converted


def _windows(
    tokens: list[int], anchors: Sequence[Anchor], budget: int, first: int, last: int
) -> Iterator[Window]:
    done = 0
    while done < len(anchors):
        # Start a little before the next anchor, so that it has context on both sides.
        start = max(min(anchors[done].start - budget // 4, len(tokens) - budget), 0)
        end = start + budget
        inside: list[Anchor] = []
        for index in range(done, len(anchors)):
            anchor = anchors[index]
            if inside and anchor.end > end:
                break
            shift = 1 - start
            inside.append(Anchor(anchor.start + shift, min(anchor.end, end) + shift, anchor.label))
        done += len(inside)
        yield Window([first, *tokens[start:end], last], inside)
