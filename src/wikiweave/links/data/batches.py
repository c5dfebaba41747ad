"""The batches of a run. Each depends on the seed and its number alone."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from wikiweave.links.config import TrainConfig
from wikiweave.links.data.examples import Shard
from wikiweave.links.data.masking import Masker
from wikiweave.links.data.order import Order
from wikiweave.links.data.windows import Window

Task = Literal["links", "mlm"]
TASKS: dict[str, tuple[Task, ...]] = {
    "links": ("links",),
    "mlm": ("mlm",),
    "links+mlm": ("links", "mlm"),
}


class Batch(NamedTuple):
    task: Task
    windows: list[Window]


class Batches:
    def __init__(self, shards: Sequence[Shard], config: TrainConfig, masker: Masker) -> None:
        self._shards, self._config, self._masker = shards, config, masker
        sizes = [len(shard) for shard in shards]
        self._orders = [(task, Order(sizes, config, task)) for task in TASKS[config.objective]]

    def batch_at(self, index: int) -> Batch:
        """Two tasks take turns."""
        number, turn = divmod(index, len(self._orders))
        task, order = self._orders[turn]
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
