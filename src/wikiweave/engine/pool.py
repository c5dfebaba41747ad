"""Worker processes for functions that SQL cannot express."""

import gc
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

import loky

from wikiweave.errors import InputError, require_at_least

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
    context = multiprocessing.get_context("fork") if _is_safe_to_fork() else None
    pool = loky.ProcessPoolExecutor(
        len(first), context=context, initializer=_start_worker, initargs=(os.getpid(),)
    )
    running: deque[Future[Result]] = deque()
    try:
        for item in chain(first, remaining):
            running.append(pool.submit(function, item))
            if len(running) > 3 * jobs:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    except BrokenExecutor as error:
        raise InputError(
            "A worker process died, perhaps for want of memory. Its finished work is kept. "
            "Repeat the command, with a lower --memory if it happens again."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def _is_safe_to_fork() -> bool:
    """Forking saves each worker its imports, but only a process of one thread survives it."""
    threads = Path("/proc/self/task")
    return threads.is_dir() and len(list(threads.iterdir())) == 1


def _start_worker(parent: int) -> None:
    """Use one core, leave Ctrl-C to the parent, and stop if the parent is killed."""
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Shards allocate many small objects and few cycles.
    gc.set_threshold(100_000)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
