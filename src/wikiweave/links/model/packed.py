"""Running a BERT layer on packed windows, which are concatenated without padding."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

Lengths = Sequence[int]
Attend = Callable[[Tensor, Tensor, Tensor, Lengths, Lengths, float], Tensor]
SHORT_WINDOW = 16


def attention_for(lengths: Lengths, device: torch.device) -> Attend:
    """Return the faster attention: padded on a GPU or for short windows, and else unpadded."""
    is_long = device.type == "cpu" and max(lengths) >= SHORT_WINDOW
    return attend_each if is_long else attend_together


def through_layer(
    layer: Any,
    attend: Attend,
    states: Tensor,
    lengths: Lengths,
    wanted: tuple[Tensor, Lengths] | None = None,
) -> Tensor:
    """Return the layer's output.

    `wanted` gives the only rows to compute, and their count by window.
    """
    attention = layer.attention.self
    query_states, counts = (states[wanted[0]], wanted[1]) if wanted else (states, lengths)
    query, key, value = (
        rows.unflatten(1, (attention.num_attention_heads, -1))
        for rows in (attention.query(query_states), attention.key(states), attention.value(states))
    )
    dropout = attention.dropout.p if layer.training else 0.0
    mixed = attend(query, key, value, counts, lengths, dropout).flatten(1)
    output: Tensor = layer.feed_forward_chunk(layer.attention.output(mixed, query_states))
    return output


def attend_each(
    query: Tensor, key: Tensor, value: Tensor, counts: Lengths, lengths: Lengths, dropout: float
) -> Tensor:
    """Run attention on one window at a time. Tensors are indexed by token, head and feature."""
    windows = zip(query.split(counts), key.split(lengths), value.split(lengths), strict=True)
    mixed = []
    for rows in windows:
        q, k, v = (part.transpose(0, 1)[None] for part in rows)
        mixed.append(scaled_dot_product_attention(q, k, v, dropout_p=dropout)[0].transpose(0, 1))
    return torch.cat(mixed)


def attend_together(
    query: Tensor, key: Tensor, value: Tensor, counts: Lengths, lengths: Lengths, dropout: float
) -> Tensor:
    query_mask, key_mask = token_mask(counts), token_mask(lengths)

    def by_head(rows: Tensor, is_token: Tensor) -> Tensor:
        padded = rows.new_zeros(is_token.numel(), *rows.shape[1:])
        padded = padded.index_copy(0, flat_positions(is_token, rows.device), rows)
        return padded.view(*is_token.shape, *rows.shape[1:]).transpose(1, 2)

    mask = key_mask[:, None, None].to(query.device, non_blocking=True)
    parts = by_head(query, query_mask), by_head(key, key_mask), by_head(value, key_mask)
    mixed = scaled_dot_product_attention(*parts, attn_mask=mask, dropout_p=dropout)
    return mixed.transpose(1, 2).flatten(0, 1)[flat_positions(query_mask, query.device)]


def token_mask(lengths: Lengths) -> Tensor:
    """Return which cells of a padded batch hold a token."""
    return torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]


def flat_positions(is_token: Tensor, device: torch.device) -> Tensor:
    # Indexing a GPU's tensor with the mask itself would wait for the GPU.
    return is_token.flatten().nonzero()[:, 0].to(device, non_blocking=True)
