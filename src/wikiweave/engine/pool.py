"""Worker processes for functions that SQL cannot express."""

import gc
import multiprocessing
import os
import signal
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar

import loky

from wikiweave.errors import InputError, require_at_least

Item = TypeVar("Item")
Result = TypeVar("Result")
IDLE_SECONDS = 10
_KEPT: ContextVar[dict[int, Any] | None] = ContextVar("kept_workers", default=None)
# loky replaces a worker whose memory has grown, which loses no work.
warnings.filterwarnings("ignore", "A worker (was restarted|stopped) while", module="loky")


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
    running: deque[Future[Result]] = deque()
    with _workers(len(first)) as pool:
        for item in chain(first, remaining):
            running.append(pool.submit(function, item))
            if len(running) > 3 * jobs:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


@contextmanager
def keeping_workers() -> Iterator[None]:
    """Within it, `ordered_map` leaves its processes to the next call, which saves their imports."""
    kept: dict[int, Any] = {}
    token = _KEPT.set(kept)
    try:
        yield
    finally:
        _KEPT.reset(token)
        for pool in kept.values():
            pool.shutdown(kill_workers=True)


@contextmanager
def _workers(count: int) -> Iterator[Any]:
    kept = _KEPT.get()
    if not kept or (pool := kept.pop(count, None)) is None:
        while kept:
            kept.popitem()[1].shutdown(kill_workers=True)
        # Unlike the standard pool, loky needs no `__main__` guard in the caller's script.
        context = multiprocessing.get_context("fork") if _is_safe_to_fork() else None
        pool = loky.ProcessPoolExecutor(
            count, context=context, initializer=_start_worker, initargs=(os.getpid(),)
        )
    try:
        yield pool
        if kept is not None:
            kept[count], pool = pool, None
    except BrokenExecutor as error:
        raise _worker_died() from error
    finally:
        if pool:
            pool.shutdown(kill_workers=True)


def call_in_own_process(function: Callable[..., Result], *arguments: Any) -> Result:
    """The function's result, from a process that has none of this one's libraries loaded."""
    try:
        result: Result = _own_process().submit(function, *arguments).result()
    except BaseException as error:
        _own_process().shutdown(kill_workers=True)
        _own_process.cache_clear()
        if isinstance(error, BrokenExecutor):
            raise _worker_died() from error
        raise
    return result


def worker_process() -> Any:
    """An executor of one process, which ends when it has been idle for a few seconds."""
    return loky.ProcessPoolExecutor(
        1, timeout=IDLE_SECONDS, initializer=_start_worker, initargs=(os.getpid(),)
    )


# Calls come in bursts, and each start imports anew.
_own_process = cache(worker_process)


def _worker_died() -> InputError:
    return InputError(
        "A worker process died, perhaps out of memory. Its finished work is kept. "
        "Repeat the command, with a lower --memory if it happens again."
    )


def _is_safe_to_fork() -> bool:
    """Forking saves each worker its imports, but only a process of one thread survives it."""
    threads = Path("/proc/self/task")
    return threads.is_dir() and len(list(threads.iterdir())) == 1


def _start_worker(parent: int) -> None:
    """Use one core, leave Ctrl-C to the parent, and stop if the parent is killed."""
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    # A GPU is the parent's. It encodes ahead, so a worker seldom needs a model at all.
    os.environ["WIKIWEAVE_DEVICE"] = "cpu"
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Shards allocate many small objects and few cycles.
    gc.set_threshold(100_000)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
