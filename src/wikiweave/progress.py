"""Progress on stderr, shown when the `wikiweave` logger lets INFO through."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

log = logging.getLogger("wikiweave")

Advance = Callable[[float], None]
SECONDS_BETWEEN_LINES = 15


@contextmanager
def progress(description: str, total: float) -> Iterator[Advance]:
    """Yield a function to call with each finished amount of work. Work without a name is silent."""
    visible = total > 0 and bool(description) and log.isEnabledFor(logging.INFO)
    if not visible:
        yield lambda amount: None
        return
    started = time.monotonic()
    with (_bar if sys.stderr.isatty() else _lines)(description, total) as advance:
        yield advance
    log.info("%s: done in %s", description, _clock(time.monotonic() - started))


@contextmanager
def _bar(description: str, total: float) -> Iterator[Advance]:
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeRemainingColumn(),
        "left",
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        speed_estimate_period=600,
    ) as display:
        task = display.add_task(description, total=total)
        yield lambda amount: display.advance(task, amount)


@contextmanager
def _lines(description: str, total: float) -> Iterator[Advance]:
    """A log file gets an occasional line instead of a redrawn bar."""
    started = time.monotonic()
    next_line = started + 2
    done = 0.0

    def advance(amount: float) -> None:
        nonlocal done, next_line
        done += amount
        now = time.monotonic()
        # The first sliver of work includes warming up, and would give a wild estimate.
        is_measured = done > total / 10 or now > started + SECONDS_BETWEEN_LINES
        if now >= next_line and is_measured and 0 < done < total:
            left = (now - started) * (total - done) / done
            log.info("%s: %d%%, %s left", description, 100 * done / total, _clock(left))
            next_line = now + SECONDS_BETWEEN_LINES

    yield advance


def _clock(seconds: float) -> str:
    return str(timedelta(seconds=round(seconds)))
