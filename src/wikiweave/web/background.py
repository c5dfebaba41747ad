"""Long jobs, one at a time, in a process of their own so that they slow no request."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from cachetools import TTLCache

from wikiweave.engine.pool import worker_process
from wikiweave.progress import log

# A job that failed is not tried again for this long.
OUTCOME_SECONDS = 600
OUTCOMES_KEPT = 64
NICENESS = 5
Result = TypeVar("Result")


class Background:
    """Nothing is queued. A job starts when it is asked for while no other runs."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pool: Any = None
        self._running: dict[str, Future[Any]] = {}
        self._finished: TTLCache[str, Future[Any]] = TTLCache(OUTCOMES_KEPT, OUTCOME_SECONDS)

    def job(
        self, name: str, function: Callable[..., Result], *arguments: Any
    ) -> Future[Result] | None:
        """The job of this name, started if need be. None while another holds it up."""
        with self._lock:
            if all(job.done() for job in self._running.values()):
                self._finished.update(self._running)
                self._running.clear()
                if name not in self._finished:
                    log.info("Making %s.", name)
                    # A new process, as the last may have died.
                    self.stop()
                    self._pool = worker_process()
                    self._pool.submit(_lower_priority)
                    self._running[name] = self._pool.submit(function, *arguments)
            return self._running.get(name) or self._finished.get(name)

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)
        self._pool = None


def _lower_priority() -> None:
    """A job may use every core, but requests go first."""
    if os.name == "posix":
        os.nice(NICENESS)
