"""The batches of a run. Each depends on the seed and its number alone."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wikiweave.links.config import TrainConfig
from wikiweave.links.data.examples import Shard
from wikiweave.links.data.masking import Masker
from wikiweave.links.data.order import Order, shuffled
from wikiweave.links.data.windows import Window


class Batch(NamedTuple):
    task: str
    """One of `TrainConfig.tasks`. In a batch of `sections`, matched windows are neighbours."""
    windows: list[Window]


class Batches:
    def __init__(
        self,
        shards: Sequence[Shard],
        config: TrainConfig,
        masker: Masker,
        sections: Shard | None = None,
    ) -> None:
        self._shards, self._config, self._masker, self._sections = shards, config, masker, sections
        sizes = [len(shard) for shard in shards]
        self._orders = [(task, Order(sizes, config, task)) for task in config.tasks]

    def batch_at(self, index: int) -> Batch:
        """Return the batch with this number. The objectives alternate."""
        number, turn = divmod(index, len(self._orders))
        task, order = self._orders[turn]
        if task == "sections" and self._sections:
            return Batch(task, self._counterparts(self._sections, number))
        windows = []
        for slot, (language, row) in enumerate(order.batch_at(number)):
            identity = (language, row) if self._config.fixed_masks else (number, slot)
            random = np.random.default_rng([self._config.seed, turn, *identity])
            window = self._shards[language][row]
            if task == "links":
                windows.append(self._masker.for_links(window, self._config, random))
            else:
                windows.append(self._masker.for_words(window, random))
        return Batch(task, windows)

    def _counterparts(self, shard: Shard, number: int) -> list[Window]:
        size, key = self._config.batch_size, (self._config.seed, "sections")
        draws = range(number * size, (number + 1) * size)
        # A pair that occurred twice would be a negative example for itself.
        pairs = dict.fromkeys(shuffled(draw, len(shard) // 2, key) for draw in draws)
        return [shard[2 * pair + side] for pair in pairs for side in (0, 1)]
