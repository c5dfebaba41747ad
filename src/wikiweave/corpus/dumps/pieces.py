"""Dividing a dump into pieces that workers can read independently."""

import codecs
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import IO

from wikiweave.corpus.bundles import STREAM_BYTES, Bundle, bundles_of, line_blocks
from wikiweave.corpus.dumps.bz2_blocks import blocks_from
from wikiweave.corpus.dumps.header import Dump
from wikiweave.corpus.dumps.splitting import Chunk, split_pages
from wikiweave.corpus.files import ARCHIVE_ERRORS, InputFile
from wikiweave.workspace.table import Tally

# Few ranges are best, as each also decompresses the block in which its last page ends.
MIN_RANGE_BYTES = 3 << 18
MAX_RANGE_BYTES = 12 << 20
BUNDLE_BYTES = 8 << 20
READ_BYTES = 1 << 20
# A workspace's pieces are cut for this many, so that a run can be resumed with another --jobs.
PLANNED_WORKERS = 8


@dataclass(frozen=True)
class ByteRange:
    """The pages that start in a range of a local file, plain or bz2."""

    file: InputFile
    start: int
    end: int

    @property
    def work(self) -> int:
        return self.end - self.start

    def records(self, tally: Tally) -> Iterator[bytes]:
        chunks = self._bz2_chunks(tally) if self.file.compression else self._plain_chunks()
        return split_pages(chunks, tally)

    def _plain_chunks(self) -> Iterator[Chunk]:
        with Path(self.file.location).open("rb") as file:
            position = file.seek(self.start)
            while data := file.read(min(READ_BYTES, self.end - position) or READ_BYTES):
                yield Chunk(data, position < self.end)
                position = min(position + len(data), self.end)

    def _bz2_chunks(self, tally: Tally) -> Iterator[Chunk]:
        with Path(self.file.location).open("rb") as file:
            for block in blocks_from(file, self.start):
                chunk = Chunk(block.decompress(), block.offset < self.end)
                if chunk.is_own and chunk.data is None:
                    tally["damaged at byte"][str(block.offset)] += 1
                yield chunk


Piece = ByteRange | Bundle


def is_stream(dump: Dump) -> bool:
    """Whether it can only be read from its start."""
    is_seekable = dump.file.is_local and dump.file.compression in (None, "bz2")
    return dump.is_html or not (is_seekable and dump.encoding == "utf-8")


def pieces_of(dump: Dump, workers: int) -> Iterator[Piece]:
    file = dump.file
    if dump.is_html:
        return bundles_of(file, partial(_json_lines, file), BUNDLE_BYTES)
    if is_stream(dump):
        return bundles_of(file, partial(_xml_pages, dump.encoding), BUNDLE_BYTES)
    return (
        ByteRange(file, start, end) for start, end in pairwise(_range_edges(file.size, workers))
    )


def _range_edges(size: int, workers: int) -> Iterator[int]:
    """Yield the ranges' edges.

    Ranges shrink towards the end, so that the workers finish together.
    """
    edge = 0
    yield edge
    while size - edge >= 2 * MIN_RANGE_BYTES:
        edge += min(max((size - edge) // (workers + 1), MIN_RANGE_BYTES), MAX_RANGE_BYTES)
        yield edge
    yield size


def _xml_pages(encoding: str, stream: IO[bytes], tally: Tally) -> Iterator[bytes]:
    def chunks() -> Iterator[Chunk]:
        decoder = codecs.getincrementaldecoder(encoding)("surrogateescape")
        try:
            while data := stream.read(STREAM_BYTES):
                if encoding != "utf-8":
                    data = decoder.decode(data).encode(errors="surrogateescape")
                yield Chunk(data)
        except (*ARCHIVE_ERRORS, UnicodeError):
            yield Chunk(None)
            raise

    return split_pages(chunks(), tally)


def _json_lines(file: InputFile, stream: IO[bytes], tally: Tally) -> Iterator[bytes]:
    for member in _members(stream) if file.is_tar else [stream]:
        for lines in line_blocks(file, member):
            yield from filter(bytes.strip, lines.split(b"\n"))
    # An archive's checksum is only tested at its end.
    while stream.read(READ_BYTES):
        pass
    tally["read"]["footers"] += 1


def _members(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    with tarfile.open(fileobj=stream, mode="r|") as archive:
        yield from filter(None, (archive.extractfile(m) for m in archive if m.isfile()))
