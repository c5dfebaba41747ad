"""Encoded texts, kept per user so that every workspace shares them."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from wikiweave.storage import cache_folder, fingerprint
from wikiweave.vectors.arrays import Vectors


def cache_path(model_identity: str) -> Path:
    """Where a model's files are, without their endings."""
    return cache_folder() / "vectors-1" / fingerprint(model_identity)


class VectorCache:
    """One SQLite file per model. Half precision is plenty for cosines."""

    def __init__(self, model_identity: str) -> None:
        path = cache_path(model_identity).with_suffix(".sqlite")
        path.parent.mkdir(parents=True, exist_ok=True)
        self._database = sqlite3.connect(path, timeout=120)
        self._database.execute(
            "CREATE TABLE IF NOT EXISTS vectors (text TEXT PRIMARY KEY, vector BLOB NOT NULL)"
        )
        # `cache info` shows the model, and pruning goes by this file's time. A cache that cannot
        # be written can still be read.
        with suppress(OSError):
            note = path.with_suffix(".model")
            note.touch() if note.is_file() else note.write_text(model_identity, encoding="utf-8")

    def missing(self, texts: Sequence[str]) -> list[str]:
        query = "SELECT 1 FROM vectors WHERE text = ?"
        distinct = dict.fromkeys(texts)
        return [text for text in distinct if not self._database.execute(query, (text,)).fetchone()]

    def get(self, texts: Sequence[str]) -> Vectors:
        query = "SELECT vector FROM vectors WHERE text = ?"
        stored = b"".join(self._database.execute(query, (text,)).fetchone()[0] for text in texts)
        return np.frombuffer(stored, "<f2").reshape(len(texts), -1).astype(np.float32)

    def put(self, texts: Sequence[str], vectors: Vectors) -> None:
        rows = zip(texts, (vector.tobytes() for vector in vectors.astype("<f2")), strict=True)
        with self._database:
            self._database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)

    def close(self) -> None:
        self._database.close()
