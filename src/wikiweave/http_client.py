"""HTTP requests that follow Wikimedia's rules: identify the user, and wait when told to."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from itertools import islice
from typing import TypeVar
from urllib.parse import quote, urlsplit

import httpx

from wikiweave.errors import InputError, NetworkError
from wikiweave.progress import log

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_CONNECTIONS = 2
"""Wikimedia allows three for each IP address."""
ATTEMPTS = 6
FIRST_BACKOFF_SECONDS = 0.5
MAX_WAIT_SECONDS = 3600
TIMEOUT_SECONDS = 60
_TEMPORARY_STATUSES = {408, 429, 500, 502, 503, 504}


def user_agent(contact: str | None = None) -> str:
    contact = contact or os.environ.get("WIKIWEAVE_CONTACT") or "a Wikipedia corpus toolkit"
    return f"wikiweave/{version('wikiweave')} ({quote(contact, safe=' :/@;,+=?&#%')})"


def checked_url(url: str, flag: str) -> str:
    try:
        parts = urlsplit(url)
        is_valid = parts.scheme in ("http", "https") and httpx.URL(url).host and parts.port != 0
    except (ValueError, httpx.InvalidURL):
        is_valid = False
    if not is_valid:
        raise InputError(f"{url}: is not a web address. Give {flag} as https://host/path.")
    return url.rstrip("/")


class BusyError(Exception):
    """Raised by a reader that finds a request to wait inside a successful response."""


class PoliteClient:
    """Threads may share one. When the server asks one of them to wait, they all do."""

    def __init__(
        self,
        contact: str | None = None,
        *,
        timeout_seconds: float = TIMEOUT_SECONDS,
        attempts: int = ATTEMPTS,
        max_wait_seconds: float = MAX_WAIT_SECONDS,
    ) -> None:
        self._attempts, self._max_wait_seconds = attempts, max_wait_seconds
        self._client = httpx.Client(
            headers={"User-Agent": user_agent(contact)},
            limits=httpx.Limits(max_connections=MAX_CONNECTIONS),
            timeout=httpx.Timeout(timeout_seconds, pool=None),
            follow_redirects=True,
        )
        self._wait_until = 0.0
        self.stopping = threading.Event()

    def close(self) -> None:
        self.stopping.set()
        self._client.close()

    def request(
        self,
        url: str,
        read: Callable[[httpx.Response], Result],
        *,
        name: str | None = None,
        method: str = "GET",
        headers: Callable[[], Mapping[str, str]] = dict,
        received: Callable[[], int] = int,
    ) -> Result:
        """Return what `read` makes of the response, retrying on failure. It may get a 404 or a 416.

        An attempt does not count as a failure if it raised `received`, the bytes received so far.
        `name` replaces a long URL in messages.
        """
        name, failures, furthest = name or url, 0, received()
        while True:
            if self.stopping.wait(self._wait_until - time.monotonic()):
                raise KeyboardInterrupt
            retry_after = None
            try:
                with self._client.stream(method, url, headers=headers()) as response:
                    if response.status_code not in _TEMPORARY_STATUSES:
                        _check_status(name, response.status_code)
                        return read(response)
                    cause, retry_after = f"status {response.status_code}", _retry_after(response)
            except BusyError as error:
                cause, retry_after = str(error), _retry_after(response)
            except httpx.RequestError as error:
                cause = str(error).rstrip(".") or type(error).__name__
            failures = 0 if received() > furthest else failures + 1
            furthest = max(furthest, received())
            self._back_off(name, cause, failures, retry_after)

    def each(
        self, work: Callable[[Job], Result], jobs: Iterable[Job]
    ) -> Iterator[tuple[Job, Result]]:
        """Yield each job with its result, doing one on each connection. A failure stops all."""
        waiting = iter(jobs)
        with ThreadPoolExecutor(MAX_CONNECTIONS) as pool:
            running = {pool.submit(work, job): job for job in islice(waiting, MAX_CONNECTIONS)}
            try:
                while running:
                    for ended in wait(running, return_when=FIRST_COMPLETED).done:
                        result = ended.result()
                        running |= {pool.submit(work, job): job for job in islice(waiting, 1)}
                        yield running.pop(ended), result
            except BaseException:
                self.stopping.set()
                raise

    def _back_off(self, url: str, cause: str, failures: int, retry_after: float | None) -> None:
        if failures >= self._attempts or (retry_after or 0) > self._max_wait_seconds:
            raise NetworkError(
                f"{url}: cannot be read ({cause}). Check the address and the connection, and "
                "try again later. What was read is kept."
            )
        seconds = max(retry_after or 0, FIRST_BACKOFF_SECONDS * (2**failures // 2))
        if seconds:
            log.info("%s: %s. Trying again in %.0f s.", url, cause, max(seconds, 1))
        self._wait_until = max(self._wait_until, time.monotonic() + seconds)


def bounded_body(response: httpx.Response, most_bytes: int) -> bytes | None:
    """Return the response's body, or None if it is longer than `most_bytes`."""
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > most_bytes:
            return None
    return bytes(body)


def _check_status(url: str, status: int) -> None:
    if status == 403:
        raise NetworkError(
            f"{url}: the server refuses (status 403). Wikimedia wants to know who is asking: "
            "pass --contact with your email address or web page."
        )
    if status >= 300 and status not in (404, 416):
        raise NetworkError(f"{url}: the server answers with status {status}. Check the address.")


def _retry_after(response: httpx.Response) -> float | None:
    """Return the seconds that `Retry-After` asks to wait. The header holds seconds or a date."""
    value = response.headers.get("Retry-After", "").strip()
    try:
        if value.isdecimal():
            return float(value)
        return parsedate_to_datetime(value).timestamp() - time.time()
    except ValueError:
        return None
