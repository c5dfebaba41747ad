"""The order of examples. It is computed from the position, so resuming needs no state."""

from bisect import bisect_right
from collections.abc import Sequence
from hashlib import blake2b
from itertools import accumulate

from wikiweave.links.config import TrainConfig

# The cap on a language's sampling weight, so that small languages are seen too.
MAX_LANGUAGE_WEIGHT = 2**17
FEISTEL_ROUNDS = 4


def shuffled(position: int, size: int, *key: object) -> int:
    """Return the item at `position` in an endless series of shuffles of `range(size)`.

    A Feistel network computes it, so no shuffle is stored.
    """
    epoch, index = divmod(position, size)
    bits = (size.bit_length() + 1) // 2
    low = (1 << bits) - 1
    while True:
        left, right = index >> bits, index & low
        for round_number in range(FEISTEL_ROUNDS):
            digest = blake2b(
                repr((key, epoch, round_number, right)).encode(), digest_size=8
            ).digest()
            left, right = right, left ^ (int.from_bytes(digest) & low)
        # The network permutes a power of four, so repeat until the index is in range.
        if (index := left << bits | right) < size:
            return index


class Order:
    """Languages are sampled by weight, and each goes through all its examples before repeating."""

    def __init__(self, sizes: Sequence[int], config: TrainConfig, stream: str) -> None:
        self._sizes, self._config, self._key = sizes, config, (config.seed, stream)
        capped = config.language_weights == "capped"
        self._weights = [min(n, MAX_LANGUAGE_WEIGHT) if capped else round(n**0.5) for n in sizes]
        self._starts = [0, *accumulate(self._weights)]

    def batch_at(self, index: int) -> list[tuple[int, int]]:
        """Return the language and the row of each example in a batch."""
        size = self._config.batch_size
        if self._config.one_language_per_batch:
            language, number = self._draw(index)
            draws = [(language, number * size + offset) for offset in range(size)]
        else:
            draws = [self._draw(index * size + offset) for offset in range(size)]
        return [
            (lang, shuffled(number, self._sizes[lang], self._key, lang)) for lang, number in draws
        ]

    def _draw(self, draw: int) -> tuple[int, int]:
        """Return a language, and a number that no other draw of that language gets."""
        slot = shuffled(draw, self._starts[-1], self._key)
        language = bisect_right(self._starts, slot) - 1
        earlier_epochs = draw // self._starts[-1] * self._weights[language]
        return language, earlier_epochs + slot - self._starts[language]
