"""The files of a download folder: dumps, partial downloads, and receipts of checksums."""

import re
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path

from wikiweave.storage import writer_lock

DOWNLOADS = "downloads"
"""A workspace's download folder."""
_DUMP_NAME = re.compile(r"([a-z_]+wiki)-(\d{4}-?\d\d-?\d\d)-.+")


@dataclass(frozen=True)
class StoredDownload:
    path: Path
    wiki: str
    date: str
    """Of the dump run, as YYYYMMDD."""
    written: float

    @property
    def files(self) -> list[Path]:
        return [self.path, receipt_of(self.path)]


def partial_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.part")


def receipt_of(path: Path) -> Path:
    """Holds the checksum, size and time, so that an unchanged file is not hashed again."""
    return path.with_name(f".{path.name}.verified")


def download_lock(folder: Path) -> AbstractContextManager[None]:
    return writer_lock(folder, "download folder", ".lock")


def stored_downloads(folder: Path) -> list[StoredDownload]:
    """The whole and partial files that `fetch` wrote, without any that a user put there."""
    downloads = []
    for path in sorted(folder.glob("*wiki-*")):
        named = _DUMP_NAME.fullmatch(path.name)
        with suppress(FileNotFoundError):
            if named and path.is_file() and not path.is_symlink() and _was_fetched(path):
                date = named[2].replace("-", "")
                downloads.append(StoredDownload(path, named[1], date, path.stat().st_mtime))
    return downloads


def _was_fetched(path: Path) -> bool:
    if path.suffix == ".part":
        return True
    # Not the time, which changes when a workspace is copied.
    return receipt_of(path).read_bytes().split()[1:2] == [b"%d" % path.stat().st_size]
