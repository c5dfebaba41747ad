"""How much memory a command may use, and how that is shared among its processes."""

import os
import re
from dataclasses import dataclass

import psutil
from pydantic import ByteSize, TypeAdapter, ValidationError

from wikiweave.errors import InputError

VARIABLE = "WIKIWEAVE_MEMORY"
LEAST = 10**9
DEFAULT_PER_CORE = 2 * 10**9
# The interpreter, its libraries and a batch in flight.
PROCESS_BYTES = 350 * 10**6
# DuckDB's limit leaves out its results, its readers and what its allocator keeps.
DUCKDB_SHARE = 0.65
DUCKDB_THREAD_BYTES = 400 * 10**6


@dataclass(frozen=True)
class Budget:
    size: int

    @classmethod
    def of(cls, memory: str | int | None, cores: int) -> "Budget":
        """From bytes or a size such as `6GB`. By default 2 GB a core, up to half the machine's."""
        given = os.environ.get(VARIABLE) or None if memory is None else memory
        if given is None:
            half = psutil.virtual_memory().total // 2
            return cls(max(min(DEFAULT_PER_CORE * cores, half), LEAST))
        try:
            size = int(
                TypeAdapter(ByteSize).validate_python(re.sub("(?i)(?<=[kmgt])$", "B", f"{given}"))
            )
        except ValidationError:
            size = 0
        # The parser of sizes stops at a comma, or at any other stray character.
        if size < LEAST or not re.fullmatch(r"[\d.]+ ?[a-zA-Z]*", f"{given}"):
            name = VARIABLE if memory is None else "memory"
            raise InputError(
                f"{name} is {given!r}. Give a size of at least 1GB, as in 6GB or 1.5GB."
            )
        return cls(size)

    @property
    def for_duckdb(self) -> int:
        return int(DUCKDB_SHARE * (self.size - PROCESS_BYTES))

    def duckdb_threads(self, cores: int) -> int:
        return max(min(cores, self.for_duckdb // DUCKDB_THREAD_BYTES), 1)

    def workers(self, cores: int, each: int) -> int:
        """How many can hold `each` bytes at once. One works in the command's own process."""
        return max(min(cores, (self.size - PROCESS_BYTES) // (PROCESS_BYTES + each)), 1)

    def require_room(self, name: str, needed: int) -> None:
        if PROCESS_BYTES + needed > self.size:
            raise InputError(
                f"{name}: needs about {gigabytes(PROCESS_BYTES + needed)}, but the limit is "
                f"{gigabytes(self.size)}. Raise --memory or lower --max-titles, and repeat."
            )


def gigabytes(size: int) -> str:
    return f"{size / 10**9:.1f}GB"
