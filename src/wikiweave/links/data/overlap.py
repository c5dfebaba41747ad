"""Recognising the training paragraphs that a benchmark quotes, however it has tokenised them."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from wikiweave.errors import InputError
from wikiweave.tabular import decoded

# Passages are indexed every STRIDE bytes, so any shared run of RUN + STRIDE bytes is found.
RUN_BYTES, STRIDE_BYTES = 60, 20
_IGNORED = re.compile(r"</?\w+>|[\W_]")


class Passages:
    def __init__(self, paths: Sequence[str]) -> None:
        self._runs = set[int]()
        for file in _files(paths):
            for passage in re.split(r"[\t\n]", decoded(file.read_bytes(), str(file))):
                self._runs.update(_runs(passage, STRIDE_BYTES))

    def overlap(self, paragraph: str) -> bool:
        return bool(self._runs) and not self._runs.isdisjoint(_runs(paragraph, 1))


def passages_digest(paths: Sequence[str]) -> list[str]:
    return [hashlib.sha256(file.read_bytes()).hexdigest() for file in _files(paths)]


def _runs(text: str, stride: int) -> Iterator[int]:
    letters = _IGNORED.sub("", text).casefold().encode()
    starts = range(0, len(letters) - RUN_BYTES + 1, stride)
    return (hash(letters[start : start + RUN_BYTES]) for start in starts)


def _files(paths: Sequence[str]) -> Iterator[Path]:
    for path in map(Path, paths):
        found = [path] if path.is_file() else sorted(filter(Path.is_file, path.rglob("*")))
        if not found:
            raise InputError(f"{path}: no such file, or an empty folder. Correct `leave_out`.")
        yield from found
