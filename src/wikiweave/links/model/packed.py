"""A layer of BERT's kind, on windows laid end to end with no padding."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

PACKABLE_MODELS = ("bert", "camembert", "roberta", "xlm-roberta")
Lengths = Sequence[int]
Attend = Callable[[Tensor, Tensor, Tensor, Lengths, Lengths, float], Tensor]
SHORT_WINDOW = 16


def attention_for(lengths: Lengths, device: torch.device) -> Attend:
    """On a GPU, or for windows as short as titles, a call for each costs more than padding."""
    is_long = device.type == "cpu" and max(lengths) >= SHORT_WINDOW
    return attend_each if is_long else attend_together


def through_layer(
    layer: Any,
    attend: Attend,
    states: Tensor,
    lengths: Lengths,
    wanted: tuple[Tensor, Lengths] | None = None,
) -> Tensor:
    """`wanted` gives the only rows to compute, and how many of them each window has."""
    attention = layer.attention.self
    asking, counts = (states[wanted[0]], wanted[1]) if wanted else (states, lengths)
    query, key, value = (
        rows.unflatten(1, (attention.num_attention_heads, -1))
        for rows in (attention.query(asking), attention.key(states), attention.value(states))
    )
    dropout = attention.dropout.p if layer.training else 0.0
    mixed = attend(query, key, value, counts, lengths, dropout).flatten(1)
    output: Tensor = layer.feed_forward_chunk(layer.attention.output(mixed, asking))
    return output


def attend_each(
    query: Tensor, key: Tensor, value: Tensor, counts: Lengths, lengths: Lengths, dropout: float
) -> Tensor:
    """Tensors are by token, head and feature."""
    windows = zip(query.split(counts), key.split(lengths), value.split(lengths), strict=True)
    mixed = []
    for rows in windows:
        q, k, v = (part.transpose(0, 1)[None] for part in rows)
        mixed.append(scaled_dot_product_attention(q, k, v, dropout_p=dropout)[0].transpose(0, 1))
    return torch.cat(mixed)


def attend_together(
    query: Tensor, key: Tensor, value: Tensor, counts: Lengths, lengths: Lengths, dropout: float
) -> Tensor:
    asked, seen = token_mask(counts), token_mask(lengths)

    def by_head(rows: Tensor, real: Tensor) -> Tensor:
        padded = rows.new_zeros(real.numel(), *rows.shape[1:])
        padded = padded.index_copy(0, flat_positions(real, rows.device), rows)
        return padded.view(*real.shape, *rows.shape[1:]).transpose(1, 2)

    mask = seen[:, None, None].to(query.device, non_blocking=True)
    parts = by_head(query, asked), by_head(key, seen), by_head(value, seen)
    mixed = scaled_dot_product_attention(*parts, attn_mask=mask, dropout_p=dropout)
    return mixed.transpose(1, 2).flatten(0, 1)[flat_positions(asked, query.device)]


def token_mask(lengths: Lengths) -> Tensor:
    """Which cells of a padded batch hold a token."""
    return torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]


def flat_positions(real: Tensor, device: torch.device) -> Tensor:
    # Indexing a GPU's tensor with the mask itself would wait for the GPU.
    return real.flatten().nonzero()[:, 0].to(device, non_blocking=True)
