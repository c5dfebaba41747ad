"""Which example comes when. It is computed from the position, so a resume needs no state."""

from bisect import bisect_right
from collections.abc import Sequence
from hashlib import blake2b
from itertools import accumulate

from wikiweave.links.config import TrainConfig

# No language counts for more than this, so that small ones are seen.
MAX_LANGUAGE_WEIGHT = 2**17
FEISTEL_ROUNDS = 4


def shuffled(position: int, size: int, *key: object) -> int:
    """Where an endless series of shuffles of `range(size)` is, without storing any of them."""
    epoch, index = divmod(position, size)
    bits = (size.bit_length() + 1) // 2
    low = (1 << bits) - 1
    while True:
        left, right = index >> bits, index & low
        for turn in range(FEISTEL_ROUNDS):
            digest = blake2b(repr((key, epoch, turn, right)).encode(), digest_size=8).digest()
            left, right = right, left ^ (int.from_bytes(digest) & low)
        # The network permutes a power of four, so walk on until it is back in range.
        if (index := left << bits | right) < size:
            return index


class Order:
    """Languages come in proportion to their weights, and each goes through all its examples."""

    def __init__(self, sizes: Sequence[int], config: TrainConfig, stream: str) -> None:
        self._sizes, self._config, self._key = sizes, config, (config.seed, stream)
        capped = config.language_weights == "capped"
        self._weights = [min(n, MAX_LANGUAGE_WEIGHT) if capped else round(n**0.5) for n in sizes]
        self._starts = [0, *accumulate(self._weights)]

    def batch_at(self, index: int) -> list[tuple[int, int]]:
        """Each example's language and row."""
        size = self._config.batch_size
        if self._config.one_language_per_batch:
            language, turn = self._turn(index)
            turns = [(language, turn * size + offset) for offset in range(size)]
        else:
            turns = [self._turn(index * size + offset) for offset in range(size)]
        return [(lang, shuffled(turn, self._sizes[lang], self._key, lang)) for lang, turn in turns]

    def _turn(self, draw: int) -> tuple[int, int]:
        """A language, and a number that no other draw of that language gets."""
        ticket = shuffled(draw, self._starts[-1], self._key)
        language = bisect_right(self._starts, ticket) - 1
        earlier_epochs = draw // self._starts[-1] * self._weights[language]
        return language, earlier_epochs + ticket - self._starts[language]
