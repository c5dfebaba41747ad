"""Dividing a dump into pieces that workers can read independently."""

import codecs
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from wikiweave.corpus.dumps.bz2_blocks import blocks_from
from wikiweave.corpus.dumps.header import Dump
from wikiweave.corpus.dumps.splitting import Chunk, split_pages
from wikiweave.corpus.files import ARCHIVE_ERRORS, InputFile
from wikiweave.workspace.table import Tally, add_counts, new_tally

# Sizes depend on the file alone, so that a run can be resumed with other --jobs.
MIN_SPAN_BYTES = 1 << 20
MAX_SPAN_BYTES = 32 << 20
SPANS_PER_FILE = 16
BUNDLE_BYTES = 8 << 20
READ_BYTES = 1 << 20
# A read that meets damage returns nothing, so streams are read in small steps.
STREAM_BYTES = 1 << 13


@dataclass(frozen=True)
class Span:
    """The pages that start in a range of a local file, plain or bz2."""

    file: InputFile
    start: int
    end: int

    @property
    def work(self) -> int:
        return self.end - self.start

    def pages(self, tally: Tally) -> Iterator[bytes]:
        is_bz2 = self.file.name.lower().endswith(".bz2")
        return split_pages(self._bz2_chunks(tally) if is_bz2 else self._plain_chunks(), tally)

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


@dataclass
class Bundle:
    """Pages already cut from a file that can only be read from its start."""

    xml_pages: list[bytes] = field(default_factory=list)
    counts: Tally = field(default_factory=new_tally)
    work: int = 0

    def pages(self, tally: Tally) -> Iterator[bytes]:
        add_counts(tally, self.counts)
        return iter(self.xml_pages)


Piece = Span | Bundle


def pieces_of(dump: Dump) -> Iterator[Piece]:
    file = dump.file
    splittable = file.is_local and not file.name.lower().endswith((".gz", ".xz"))
    if not (splittable and dump.encoding.startswith("utf-8")):
        yield from _bundles(dump)
        return
    size = min(max(file.size // SPANS_PER_FILE, MIN_SPAN_BYTES), MAX_SPAN_BYTES)
    count = max(file.size // size, 1)
    for start, end in pairwise(file.size * index // count for index in range(count + 1)):
        yield Span(file, start, end)


def _bundles(dump: Dump) -> Iterator[Bundle]:
    tally = new_tally()
    position = reported = 0

    def chunks() -> Iterator[Chunk]:
        nonlocal position
        decoder = codecs.getincrementaldecoder(dump.encoding)("surrogateescape")
        with dump.file.open_stored() as stored, dump.file.decompressed(stored) as stream:
            try:
                while data := stream.read(STREAM_BYTES):
                    position = stored.tell()
                    yield Chunk(decoder.decode(data).encode(errors="surrogateescape"))
            except (*ARCHIVE_ERRORS, UnicodeError):
                tally["damaged at byte"][str(position)] += 1
                yield Chunk(None)

    bundle, size = Bundle(), 0
    for page in split_pages(chunks(), tally):
        bundle.xml_pages.append(page)
        size += len(page)
        if size >= BUNDLE_BYTES:
            bundle.work, reported = position - reported, position
            yield bundle
            bundle, size = Bundle(), 0
    yield Bundle(bundle.xml_pages, tally, dump.file.size - reported)
