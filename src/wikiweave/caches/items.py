"""One thing that pruning can delete, and the files that it is made of."""

import os
import re
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from wikiweave.storage import UNFINISHED

FINGERPRINT = "[0-9a-f]" * 16
"""Both a glob and a regular expression."""
SECONDS_PER_DAY = 86_400
_TABLE_FILE = re.compile(rf"part-\d+\.parquet|manifest\.json|lock|{re.escape(UNFINISHED)}.+")


@dataclass(frozen=True, kw_only=True)
class CacheEntry:
    kind: str
    name: str
    path: Path
    size: int
    """In bytes."""
    age_days: float
    """Since it was last used."""
    obsolete: bool
    """Whether something newer has replaced it, so that its age does not matter."""


@dataclass(frozen=True)
class Item:
    kind: str
    name: str
    path: Path
    files: Sequence[Path]
    """Only those that wikiweave wrote. A folder comes after its contents."""
    obsolete: bool = False
    reads_count: bool = False
    """Whether access times show its last use. They do not if listing it reads its files."""

    def entry(self) -> CacheEntry:
        size, used = 0, 0.0
        for file in self.files:
            with suppress(FileNotFoundError):
                status, is_file = file.lstat(), not _is_folder(file)
                size += status.st_size if is_file else 0
                read = status.st_atime if self.reads_count and is_file else 0
                used = max(used, status.st_mtime, read)
        return CacheEntry(
            kind=self.kind,
            name=self.name,
            path=self.path,
            size=size,
            age_days=round(max(time.time() - used, 0) / SECONDS_PER_DAY, 3),
            obsolete=self.obsolete,
        )

    def delete(self) -> None:
        """A folder that still has someone else's files stays."""
        for file in self.files:
            with suppress(FileNotFoundError):
                if not _is_folder(file):
                    file.unlink()
                elif not any(file.iterdir()):
                    file.rmdir()


class UnpackedArchive(Item):
    def delete(self) -> None:
        """Renamed first, or an interrupted deletion would leave what looks like a whole archive."""
        for folder in matching(self.path, "*"):
            folder.rename(folder.with_name(UNFINISHED + folder.name))
        shutil.rmtree(self.path)


def matching(folder: Path, pattern: str) -> list[Path]:
    """wikiweave makes no symbolic links, so those are left out."""
    return [path for path in sorted(folder.glob(pattern)) if not path.is_symlink()]


def whole_tree(root: Path) -> Iterator[Path]:
    """Contents first. Symbolic links are not followed."""
    for folder, folders, files in os.walk(root, topdown=False):
        yield from (Path(folder, name) for name in (*files, *folders))
    yield root


def table_files(folder: Path) -> list[Path]:
    """The files of a table and then its folder, or nothing if it has only other files."""
    found = matching(folder, "*")
    own = [path for path in found if _TABLE_FILE.fullmatch(path.name) or is_scratch(path)]
    if not folder.is_dir() or (found and not own):
        return []
    return [*(file for path in own for file in whole_tree(path)), folder]


def is_scratch(path: Path) -> bool:
    """Whether it is the temporary folder of a query, or of training word vectors."""
    return path.name.startswith((".spill-", ".spark", ".words-")) and _is_folder(path)


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()
