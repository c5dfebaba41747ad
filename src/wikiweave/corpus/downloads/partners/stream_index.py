"""Where each page lies in a multistream dump."""

import bz2
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from wikiweave.corpus.downloads.mirror import RemoteFile
from wikiweave.errors import NetworkError
from wikiweave.progress import Advance, progress

READ_BYTES = 4 << 20
_LINE = r"^(?P<offset>\d+):(?P<page_id>\d+):(?P<title>.*?)\r?$"
_ENTITIES = {"&quot;": '"', "&#039;": "'", "&apos;": "'", "&lt;": "<", "&gt;": ">", "&amp;": "&"}
_SCHEMA = pa.schema({"row": pa.int64(), "page_id": pa.int64(), "title": pa.string()})


class Stream(NamedTuple):
    """A range of a dump file that can be decompressed alone. It holds about 100 pages."""

    url: str
    start: int
    size: int


class Place(NamedTuple):
    title: str
    page_id: int
    stream: Stream
    depth: float
    """The share of the stream's pages up to and including this one."""


class StreamIndex:
    """English's index has 25 million lines, so its titles are searched on disk, in `scratch`."""

    def __init__(self, parts: Sequence[tuple[RemoteFile, Path]], scratch: Path) -> None:
        self._scratch, self._streams = scratch, list[Stream]()
        first_rows, rows = list[int](), 0
        with (
            progress("Reading the index", sum(path.stat().st_size for _, path in parts)) as advance,
            pq.ParquetWriter(scratch, _SCHEMA, use_dictionary=False) as writer,
        ):
            for dump, path in parts:
                starts = [-1]
                for offsets, page_ids, titles in _columns(path, advance):
                    is_first = np.diff(offsets, prepend=starts[-1]) != 0
                    starts += offsets[is_first].tolist()
                    numbers = np.arange(rows, rows := rows + len(offsets))
                    first_rows += numbers[is_first].tolist()
                    writer.write_batch(pa.record_batch([numbers, page_ids, titles], schema=_SCHEMA))
                edges = zip(starts[1:], [*starts[2:], dump.size], strict=False)
                self._streams += (Stream(dump.url, start, end - start) for start, end in edges)
        if not rows or min(stream.size for stream in self._streams) <= 0:
            raise _not_an_index(parts[0][1])
        self._first_rows = np.array([*first_rows, rows])

    def find(
        self, column: Literal["title", "page_id"], values: Collection[str | int]
    ) -> list[Place]:
        wanted, places = pa.array(list(values), _SCHEMA.field(column).type), []
        with pq.ParquetFile(self._scratch) as file:
            for batch in file.iter_batches(1 << 18) if values else ():
                for row in batch.filter(pc.is_in(batch[column], wanted)).to_pylist():
                    number = int(np.searchsorted(self._first_rows, row["row"], "right")) - 1
                    first, end = self._first_rows[number : number + 2].tolist()
                    depth = (row["row"] + 1 - first) / (end - first)
                    places.append(Place(row["title"], row["page_id"], self._streams[number], depth))
        return places


def _columns(path: Path, advance: Advance) -> Iterator[tuple[np.ndarray, pa.Array, pa.Array]]:
    try:
        with path.open("rb") as stored, bz2.open(stored) as file:
            position = 0
            while block := file.read(READ_BYTES) + file.readline():
                lines = pc.split_pattern(pa.array([block.decode(errors="replace")]), "\n").flatten()
                offsets, page_ids, titles = pc.extract_regex(lines, _LINE).drop_null().flatten()
                for entity, character in _ENTITIES.items():
                    titles = pc.replace_substring(titles, entity, character)
                yield offsets.cast(pa.int64()).to_numpy(), page_ids.cast(pa.int64()), titles
                advance(-position + (position := stored.tell()))
    except (OSError, EOFError, pa.ArrowInvalid) as error:
        raise _not_an_index(path) from error


def _not_an_index(path: Path) -> NetworkError:
    return NetworkError(
        f"{path}: is not the index of its multistream dump. Try another --mirror or --date."
    )
