"""The batches of a run. Each depends on the seed and its number alone."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wikiweave.links.config import TrainConfig
from wikiweave.links.data.examples import Shard
from wikiweave.links.data.masking import Masker
from wikiweave.links.data.order import Order, shuffled
from wikiweave.links.data.partners import Partners
from wikiweave.links.data.windows import Window

WINDOWS_PER_CONTRAST = 16


class Batch(NamedTuple):
    task: str
    """One of `TrainConfig.tasks`. In a batch of `sections`, matched windows are neighbours."""
    windows: list[Window]

    def groups(self, config: TrainConfig) -> list[list[Window]]:
        """Return the windows in groups that are compared with each other, and so stay together."""
        is_contrasted = self.task == "links" and config.contrast_weight
        size = WINDOWS_PER_CONTRAST if is_contrasted else 1
        size = len(self.windows) if self.task == "sections" else size
        return [self.windows[first : first + size] for first in range(0, len(self.windows), size)]


class Batches:
    def __init__(
        self,
        shards: Sequence[Shard],
        config: TrainConfig,
        masker: Masker,
        concepts: int,
        sections: Shard | None = None,
    ) -> None:
        self._shards, self._config, self._masker, self._sections = shards, config, masker, sections
        sizes = [len(shard) for shard in shards]
        self._orders = [(task, Order(sizes, config, task)) for task in config.tasks]
        is_contrasted = config.has_link_head and config.contrast_weight
        self._partners = Partners(shards, concepts, config.seed) if is_contrasted else None

    def batch_at(self, index: int) -> Batch:
        """Return the batch with this number. The objectives alternate."""
        number, turn = divmod(index, len(self._orders))
        task, order = self._orders[turn]
        if task == "sections" and self._sections:
            return Batch(task, self._counterparts(self._sections, number))
        windows, examples = [], order.batch_at(number)
        if task == "links" and self._partners:
            examples = self._paired(self._partners, examples, number)
        for slot, (language, row) in enumerate(examples):
            identity = (language, row) if self._config.fixed_masks else (number, slot)
            random = np.random.default_rng([self._config.seed, turn, *identity])
            window = self._shards[language][row]
            if task == "links":
                windows.append(self._masker.for_links(window, self._config, random))
            else:
                windows.append(self._masker.for_words(window, random))
        return Batch(task, windows)

    def _paired(
        self, partners: Partners, examples: list[tuple[int, int]], number: int
    ) -> list[tuple[int, int]]:
        """Return the examples with every second one replaced by a partner of the one before."""
        paired, random = list(examples), np.random.default_rng([self._config.seed, number])
        for slot in range(1, len(paired), 2):
            language, row = paired[slot - 1]
            partner = partners.of(self._shards[language][row], language, row, random)
            paired[slot] = partner or paired[slot]
        return paired

    def _counterparts(self, shard: Shard, number: int) -> list[Window]:
        size, key = self._config.batch_size, (self._config.seed, "sections")
        draws = range(number * size, (number + 1) * size)
        # A pair that occurred twice would be a negative example for itself.
        pairs = dict.fromkeys(shuffled(draw, len(shard) // 2, key) for draw in draws)
        return [shard[2 * pair + side] for pair in pairs for side in (0, 1)]
