"""Training windows, tokenised once into memory-mapped files, and batches drawn from them."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from itertools import accumulate, islice
from pathlib import Path

import numpy as np
import pyarrow as pa

from wikiweave.links.config import TrainConfig
from wikiweave.links.paragraphs import Anchor
from wikiweave.links.windows import Window
from wikiweave.storage import replacing

SCHEMA = pa.schema({"tokens": pa.list_(pa.int32()), "anchors": pa.list_(pa.list_(pa.int32(), 3))})
WINDOWS_PER_BATCH = 4096
# As in the paper: no language counts for more than this, so that small ones are seen.
MAX_LANGUAGE_WEIGHT = 2**17


def write_examples(path: Path, windows: Iterable[Window]) -> tuple[int, int]:
    """Returns the numbers of windows and of links."""
    remaining = iter(windows)
    count = links = 0
    with replacing(path) as scratch, pa.ipc.new_file(scratch, SCHEMA) as writer:
        while batch := list(islice(remaining, WINDOWS_PER_BATCH)):
            columns = [window.tokens for window in batch], [window.anchors for window in batch]
            writer.write_batch(pa.record_batch(list(columns), schema=SCHEMA))
            count += len(batch)
            links += sum(len(window.anchors) for window in batch)
    return count, links


class Examples:
    def __init__(self, files: Mapping[str, Path], config: TrainConfig, mask_token: int) -> None:
        self._config, self._mask_token = config, mask_token
        self._tables = [pa.ipc.open_file(pa.memory_map(str(f))).read_all() for f in files.values()]
        weights = (min(len(table), MAX_LANGUAGE_WEIGHT) for table in self._tables)
        self._weight_until = list(accumulate(weights))

    def draw(self, count: int, random: np.random.Generator) -> list[Window]:
        windows = []
        for ticket in random.integers(self._weight_until[-1], size=count):
            table = self._tables[bisect_right(self._weight_until, ticket)]
            row = table.slice(random.integers(len(table)), 1).to_pylist()[0]
            windows.append(Window(row["tokens"], [Anchor(*anchor) for anchor in row["anchors"]]))
        return windows

    def batch_at(self, step: int) -> list[Window]:
        """Depends on the seed and the step alone, so that a resumed run sees the same batches."""
        random = np.random.default_rng([self._config.seed, step])
        share = self._config.mask_share
        return [
            window.masked(self._mask_token, [a for a in window.anchors if random.random() < share])
            for window in self.draw(self._config.batch_size, random)
        ]
