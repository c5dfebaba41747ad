"""What a wikiweave command costs, with all its processes."""

import contextlib
import resource
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

SECONDS_BETWEEN_SAMPLES = 0.2


@dataclass(frozen=True)
class Usage:
    seconds: float
    cpu_seconds: float
    peak_bytes: int
    """The sum of the processes' resident memory, so pages that they share count for each."""

    def __add__(self, later: "Usage") -> "Usage":
        return Usage(
            self.seconds + later.seconds,
            self.cpu_seconds + later.cpu_seconds,
            max(self.peak_bytes, later.peak_bytes),
        )


def measured(*arguments: object) -> Usage:
    command = [sys.executable, "-m", "wikiweave", *map(str, arguments)]
    started, cpu_before, peak = time.monotonic(), _cpu_seconds(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                family = process, *process.children(recursive=True)
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(SECONDS_BETWEEN_SAMPLES)
    if process.returncode:
        sys.exit(process.returncode)
    return Usage(time.monotonic() - started, _cpu_seconds() - cpu_before, peak)


def folder_bytes(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def _cpu_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime
