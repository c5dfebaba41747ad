"""Two ways to the last layer's states at chosen tokens: the plain one and the tuned one."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import torch
from torch import Tensor

from wikiweave.links.model.frozen import padded_tokens
from wikiweave.links.model.packed import attention_for, through_layer, token_mask

# A CPU is fastest while a pass's tensors fit its cache.
TOKENS_PER_CPU_PASS = 1024


class StatesRequest(NamedTuple):
    tokens: list[int]
    positions: list[int]
    """The tokens whose states are wanted."""


def plain_states(encoder: Any, requests: Sequence[StatesRequest]) -> Tensor:
    """Return the states from the `transformers` forward pass, which works for any encoder."""
    windows = [request.tokens for request in requests]
    is_token = token_mask(list(map(len, windows))).to(encoder.device)
    output = encoder(input_ids=padded_tokens(windows, encoder), attention_mask=is_token)
    rows = [
        row * is_token.shape[1] + at
        for row, (_, positions) in enumerate(requests)
        for at in positions
    ]
    states: Tensor = output.last_hidden_state.flatten(0, 1)[rows]
    return states


def tuned_states(
    trained: Sequence[Any], inputs: list[Tensor], requests: Sequence[StatesRequest]
) -> Tensor:
    """Return the states from the frozen layers' output.

    There is no padding, and the last layer is computed only at the requested positions.
    """
    per_pass = max(TOKENS_PER_CPU_PASS * len(inputs) // sum(map(len, inputs)), 1)
    size = per_pass if inputs[0].is_cpu else len(requests)
    outputs = []
    for first in range(0, len(requests), size):
        group, states = requests[first : first + size], torch.cat(inputs[first : first + size])
        lengths = [len(request.tokens) for request in group]
        attend = attention_for(lengths, states.device)
        for layer in trained[:-1]:
            states = through_layer(layer, attend, states, lengths)
        starts = accumulate(lengths, initial=0)
        rows = [start + at for r, start in zip(group, starts, strict=False) for at in r.positions]
        wanted = torch.tensor(rows, device=states.device), [len(r.positions) for r in group]
        outputs.append(through_layer(trained[-1], attend, states, lengths, wanted))
    return torch.cat(outputs)
