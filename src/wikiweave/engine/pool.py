"""Worker processes for functions that SQL cannot express."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from itertools import chain, islice
from typing import TypeVar

import loky

from wikiweave.errors import require_at_least

Item = TypeVar("Item")
Result = TypeVar("Result")


def worker_count(jobs: int | None) -> int:
    require_at_least(1, jobs=jobs)
    return jobs or int(loky.cpu_count())


def ordered_map(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int
) -> Iterator[Result]:
    """Like `map`, on `jobs` processes. Only a few items are taken ahead, to bound memory."""
    remaining = iter(items)
    first = list(islice(remaining, jobs))
    if len(first) < 2:
        yield from map(function, chain(first, remaining))
        return
    # Unlike the standard pool, loky needs no `__main__` guard in the caller's script.
    pool = loky.ProcessPoolExecutor(
        len(first),
        initializer=_follow_parent,
        initargs=(os.getpid(),),
        env={"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
    )
    running: deque[Future[Result]] = deque()
    try:
        for item in chain(first, remaining):
            running.append(pool.submit(function, item))
            if len(running) > 3 * jobs:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(kill_workers=True)


def _follow_parent(parent: int) -> None:
    """Leave Ctrl-C to the parent, and stop if the parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
