"""The note beside an output file that says what its lines answer, so that a job can go on."""

import time
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from wikiweave.errors import InputError
from wikiweave.progress import log
from wikiweave.storage import read_versioned, write_versioned

NOTE_FORMAT = 1
SECONDS_BETWEEN_NOTES = 2


@dataclass
class Note:
    job: str
    """A fingerprint of the model and the options."""
    lines: int = 0
    checksum: int = 0
    """Of the texts that are answered. The later ones may be repaired, or added to."""
    saved_at: float = 0

    def add(self, text: str) -> None:
        self.lines, self.checksum = self.lines + 1, zlib.crc32(f"{text}\n".encode(), self.checksum)

    def save(self, out: Path) -> None:
        content = {"job": self.job, "lines": self.lines, "checksum": self.checksum}
        write_versioned(_note_file(out), NOTE_FORMAT, {"answered": content})
        self.saved_at = time.monotonic()

    def save_if_due(self, out: Path) -> None:
        if time.monotonic() > self.saved_at + SECONDS_BETWEEN_NOTES:
            self.save(out)

    def resume(self, out: Path, texts: Iterable[str] | None) -> None:
        """Count the lines that an earlier call finished, and remove any after them."""
        if not out.exists() or not out.stat().st_size:
            return self.save(out)
        other_job = InputError(
            f"{out}: exists, and is not from this input, model and options. "
            "Delete it, or choose another --out."
        )
        if texts is None or not _note_file(out).is_file():
            raise other_job
        earlier, read = (
            Note(**read_versioned(_note_file(out), NOTE_FORMAT)["answered"]),
            Note(self.job),
        )
        with out.open("rb+") as written:
            size = 0
            for text in islice(texts, earlier.lines):
                read.add(text)
                if (line := written.readline()).endswith(b"\n"):
                    self.add(text)
                    size += len(line)
            if read != earlier:
                raise other_job
            written.truncate(size)
        return log.info("Resuming after line %s", f"{self.lines:,}")


def _note_file(out: Path) -> Path:
    return out.with_name(f"{out.name}.job")
