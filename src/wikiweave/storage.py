"""Writing files so that a crash leaves the old state or the new one, never a mixture."""

import hashlib
import json
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from wikiweave.errors import InputError, StorageError, WorkspaceLockedError

PACKAGE = Path(__file__).parent
UNFINISHED = ".unfinished-"


def cache_folder() -> Path:
    """For what can be made again, and is worth sharing among workspaces."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("WIKIWEAVE_CACHE") or user_cache_path("wikiweave"))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch file that takes the place of `path` if the block succeeds."""
    if path.is_dir():
        raise InputError(f"{path}: is a folder. Name a file to write.")
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f"{UNFINISHED}{uuid.uuid4().hex}")
    try:
        yield scratch
        with scratch.open("r+b") as written:
            os.fsync(written.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, scratch)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def remove_unfinished(folder: Path) -> None:
    """Clear the scratch files of a writer that was killed."""
    for scratch in folder.glob(f"{UNFINISHED}*"):
        scratch.unlink(missing_ok=True)


@contextmanager
def writer_lock(folder: Path, kind: str, name: str = "lock") -> Iterator[None]:
    """Be the folder's only writer. The system frees the lock if the process dies."""
    from filelock import FileLock, Timeout

    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: is a file, so it cannot be a {kind}. Name a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / name)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise WorkspaceLockedError(
            f"{folder}: the {kind} is locked by another wikiweave command. "
            "Wait for it to finish, or stop it."
        ) from None
    try:
        yield
    finally:
        lock.release()


def damaged(file: Path) -> StorageError:
    return StorageError(
        f"{file}: is missing or damaged. Restore it, or train again into another folder."
    )


def write_versioned(
    path: Path,
    version: int,
    content: dict[str, Any],
    indent: int | None = 1,
    *,
    checksum: bool = False,
) -> None:
    """Write JSON with its format's version. A `checksum` lets readers notice any later change."""
    stamps = {"format": version} | ({"checksum": fingerprint(content)} if checksum else {})
    with replacing(path) as scratch:
        text = json.dumps(stamps | content, indent=indent, ensure_ascii=False)
        scratch.write_text(text + "\n", encoding="utf-8")


def read_versioned(path: Path, newest_version: int) -> dict[str, Any]:
    """The content that `write_versioned` was given."""
    unreadable = StorageError(
        f"{path}: is damaged, or was not written by wikiweave. "
        "Delete it and repeat the command that made it."
    )
    try:
        content: dict[str, Any] = json.loads(path.read_bytes())
        version = int(content.pop("format"))
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise unreadable from error
    if version > newest_version:
        raise InputError(
            f"{path}: has format {version}, and this wikiweave reads up to {newest_version}. "
            "Upgrade wikiweave."
        )
    if "checksum" in content and content.pop("checksum") != fingerprint(content):
        raise unreadable
    return content


def fingerprint(content: Any) -> str:
    """A short name for a JSON value."""
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]
