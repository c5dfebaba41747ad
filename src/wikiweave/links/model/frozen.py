"""The layers that are not trained: no gradients, no dropout, and nothing computed twice."""

import heapq
import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property, partial
from itertools import chain
from threading import Barrier
from typing import Any

import torch
from torch import Tensor, nn

from wikiweave.links.model.packed import (
    Attend,
    attend_each,
    attention_for,
    flat_positions,
    through_layer,
    token_mask,
)
from wikiweave.links.model.reduced import reduced

Tokens = Sequence[int]
# Large enough to be worth reading the weights, and small enough for a core's cache.
TOKENS_PER_GROUP = 256


def padded_tokens(windows: Sequence[Tokens], encoder: Any) -> Tensor:
    tokens = [torch.tensor(window) for window in windows]
    padded = nn.utils.rnn.pad_sequence(tokens, True, encoder.config.pad_token_id or 0)
    return padded.to(encoder.device)


class FrozenLayers:
    def __init__(self, encoder: Any, count: int, dtype: torch.dtype, cache_gb: float) -> None:
        self._encoder = encoder
        self._layers = [reduced(layer, dtype) for layer in encoder.encoder.layer[:count]]
        self._states_type = dtype if dtype.is_floating_point else torch.float32
        self._free_bytes = cache_gb * 1e9
        self._cache: dict[Tokens, Tensor] = {}

    def outputs(self, windows: Sequence[Tokens]) -> list[Tensor]:
        attend = attention_for(list(map(len, windows)), self._encoder.device)
        # A GPU recomputes a window about as fast as it could fetch one.
        if self._encoder.device.type != "cpu":
            return [states.float() for states in self._run_group(attend, windows)]
        keys, is_cached = [tuple(window) for window in windows], attend is attend_each
        known = self._cache if is_cached else {}
        missing = sorted({key for key in keys if key not in known}, key=len, reverse=True)
        groups = _groups(
            missing, TOKENS_PER_GROUP if self._is_batch_invariant or not is_cached else 1
        )
        computed = _workers().map(partial(self._run_group, attend), groups)
        fresh = dict(zip(chain(*groups), chain(*computed), strict=True))
        for key, states in fresh.items() if is_cached else ():
            # Examples repeat each epoch, so evicting the oldest would evict the next one needed.
            if states.nbytes <= self._free_bytes:
                self._cache[key] = states.clone()
                self._free_bytes -= states.nbytes
        return [(fresh[key] if key in fresh else known[key]).float() for key in keys]

    @cached_property
    def _is_batch_invariant(self) -> bool:
        """Whether this machine gives a window the same bits alone as in a group.

        If not, each window runs alone. Otherwise a resumed run, whose cache is empty, would differ.
        """
        longest = min(TOKENS_PER_GROUP // 2, self._encoder.config.max_position_embeddings - 2)
        windows = [[4 + n % 7 for n in range(length)] for length in (longest, longest // 3, 6)]
        run = partial(self._run_group, attend_each)
        together, *alone = _workers().map(run, [windows, *([window] for window in windows)])
        return all(map(torch.equal, together, chain(*alone)))

    @torch.no_grad()
    def _run_group(self, attend: Attend, windows: Sequence[Tokens]) -> Sequence[Tensor]:
        lengths = list(map(len, windows))
        embedded = self._encoder.embeddings(input_ids=padded_tokens(windows, self._encoder))
        states: Tensor = embedded.flatten(0, 1)[
            flat_positions(token_mask(lengths), embedded.device)
        ]
        states = states.to(self._states_type)
        for layer in self._layers:
            states = through_layer(layer, attend, states, lengths)
        return list(states.split(lengths))


def _groups(windows: Sequence[Tokens], most_tokens: int) -> list[list[Tokens]]:
    """Return groups of similar size, equally many for each core. `windows` come longest first."""
    cores = torch.get_num_threads()
    count = min(cores * math.ceil(sum(map(len, windows)) / most_tokens / cores), len(windows))
    groups: list[list[Tokens]] = [[] for _ in range(count)]
    sizes = [(0, index) for index in range(count)]
    for window in windows:
        size, smallest = sizes[0]
        groups[smallest].append(window)
        heapq.heapreplace(sizes, (size + len(window), smallest))
    return groups


@cache
def _workers() -> ThreadPoolExecutor:
    """Return a pool with one thread for each core.

    Sharing one small group among cores is slower.
    """
    cores = torch.get_num_threads()
    workers, all_started = ThreadPoolExecutor(cores), Barrier(cores)

    def keep_to_one_core(_: int) -> None:
        # A thread's first call to PyTorch resets its count, so make that call first.
        torch.get_num_threads()
        torch.set_num_threads(1)
        all_started.wait()

    list(workers.map(keep_to_one_core, range(cores)))
    # Other threads, when they start, take the count that was set last.
    torch.set_num_threads(cores)
    return workers
