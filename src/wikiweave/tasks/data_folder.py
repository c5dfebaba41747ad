"""Finding a task's files in a folder of downloads, which may be archives."""

import filecmp
import lzma
import os
import shutil
import tarfile
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from wikiweave.errors import InputError
from wikiweave.progress import log
from wikiweave.storage import UNFINISHED, cache_folder, fingerprint
from wikiweave.tasks.examples import LanguageSplit
from wikiweave.tasks.formats.lines import PACKED
from wikiweave.tasks.formats.senses import Inventory, read_inventory
from wikiweave.tasks.task import Task


class TaskData:
    def __init__(self, task: Task, root: str | Path) -> None:
        self.task, self.root = task, Path(root)
        self._by_name: dict[str, list[Path]] = defaultdict(list)
        self._archives = [self.root] if self.root.is_file() else []
        self._inventories: dict[Path, Inventory] = {}
        self._warned: set[object] = set()
        self._add(self.root)

    def paths(self, part: LanguageSplit) -> list[Path]:
        """Return the files of a language's split, or none if any of them is missing."""
        found = [self._find(pattern) for pattern in self.task.patterns(part)]
        if (existing := next(filter(None, found), None)) and not all(found):
            self._warn(f"{existing[0]}: cannot be used without {', '.join(self.missing(part))}.")
        return [path for paths in found for path in paths] if all(found) else []

    def examples(self, part: LanguageSplit) -> Sequence[Any]:
        """Return the examples of a language's split, or none if its files are missing."""
        return self.task.read(paths, part) if (paths := self.paths(part)) else []

    def required(self, part: LanguageSplit) -> Sequence[Any]:
        if examples := self.examples(part):
            return examples
        raise self.missing_error(part)

    def inventory(self, lang: str) -> Inventory:
        if not (paths := self.paths(part := LanguageSplit(lang, "inventory"))):
            raise self.missing_error(part)
        if paths[0] not in self._inventories:
            self._inventories[paths[0]] = read_inventory(paths[0])
        return self._inventories[paths[0]]

    def missing_error(self, part: LanguageSplit) -> InputError:
        remedy = f"`wikiweave tasks list {self.task.name}` shows where to get it"
        if not self.root.exists():
            return InputError(
                f"{self.root}: no such folder, and {self.task.name} needs it. {remedy}."
            )
        if paths := self.paths(part):
            return InputError(f"{paths[0]}: has no {part.split} examples in {part.lang}. {remedy}.")
        missing = ", ".join(self.missing(part)).replace("|", " or ") or f"{part.split} split"
        return InputError(
            f"{self.root}: has no {missing}, which {self.task.name} needs. {remedy}. "
            f"An archive is only opened if it is named like {' or '.join(self.task.archives)}."
        )

    def missing(self, part: LanguageSplit) -> list[str]:
        return [pattern for pattern in self.task.patterns(part) if not self._find(pattern)]

    def stamp(self, part: LanguageSplit) -> list[tuple[str, int, int]]:
        """Return the files' names, sizes and times, which change when the files do."""
        return [(p.name, p.stat().st_size, p.stat().st_mtime_ns) for p in self.paths(part)]

    def _find(self, pattern: str) -> list[Path]:
        """Return the matching files.

        Archives are unpacked only if there is no match without them.
        """
        while not (found := self._among_files(pattern)) and self._archives:
            self._add(unpacked(self._archives.pop(0)))
        return found

    def _among_files(self, pattern: str) -> list[Path]:
        for option in pattern.split("|"):
            if Path(option).is_absolute() and Path(option).is_file():
                return [Path(option)]
            names = sorted(n for n in self._by_name if fnmatchcase(n, Path(option).name))
            copies = ([p for p in self._by_name[n] if p.absolute().match(option)] for n in names)
            if found := [self._first(paths) for paths in copies if paths]:
                return found if self.task.joins_files else found[:1]
        return []

    def _first(self, copies: Sequence[Path]) -> Path:
        for other in copies[1:]:
            if not filecmp.cmp(copies[0], other):
                self._warn(f"Reading {copies[0]}, and not {other}, which differs from it.")
        return copies[0]

    def _warn(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            log.warning("%s", message)

    def _add(self, folder: Path) -> None:
        for path in _files_under(folder):
            self._by_name[path.name].append(path)
            name = path.name.lower()
            if name.endswith(PACKED) and any(fnmatchcase(name, p) for p in self.task.archives):
                self._archives.append(path)


def _files_under(root: Path) -> Iterator[Path]:
    seen = set()
    for folder, folders, files in os.walk(root, followlinks=True):
        is_new = (real := Path(folder).resolve()) not in seen
        seen.add(real)
        folders[:] = sorted(n for n in folders if is_new and not n.startswith((".", "__MACOSX")))
        yield from (Path(folder, name) for name in sorted(files) if is_new)


def unpacked(archive: Path) -> Path:
    """Return the folder in the user's cache that holds the archive's files, unpacking it once."""
    stamp = str(archive.resolve()), archive.stat().st_size, archive.stat().st_mtime_ns
    folder = cache_folder() / "tasks-1" / fingerprint(stamp) / archive.name
    if not folder.is_dir():
        log.info("Unpacking %s", archive)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=UNFINISHED, dir=folder.parent) as scratch:
            _unpack(archive, Path(scratch) / "files")
            (Path(scratch) / "files").rename(folder)
    return folder


def _unpack(archive: Path, folder: Path) -> None:
    folder.mkdir()
    try:
        if zipfile.is_zipfile(archive):
            shutil.unpack_archive(archive, folder, "zip")
        else:
            shutil.unpack_archive(archive, folder, "tar", filter="data")
    except (
        shutil.ReadError,
        tarfile.TarError,
        zipfile.BadZipFile,
        EOFError,
        zlib.error,
        lzma.LZMAError,
    ) as error:
        raise InputError(
            f"{archive}: is not a complete zip or tar archive ({error}). Download it again."
        ) from error
