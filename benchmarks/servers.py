"""Starting a server as a user would."""

import os
import re
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress


@contextmanager
def running(*arguments: object, **environment: str) -> Iterator[tuple[str, subprocess.Popen[str]]]:
    """A server's address and its process."""
    command = [sys.executable, "-m", *map(str, arguments), "--port", "0"]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, env=os.environ | environment, process_group=0
    ) as process:
        try:
            lines = []
            while not (address := re.search(r"on (http://[\d.:]+)", lines[-1] if lines else "")):
                lines.append(process.stderr.readline())
                if not lines[-1]:
                    raise RuntimeError(f"The server ended:\n{''.join(lines)}")
            # A full pipe would stop the server.
            threading.Thread(target=_discard, args=[process.stderr], daemon=True).start()
            yield address[1], process
        finally:
            kill_all(process)


def kill_all(server: subprocess.Popen[str]) -> None:
    """With its workers."""
    with suppress(ProcessLookupError):
        os.killpg(server.pid, signal.SIGKILL)


def _discard(lines: Iterable[str]) -> None:
    with suppress(ValueError):  # The pipe is closed once the server has ended.
        deque(lines, maxlen=0)
