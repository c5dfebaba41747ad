"""An input file, local or at any fsspec URL."""

import io
import lzma
import re
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, cast

import fsspec
import webencodings
from fsspec.compression import compr
from fsspec.implementations.local import LocalFileSystem
from fsspec.utils import infer_compression

from wikiweave.errors import InputError, require_extra
from wikiweave.languages import is_wiki_code, wiki_code
from wikiweave.storage import fingerprint

ARCHIVE_ERRORS = (EOFError, OSError, zlib.error, lzma.LZMAError, tarfile.TarError)
HEAD_BYTES = 1 << 14


class DamagedFileError(InputError):
    """A file that was cut short or corrupted."""


@dataclass(frozen=True)
class FileHead:
    """The start of a file, which shows what kind of input it is."""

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
        path = self.location if self.is_local else re.split(r"\?|::", self.location)[0]
        return path.rpartition("/")[2]

    @property
    def compression(self) -> str | None:
        """The compression format, from the file name's ending."""
        name = re.sub(r"\.tgz$", ".gz", self.name.lower())
        return cast(str | None, infer_compression(name))

    @property
    def is_tar(self) -> bool:
        return bool(re.search(r"\.(tgz|tar(\.\w+)?)$", self.name.lower()))

    @property
    def stamp(self) -> list[str | int]:
        """Identifies the contents, which would take too long to hash on every run."""
        return [self.location, self.size, self.version]

    def language(self, stated: str, given: str | None) -> str:
        """Return the wiki's code from the header, or else the file's name, or else `--lang`."""
        named = re.match(r"[a-z_-]+?wiki(?![a-z])", self.name.lower())
        for code in map(wiki_code, (stated, named[0] if named else "", given or "")):
            if is_wiki_code(code):
                return code
        raise InputError(
            f"{self.location}: neither its header nor its name tells which Wikipedia's language "
            "it holds. Pass --lang, or start its name as in dewiki-…."
        )

    def open_stored(self) -> IO[bytes]:
        if self.is_local:
            return Path(self.location).open("rb")
        return io.BufferedReader(_RemoteStream(*_filesystem(self.location)), 1 << 20)

    def decompressed(self, stored: IO[bytes]) -> IO[bytes]:
        return cast(IO[bytes], compr[self.compression](stored, mode="r"))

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

    def head(self) -> FileHead:
        with self.open() as stream:
            start = stream.read(HEAD_BYTES)
        text, encoding = webencodings.decode(start, "utf-8", errors="replace")
        return FileHead(text, encoding.name)


class _RemoteStream(io.RawIOBase):
    """A remote file. Any read error becomes EOFError, since each file system has its own errors."""

    def __init__(self, filesystem: fsspec.AbstractFileSystem, path: str) -> None:
        # An archive's file system closes its files when it is garbage-collected.
        self._filesystem = filesystem
        self._file: IO[bytes] = filesystem.open(path, "rb")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._file.read(len(buffer))
        except Exception as error:
            raise EOFError(f"the transfer failed: {error}") from error
        buffer[: len(data)] = data
        return len(data)

    def tell(self) -> int:
        return self._file.tell()

    def close(self) -> None:
        self._file.close()
        super().close()


def _filesystem(location: str) -> tuple[fsspec.AbstractFileSystem, str]:
    options: dict[str, Any] = {}
    if location.startswith(("http://", "https://")):
        from wikiweave.http_client import user_agent

        require_extra("http", f"Reading {location}")
        # Without blocks a file is one request, which servers without ranges can answer too.
        headers = {"User-Agent": user_agent()}
        options = {"block_size": 0, "headers": headers, "timeout": _stall_timeout()}
    filesystem, path = fsspec.url_to_fs(location, **options)
    return filesystem, path


def _stall_timeout() -> object:
    """Return a timeout for stalls only. aiohttp's default ends any download after five minutes."""
    from aiohttp import ClientTimeout

    return ClientTimeout(total=None, sock_connect=60, sock_read=600)


def list_files(location: str) -> tuple[list[InputFile], bool]:
    """Return the file at a location, or the files in a folder, and whether it is a folder."""
    try:
        filesystem, path = _filesystem(location)
        entry = filesystem.info(path)
        is_folder = entry["type"] == "directory"
        names = filesystem.ls(path, detail=False) if is_folder else []
        entries = [filesystem.info(name) for name in names] if is_folder else [entry]
    except FileNotFoundError as error:
        missing = error.filename or location
        raise InputError(f"{missing}: no such file or folder. Check the path.") from error
    except (ImportError, ValueError) as error:
        raise InputError(f"{location}: cannot be opened ({error}). Check the URL.") from error
    if not is_folder and entry["type"] != "file":
        raise InputError(
            f"{location}: is a pipe or a device, which cannot be read twice. Save it as a file."
        )
    files = [_file(filesystem, entry, location) for entry in entries if entry["type"] == "file"]
    return sorted(files, key=lambda file: natural_order(file.name)), is_folder


def one_file(location: str | Path) -> InputFile:
    files, is_folder = list_files(str(location))
    if is_folder:
        raise InputError(f"{location}: is a folder. Name a file.")
    return files[0]


def _file(filesystem: fsspec.AbstractFileSystem, entry: dict[str, Any], url: str) -> InputFile:
    is_local = isinstance(filesystem, LocalFileSystem)
    if is_local:
        return InputFile(entry["name"], entry["size"], str(entry["mtime"]), is_local)
    # In `zip://dump.xml::archive.zip`, what follows the colons says where the archive is.
    location = filesystem.unstrip_protocol(entry["name"]) + "".join(url.partition("::")[1:])
    version = fingerprint({name: str(value) for name, value in entry.items()})
    return InputFile(location, entry["size"] or 0, version, is_local)


def natural_order(name: str) -> str:
    """Return a sort key that puts part 2 before part 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), name)
