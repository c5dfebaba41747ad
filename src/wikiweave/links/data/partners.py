"""Finding another window that links the same concept, in another language where there is one."""

from collections.abc import Sequence

import numpy as np

from wikiweave.links.data.examples import Shard
from wikiweave.links.data.windows import Window

WINDOWS_PER_CONCEPT = 64
_NUMBER_BITS = 40
_EMPTY = np.iinfo(np.int64).max


class Partners:
    """Keeps a random sample of each concept's windows, so memory follows the vocabulary."""

    def __init__(self, shards: Sequence[Shard], concepts: int, seed: int) -> None:
        self._starts = np.cumsum([0, *map(len, shards)])
        self._sample = np.full((concepts, WINDOWS_PER_CONCEPT), _EMPTY)
        random = np.random.default_rng(seed)
        for start, shard in zip(self._starts, shards, strict=False):
            for rows, labels in shard.links():
                # The high bits are a random priority, which decides who keeps a slot.
                priorities = random.integers(_EMPTY >> _NUMBER_BITS, size=len(rows))
                slots = random.integers(WINDOWS_PER_CONCEPT, size=len(rows))
                entries = priorities << _NUMBER_BITS | start + rows
                np.minimum.at(self._sample, (labels, slots), entries)

    def of(
        self, window: Window, language: int, row: int, random: np.random.Generator
    ) -> tuple[int, int] | None:
        """Return a partner's language and row, or None if no other window shares a concept."""
        entries = self._sample[[anchor.label for anchor in window.anchors]]
        numbers = entries & (1 << _NUMBER_BITS) - 1
        languages = np.searchsorted(self._starts, numbers, "right") - 1
        is_other = (entries != _EMPTY) & (numbers != self._starts[language] + row)
        for allowed in (is_other & (languages != language), is_other):
            if allowed.any():
                anchor = random.choice(np.flatnonzero(allowed.any(1)))
                at = anchor, random.choice(np.flatnonzero(allowed[anchor]))
                return int(languages[at]), int(numbers[at] - self._starts[languages[at]])
        return None
