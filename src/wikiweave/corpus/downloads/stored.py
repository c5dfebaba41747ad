"""The files of a download folder: dumps, partial downloads, and receipts of checksums."""

import re
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path

from wikiweave.storage import writer_lock

DOWNLOADS = "downloads"
"""A workspace's download folder."""
PARTNERS = "partners"
"""The folder, in a download folder, for what excerpts are made from. No build reads it."""
_DUMP_NAME = re.compile(r"([a-z_]+wiki)-(\d{4}-?\d\d-?\d\d|api)-.+")
_PAGE_STORE = re.compile(r".+-[0-9a-f]{16}\.sqlite")


@dataclass(frozen=True)
class StoredDownload:
    path: Path
    wiki: str
    date: str
    """Of the dump run, as YYYYMMDD. Pages from the API have `api`, which sorts after every date."""
    written: float

    @property
    def files(self) -> list[Path]:
        journals = [self.path.with_name(self.path.name + ending) for ending in ("-wal", "-shm")]
        return [self.path, receipt_of(self.path), *journals]


def partial_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.part")


def receipt_of(path: Path) -> Path:
    """Holds the checksum, size and time, so that an unchanged file is not hashed again."""
    return path.with_name(f".{path.name}.verified")


def receipt_for(path: Path, checksum: str) -> bytes:
    status = path.stat()
    return f"{checksum} {status.st_size} {status.st_mtime_ns}\n".encode()


def write_receipt(path: Path, checksum: str) -> None:
    receipt_of(path).write_bytes(receipt_for(path, checksum))


def has_receipt(path: Path) -> bool:
    """Whether the file has the size that it was written with. Copying changes its time."""
    with suppress(FileNotFoundError):
        return receipt_of(path).read_bytes().split()[1:2] == [b"%d" % path.stat().st_size]
    return False


def download_lock(folder: Path) -> AbstractContextManager[None]:
    return writer_lock(folder, "download folder", ".lock")


def stored_downloads(folder: Path) -> list[StoredDownload]:
    """The whole and partial files that `fetch` wrote, without any that a user put there."""
    downloads = []
    for path in sorted([*folder.glob("*wiki-*"), *folder.glob(f"{PARTNERS}/*wiki-*")]):
        named = _DUMP_NAME.fullmatch(path.name)
        with suppress(FileNotFoundError):
            if named and path.is_file() and not path.is_symlink() and _was_fetched(path):
                date = named[2].replace("-", "")
                downloads.append(StoredDownload(path, named[1], date, path.stat().st_mtime))
    return downloads


def _was_fetched(path: Path) -> bool:
    is_store = path.parent.name == PARTNERS and _PAGE_STORE.fullmatch(path.name) is not None
    return path.suffix == ".part" or is_store or has_receipt(path)
