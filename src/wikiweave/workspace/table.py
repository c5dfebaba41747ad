"""A table: a folder of Parquet parts, complete once its manifest is written."""

import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from wikiweave.errors import InputError, StorageError
from wikiweave.storage import (
    UNFINISHED,
    read_versioned,
    remove_unfinished,
    replacing,
    write_versioned,
)
from wikiweave.workspace.migrations import migrated_recipe
from wikiweave.workspace.recipe import TableRecipe

if TYPE_CHECKING:
    import pyarrow as pa
    import pyarrow.compute as pc

MANIFEST_FORMAT = 2
# To pick a few rows from a larger table, only the pages that are read are verified.
MAX_BYTES_VERIFIED_WHOLE = 256 << 20
_WRITTEN = {"compression": "zstd", "write_page_checksum": True}
_VERIFIED = {"page_checksum_verification": True}

Checksums = Callable[[Sequence[Path]], list[int]]
Tally = defaultdict[str, Counter[str]]
"""Counts by group and name. The group `dropped` holds the rows left out, by reason."""


def new_tally() -> Tally:
    return defaultdict(Counter)


def add_counts(tally: Tally, counts: Mapping[str, Mapping[str, int]]) -> None:
    for group, counted in counts.items():
        tally[group].update(counted)


def file_checksums(files: Sequence[Path]) -> list[int]:
    return list(map(_checksum, files))


@dataclass(frozen=True)
class Manifest:
    recipe: TableRecipe
    rows: int
    part_sizes: dict[str, int]
    counts: dict[str, dict[str, int]]
    checksums: dict[str, int] = field(default_factory=dict)
    """Each part's CRC-32."""

    @property
    def dropped(self) -> dict[str, int]:
        return self.counts.get("dropped", {})


@dataclass(frozen=True)
class Table:
    """Lives in `tables/<name>/<shard>/<fingerprint>`. A shard is a language, a pair or a file."""

    folder: Path

    @property
    def name(self) -> str:
        return self.folder.parent.parent.name

    @property
    def shard(self) -> str:
        return self.folder.parent.name

    @property
    def workspace_folder(self) -> Path:
        return self.folder.parents[3]

    @property
    def key(self) -> str:
        return f"{self.name}/{self.shard}"

    @property
    def id(self) -> str:
        return f"{self.key}/{self.folder.name}"

    @cached_property
    def manifest(self) -> Manifest:
        path = self.folder / "manifest.json"
        if not path.is_file():
            raise self._damaged("its manifest is missing")
        content = read_versioned(path, MANIFEST_FORMAT)
        try:
            recipe = TableRecipe(**migrated_recipe(content["recipe"]))
            return Manifest(**{**content, "recipe": recipe})
        except (KeyError, TypeError) as error:
            raise self._damaged("its manifest is damaged") from error

    def is_complete(self) -> bool:
        try:
            self.parts()
        except InputError:
            return False
        return True

    def expected_checksums(self) -> dict[Path, int]:
        try:
            checksums = self.manifest.checksums
        except InputError:
            return {}
        return {p: checksums[p.name] for p in self._written_parts() if p.name in checksums}

    def parts(self) -> list[Path]:
        for name, size in self.manifest.part_sizes.items():
            if not (self.folder / name).is_file() or (self.folder / name).stat().st_size != size:
                raise self._damaged(f"{name} is missing or has changed")
        return [self.folder / name for name in self.manifest.part_sizes]

    def verified_parts(self) -> list[Path]:
        """The parts, once each matches its checksum. Parquet's own checksums cover only pages."""
        parts = self.parts()
        for part, expected in self.expected_checksums().items():
            status = part.stat()
            if _remembered_checksum(part, status.st_ino, status.st_ctime_ns) != expected:
                raise self._damaged(f"{part.name} has changed since it was written")
        return parts

    def read(
        self, columns: Sequence[str] | None = None, where: "pc.Expression | None" = None
    ) -> "pa.Table":
        import pyarrow.parquet as pq

        chosen = None if columns is None else list(columns)
        is_large = sum(self.manifest.part_sizes.values()) > MAX_BYTES_VERIFIED_WHOLE
        parts = self.parts() if is_large and where is not None else self.verified_parts()
        with self._reading():
            return pq.read_table(
                parts, columns=chosen, filters=where, partitioning=None, **_VERIFIED
            )

    def batches(self, columns: Sequence[str], rows: int = 8192) -> Iterator["pa.RecordBatch"]:
        """For tables that may not fit in memory."""
        import pyarrow.parquet as pq

        for part in self.verified_parts():
            with self._reading(), pq.ParquetFile(part, **_VERIFIED) as file:
                yield from file.iter_batches(rows, columns=list(columns))

    def part_path(self, index: int) -> Path:
        return self.folder / f"part-{index:05d}.parquet"

    def has_part(self, index: int) -> bool:
        """Whether an earlier, interrupted run already wrote this part."""
        import pyarrow.parquet as pq

        try:
            with self._reading(), pq.ParquetFile(self.part_path(index), **_VERIFIED) as file:
                file.scan_contents()
        except StorageError:
            return False
        return True

    def write_part(
        self, index: int, schema: "pa.Schema", batches: Iterable["pa.RecordBatch"], tally: Tally
    ) -> None:
        """The tally goes in the part's footer, so that one rename saves both."""

        import pyarrow.parquet as pq

        with (
            replacing(self.part_path(index)) as scratch,
            pq.ParquetWriter(scratch, schema, **_WRITTEN) as writer,
        ):
            for batch in batches:
                writer.write_batch(batch)
            writer.add_key_value_metadata({"counts": json.dumps(tally)})

    def part_counts(self) -> tuple[int, Tally]:
        """The rows and the tally of the parts written so far."""

        import pyarrow.parquet as pq

        rows, tally = 0, new_tally()
        for part in self._written_parts():
            footer = pq.read_metadata(part)
            rows += footer.num_rows
            add_counts(tally, json.loads((footer.metadata or {}).get(b"counts", "{}")))
        return rows, tally

    def finish(
        self,
        recipe: TableRecipe,
        counts: Mapping[str, Mapping[str, int]] | None = None,
        checksums: Checksums = file_checksums,
    ) -> None:
        remove_unfinished(self.folder)
        rows, tally = self.part_counts()
        add_counts(tally, counts or {})
        parts = self._written_parts()
        manifest = Manifest(
            recipe,
            rows,
            {part.name: part.stat().st_size for part in parts},
            {group: dict((+counted).most_common()) for group, counted in tally.items()},
            {part.name: crc for part, crc in zip(parts, checksums(parts), strict=True)},
        )
        file = self.folder / "manifest.json"
        write_versioned(file, MANIFEST_FORMAT, asdict(manifest), checksum=True)
        self.__dict__.pop("manifest", None)

    def _written_parts(self) -> list[Path]:
        return sorted(self.folder.glob("part-*.parquet"))

    @contextmanager
    def _reading(self) -> Iterator[None]:
        import pyarrow as pa

        try:
            yield
        except (OSError, pa.ArrowInvalid, pa.ArrowNotImplementedError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise self._damaged(f"cannot be read ({cause})") from error

    def _damaged(self, cause: str) -> StorageError:
        return StorageError(f"{self.folder}: {cause}. Repeat the command that built it.")


def table_folders(shard_folder: Path) -> list[Path]:
    """The folders of all the tables, finished or not, that share one name and shard."""
    return sorted(shard_folder.glob("?" * 16))


def set_aside_damage(tables: Iterable[Table], checksums: Checksums) -> None:
    """Read every byte. A table is then incomplete if a part has changed, and so is rebuilt."""
    expected = {part: crc for table in tables for part, crc in table.expected_checksums().items()}
    for part, found in zip(expected, checksums(list(expected)), strict=True):
        if found != expected[part]:
            part.replace(part.with_name(UNFINISHED + part.name))


@lru_cache(maxsize=1 << 14)
def _remembered_checksum(part: Path, inode: int, changed: int) -> int:
    return _checksum(part)


def _checksum(part: Path) -> int:
    checksum = 0
    with part.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum
