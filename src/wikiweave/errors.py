"""The errors that a caller can act on."""

import importlib.util
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any


class InputError(Exception):
    """Bad input. The message names the file, the cause and the remedy.

    A `code` and its `fields` let a page say the same in its reader's language.
    """

    def __init__(self, message: str, /, code: str | None = None, **fields: Any) -> None:
        super().__init__(message)
        self.code, self.fields = code, fields


class NotFoundError(InputError):
    """There is no such article, or no such version of it."""


class WorkspaceLockedError(InputError):
    """Another process is writing to the same folder."""


class StorageError(InputError):
    """A stored file cannot be read or written."""


class StaleError(InputError):
    """The job needs tables that were made since their inputs last changed."""


class NetworkError(InputError):
    """A server cannot be reached, refuses, or keeps sending something wrong."""


class MissingExtraError(InputError):
    """The job needs an optional part of wikiweave that is not installed."""


EXTRAS = {
    "neural": ("torch", "sentence_transformers"),
    "fasttext": ("gensim",),
    "faiss": ("faiss",),
    "html": ("lxml",),
    "http": ("aiohttp",),
}
"""The modules that show each extra to be installed."""
NEWEST_PYTHON_FOR_GENSIM = (3, 13)


def has_extra(extra: str) -> bool:
    return all(importlib.util.find_spec(name) for name in EXTRAS[extra])


def install_command(extra: str) -> str:
    return f"pip install '.[{extra}]' in a clone of wikiweave"


def require_extra(extra: str, job: str) -> None:
    if has_extra(extra):
        return
    remedy = f"Run {install_command(extra)}"
    if extra == "fasttext" and sys.version_info[:2] > NEWEST_PYTHON_FOR_GENSIM:
        remedy += ", with Python {}.{} or earlier".format(*NEWEST_PYTHON_FOR_GENSIM)
    raise MissingExtraError(f"{job} needs the {extra} extra. {remedy}.")


def require_neural_extra(job: str) -> None:
    require_extra("neural", job)


def require_at_least(minimum: float, **values: float | None) -> None:
    """Refuse a setting that is too small. None means that it was not set."""
    for name, value in values.items():
        if value is not None and not value >= minimum:
            raise InputError(f"{name} is {value}, but must be at least {minimum}.")


def first_few(names: Sequence[str], most: int = 10) -> str:
    """A list short enough for a message."""
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if names[most:] else "")


@contextmanager
def memory_errors_explained(remedy: str) -> Iterator[None]:
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        # PyTorch has no class for it on a CPU.
        is_torch = re.search("allocate memory|out of memory", str(error))
        if not (is_torch or isinstance(error, MemoryError)):
            raise
        raise InputError(f"Ran out of memory. {remedy}") from error
