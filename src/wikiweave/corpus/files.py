"""An input file, local or at any fsspec URL."""

import json
import lzma
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, cast

import fsspec
from fsspec.compression import compr
from fsspec.implementations.local import LocalFileSystem
from fsspec.utils import infer_compression

from wikiweave.errors import InputError
from wikiweave.languages import is_wiki_code, wiki_code

ARCHIVE_ERRORS = (EOFError, OSError, zlib.error, lzma.LZMAError)
HEAD_BYTES = 1 << 14


class DamagedFileError(InputError):
    """A file that was cut short or corrupted."""


@dataclass(frozen=True)
class Head:
    """The start of a file, by which its kind is told."""

    text: str
    encoding: str


@dataclass(frozen=True)
class InputFile:
    location: str
    """An absolute path, or a URL."""
    size: int
    version: str
    """Changes when the file does."""
    is_local: bool

    @property
    def name(self) -> str:
        return self.location.partition("?")[0].rpartition("/")[2]

    @property
    def stamp(self) -> list[str | int]:
        """Stands for the contents, which take too long to hash on every run."""
        return [self.location, self.size, self.version]

    @property
    def named_language(self) -> str | None:
        """`ltg` for `ltgwiki-20261201-pages-articles.xml.bz2`."""
        found = re.match(r"([a-z_-]+?)wiki(?![a-z])", self.name.lower())
        return wiki_code(found[1]) if found and is_wiki_code(wiki_code(found[1])) else None

    def open_stored(self) -> IO[bytes]:
        filesystem, path = fsspec.url_to_fs(self.location)
        return cast(IO[bytes], filesystem.open(path, "rb"))

    def decompressed(self, stored: IO[bytes]) -> IO[bytes]:
        """The name's ending says how."""
        return cast(IO[bytes], compr[infer_compression(self.name)](stored, mode="r"))

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self.open_stored() as stored, self.decompressed(stored) as stream:
                yield stream
        except ARCHIVE_ERRORS as error:
            if isinstance(error, OSError) and error.errno:
                raise
            raise DamagedFileError(
                f"{self.location}: is cut short, damaged or not the kind of archive that its "
                f"name says ({error}). Download it again."
            ) from error

    def head(self) -> Head:
        with self.open() as stream:
            start = stream.read(HEAD_BYTES)
        encoding = json.detect_encoding(start)
        return Head(start.decode(encoding, errors="replace"), encoding)


def list_files(location: str) -> tuple[list[InputFile], bool]:
    """The file at a location or, with True, the files directly inside a folder."""
    try:
        filesystem, path = fsspec.url_to_fs(location)
        entry = filesystem.info(path)
        is_folder = entry["type"] == "directory"
        names = filesystem.ls(path, detail=False) if is_folder else []
        entries = [filesystem.info(name) for name in names] if is_folder else [entry]
    except FileNotFoundError as error:
        missing = error.filename or location
        raise InputError(f"{missing}: no such file or folder. Check the path.") from error
    except (ImportError, ValueError) as error:
        raise InputError(f"{location}: cannot be opened ({error}). Check the URL.") from error
    files = [_file(filesystem, entry) for entry in entries if entry["type"] == "file"]
    return sorted(files, key=lambda file: natural_order(file.name)), is_folder


def one_file(location: str | Path) -> InputFile:
    files, is_folder = list_files(str(location))
    if is_folder:
        raise InputError(f"{location}: is a folder. Name a file.")
    return files[0]


def _file(filesystem: fsspec.AbstractFileSystem, entry: dict[str, Any]) -> InputFile:
    is_local = isinstance(filesystem, LocalFileSystem)
    location = entry["name"] if is_local else filesystem.unstrip_protocol(entry["name"])
    version = str(entry["mtime"]) if is_local else filesystem.ukey(entry["name"])
    return InputFile(location, entry["size"] or 0, version, is_local)


def natural_order(name: str) -> str:
    """Part 2 comes before part 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), name)
