"""Training windows, tokenised once into a memory-mapped shard for each language."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wikiweave.links.data.paragraphs import Anchor
from wikiweave.links.data.windows import Window
from wikiweave.storage import damaged, replacing

SCHEMA = pa.schema({"tokens": pa.list_(pa.int32()), "anchors": pa.list_(pa.list_(pa.int32(), 3))})
WINDOWS_PER_BLOCK = 1024


def write_shard(path: Path, windows: Iterable[Window]) -> None:
    remaining = iter(windows)
    with replacing(path) as scratch, pa.ipc.new_file(scratch, SCHEMA) as writer:
        while block := list(islice(remaining, WINDOWS_PER_BLOCK)):
            columns = [window.tokens for window in block], [window.anchors for window in block]
            writer.write_batch(pa.record_batch(list(columns), schema=SCHEMA))


class Shard:
    def __init__(self, path: Path) -> None:
        try:
            self._file = pa.ipc.open_file(pa.memory_map(str(path)))
        except (OSError, pa.ArrowInvalid) as error:
            raise damaged(path) from error
        last = self._file.num_record_batches - 1
        self._length = 0 if last < 0 else last * WINDOWS_PER_BLOCK + len(self._file.get_batch(last))

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int) -> Window:
        block, row = divmod(index, WINDOWS_PER_BLOCK)
        (stored,) = self._file.get_batch(block).slice(row, 1).to_pylist()
        return Window(stored["tokens"], [Anchor(*anchor) for anchor in stored["anchors"]])

    def label_counts(self, concepts: int) -> NDArray[np.int64]:
        """Return how many links point to each concept of the vocabulary."""
        counts = np.zeros(concepts, np.int64)
        for _, labels in self.links():
            np.add.at(counts, labels, 1)
        return counts

    def links(self) -> Iterator[tuple[NDArray[np.int64], NDArray[np.int32]]]:
        """Yield each link's window and label, a block at a time."""
        for index in range(self._file.num_record_batches):
            anchors = self._file.get_batch(index)["anchors"]
            rows = index * WINDOWS_PER_BLOCK + anchors.value_parent_indices().to_numpy()
            yield rows, anchors.flatten().flatten().to_numpy()[2::3]
