"""Dividing a stream that cannot seek among workers, and checking that it is complete."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import IO

from wikiweave.corpus.files import ARCHIVE_ERRORS, DamagedFileError, InputFile
from wikiweave.errors import InputError
from wikiweave.progress import log
from wikiweave.workspace.table import Tally, add_counts, new_tally

# A read that meets damage returns nothing, so streams are read in small steps.
STREAM_BYTES = 1 << 13
MAX_LINE_BYTES = 64 << 20

Splitter = Callable[[IO[bytes], Tally], Iterator[bytes]]


@dataclass
class Bundle:
    """Whole records, such as pages or lines, already cut from their file."""

    cut: list[bytes] = field(default_factory=list)
    counts: Tally = field(default_factory=new_tally)
    work: int = 0

    def records(self, tally: Tally) -> Iterator[bytes]:
        add_counts(tally, self.counts)
        return iter(self.cut)


def bundles_of(file: InputFile, split: Splitter, bundle_bytes: int) -> Iterator[Bundle]:
    """Yield the file's records in bundles.

    The last may be empty, and has the counts and any damage.
    """
    tally = new_tally()
    cut: list[bytes] = []
    size = reported = 0
    with file.open_stored() as stored, file.decompressed(stored) as stream:
        try:
            for record in split(stream, tally):
                cut.append(record)
                size += len(record)
                if size >= bundle_bytes:
                    yield Bundle(cut, work=stored.tell() - reported)
                    cut, size, reported = [], 0, stored.tell()
        except (*ARCHIVE_ERRORS, UnicodeError):
            tally["damaged at byte"][str(stored.tell())] += 1
    yield Bundle(cut, tally, max(file.size - reported, 0))


def line_blocks(file: InputFile, stream: IO[bytes]) -> Iterator[bytes]:
    """Yield blocks of whole lines, since a call for each short line would be slow."""
    while start := stream.read(STREAM_BYTES):
        rest = stream.readline(MAX_LINE_BYTES)
        if len(rest) == MAX_LINE_BYTES:
            raise InputError(
                f"{file.location}: has a line of over {MAX_LINE_BYTES >> 20} MiB, which no dump "
                "has. Use an unaltered dump, with a record on each line."
            )
        yield start + rest


def check_complete(
    file: InputFile, counts: Mapping[str, Mapping[str, int]], allow_partial: bool, unit: str
) -> None:
    """Refuse a file that is damaged or has no closing line. With `allow_partial`, only warn."""
    read = counts.get("read", {})
    if damaged := counts.get("damaged at byte"):
        cause = f"is damaged or cut short after byte {min(map(int, damaged)):,} of {file.size:,}"
    elif not read.get("footers"):
        cause = f"is cut short: its {file.size:,} bytes stop before its closing line"
    else:
        return
    kept = f"{read.get(unit, 0):,} whole {unit}"
    if not allow_partial:
        raise DamagedFileError(
            f"{file.location}: {cause}. Download it again, or pass --allow-partial to keep "
            f"the {kept} that were read."
        )
    log.warning("%s: %s. Kept its %s.", file.location, cause, kept)
