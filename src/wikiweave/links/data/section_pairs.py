"""Matched sections as training windows: rows 2n and 2n + 1 of a shard are counterparts."""

import hashlib
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow.parquet as pq

from wikiweave.errors import InputError, StorageError
from wikiweave.links.config import TrainConfig
from wikiweave.links.data.paragraphs import Anchor, Paragraph, Split
from wikiweave.links.data.windows import Window, tokenise
from wikiweave.links.run_folder import PARQUET_ERRORS
from wikiweave.progress import progress

if TYPE_CHECKING:
    from transformers import PreTrainedTokenizerBase

COLUMNS = "concept", "source_lang", "source_text", "target_lang", "target_text"
# A section is cut to this many characters for each token of a window, before tokenising.
CHARACTERS_PER_TOKEN = 10
ROWS_PER_READ = 1024


def pairs_digest(path: str) -> str:
    """Return the file's SHA-256. A wrong kind of file is refused here, before a model is loaded."""
    _open_pairs(path).close()
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _open_pairs(path: str) -> pq.ParquetFile:
    remedy = "Give the --out file of `wikiweave sections corpus`."
    if not Path(path).is_file():
        raise InputError(f"{path}: no such file. {remedy}")
    try:
        file = pq.ParquetFile(path, page_checksum_verification=True)
        names = file.schema_arrow.names
    except PARQUET_ERRORS as error:
        raise InputError(f"{path}: is not a Parquet file, or is damaged. {remedy}") from error
    if missing := [name for name in COLUMNS if name not in names]:
        raise InputError(f"{path}: has no column {', '.join(missing)}. {remedy}")
    return file


def pair_windows(
    path: str, config: TrainConfig, tokenizer: "PreTrainedTokenizerBase", unused: Counter[str]
) -> Iterator[Window]:
    """Yield the start of each section, which is where two languages agree most."""
    for _, (window,) in tokenise(_openings(path, config, unused), tokenizer, config.max_length):
        yield Window(window.tokens, [])


def _rows(path: str) -> Iterator[dict[str, Any]]:
    damaged = StorageError(f"{path}: is damaged. Write it again with `wikiweave sections corpus`.")
    file, rows = _open_pairs(path), 0
    try:
        with file, progress("Tokenising sections", total := file.metadata.num_rows) as advance:
            for batch in file.iter_batches(ROWS_PER_READ, columns=list(COLUMNS)):
                yield from batch.to_pylist()
                rows += len(batch)
                advance(len(batch))
    except PARQUET_ERRORS as error:
        raise damaged from error
    if rows != total:
        raise damaged


def _openings(path: str, config: TrainConfig, unused: Counter[str]) -> Iterator[Paragraph]:
    kept_out = Split.training(config.validation)
    for row in _rows(path):
        languages = {row["source_lang"], row["target_lang"]}
        if not all(isinstance(cell, str) and cell.strip() for cell in row.values()):
            unused["an empty cell"] += 1
        elif kept_out.first <= zlib.crc32(row["concept"].encode()) % 10 <= kept_out.last:
            unused["held-out article"] += 1
        elif config.languages and not languages <= set(config.languages):
            unused["other language"] += 1
        else:
            for text in row["source_text"], row["target_text"]:
                opening = text[: CHARACTERS_PER_TOKEN * config.max_length]
                yield Paragraph(opening, [Anchor(0, 1, 0)])
