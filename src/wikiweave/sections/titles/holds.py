"""Which question each labeller is looking at, so that others get other ones."""

import sqlite3
import threading
import time
from pathlib import Path

from wikiweave.workspace.pairs import Pair, pair_name

HELD_SECONDS = 180


class Holds:
    """In memory, or in a scratch file that a server's workers share."""

    def __init__(self, file: Path | None = None) -> None:
        self._lock = threading.Lock()
        self._database = sqlite3.connect(
            file or ":memory:", timeout=30, isolation_level=None, check_same_thread=False
        )
        self._database.execute("PRAGMA synchronous = OFF")
        self._database.execute(
            "CREATE TABLE IF NOT EXISTS holds (pair, voter, question, until, UNIQUE (pair, voter))"
        )

    def of(self, pair: Pair) -> dict[str, str]:
        """The questions, by voter."""
        query = "SELECT voter, question FROM holds WHERE pair = ? AND until > ?"
        with self._lock:
            return dict(self._database.execute(query, (pair_name(*pair), time.time())))

    def hold(self, pair: Pair, voter: str, question: str) -> None:
        row = pair_name(*pair), voter, question, time.time() + HELD_SECONDS
        with self._lock:
            self._database.execute("REPLACE INTO holds VALUES (?, ?, ?, ?)", row)
