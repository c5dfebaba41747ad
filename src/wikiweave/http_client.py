"""HTTP requests that follow Wikimedia's rules: identify the user, and wait when told to."""

import math
import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from datetime import UTC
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
MAX_BACKOFF_SECONDS = 60
TIMEOUT_SECONDS = 60
_TEMPORARY_STATUSES = {408, 429, 500, 502, 503, 504}
_CONTACT_REMEDY = "--contact (or WIKIWEAVE_CONTACT) with your email address or web page"
_TOKEN_REMEDY = "an access token in WIKIWEAVE_ACCESS_TOKEN (or --access-token)"
TOKEN_REFUSED = (
    "the wiki refuses the access token. It may have expired. Put a new one in "
    "WIKIWEAVE_ACCESS_TOKEN or --access-token, or leave it out."
)


def user_agent(contact: str | None = None) -> str:
    contact = _contact(contact) or "a Wikipedia corpus toolkit"
    return f"wikiweave/{version('wikiweave')} ({quote(contact, safe=' :/@;,+=?&#%')})"


def _contact(given: str | None) -> str | None:
    return given or os.environ.get("WIKIWEAVE_CONTACT")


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


class RateLimitedError(BusyError):
    """The wait is for this client's rate limit, and not for the server's load."""


class PoliteClient:
    """Threads may share one. When the server asks one of them to wait, they all do."""

    def __init__(
        self,
        contact: str | None = None,
        *,
        timeout_seconds: float = TIMEOUT_SECONDS,
        attempts: int = ATTEMPTS,
        is_api: bool = False,
        access_token: str | None = None,
    ) -> None:
        """Every request carries `access_token`, so such a client must serve one API alone."""
        self._attempts, self._has_token = attempts, bool(access_token)
        self._remedies = [] if _contact(contact) else [_CONTACT_REMEDY]
        self._remedies += [_TOKEN_REMEDY] if is_api and not access_token else []
        # httpx drops this header when a redirect leads to another host or port.
        authorization = {"Authorization": f"Bearer {access_token}"} if access_token else {}
        self._client = httpx.Client(
            headers={"User-Agent": user_agent(contact), **authorization},
            limits=httpx.Limits(max_connections=MAX_CONNECTIONS),
            timeout=httpx.Timeout(timeout_seconds, pool=None),
            follow_redirects=True,
        )
        self._wait_until = self._limited_until = 0.0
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
        deadline: float = math.inf,
    ) -> Result:
        """Return what `read` makes of the response, retrying on failure. It may get a 404 or a 416.

        An attempt does not count as a failure if it raised `received`, the bytes received so far.
        `name` replaces a long URL in messages. No attempt starts after `deadline`, a time of
        `time.monotonic`. With one, a rate limit is waited out however often it is met.
        """
        name, failures, limits_met, furthest = name or url, 0, 0, received()
        while True:
            self._wait_for_turn(name, deadline)
            retry_after, is_limited = None, False
            try:
                with self._client.stream(method, url, headers=headers()) as response:
                    if response.status_code not in _TEMPORARY_STATUSES:
                        self._check_status(name, response)
                        return read(response)
                    cause, retry_after = f"status {response.status_code}", _retry_after(response)
                    is_limited = response.status_code == 429
            except BusyError as error:
                cause, retry_after = str(error), _retry_after(response)
                is_limited = isinstance(error, RateLimitedError)
            except httpx.RequestError as error:
                cause = str(error).rstrip(".") or type(error).__name__
            if is_limited and deadline < math.inf:
                limits_met += 1
            else:
                failures = 0 if received() > furthest else failures + 1
            furthest = max(furthest, received())
            backoff = FIRST_BACKOFF_SECONDS * (2 ** (failures + limits_met) // 2)
            seconds = max(retry_after or 0, min(backoff, MAX_BACKOFF_SECONDS))
            gives_up = failures >= self._attempts or seconds > _longest_wait(deadline)
            if is_limited:
                self._keep_to_limit(name, seconds, gives_up)
            else:
                self._back_off(name, cause, seconds, gives_up)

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

    def _wait_for_turn(self, url: str, deadline: float) -> None:
        # Another thread may be told to wait longer meanwhile.
        while True:
            seconds = max(self._wait_until, self._limited_until) - time.monotonic()
            if max(seconds, 0) > _longest_wait(deadline):
                is_limited = self._limited_until > time.monotonic()
                raise self._over_limit(url, seconds) if is_limited else out_of_time(url)
            if self.stopping.wait(seconds):
                raise KeyboardInterrupt
            if seconds <= 0:
                return

    def _keep_to_limit(self, url: str, seconds: float, gives_up: bool) -> None:
        # The limit is on the client, so it also holds for the requests after one that gave up.
        self._limited_until = max(self._limited_until, time.monotonic() + seconds)
        if gives_up:
            raise self._over_limit(url, seconds)
        message = f"{url}: the rate limit is reached. Waiting {max(seconds, 1):.0f} s."
        log.warning("%s", message + self._how_to_raise_limit())

    def _back_off(self, url: str, cause: str, seconds: float, gives_up: bool) -> None:
        if gives_up:
            raise NetworkError(
                f"{url}: cannot be read ({cause}). Check the address and the connection, and "
                "try again later. What was read is kept."
            )
        if seconds:
            log.info("%s: %s. Trying again in %.0f s.", url, cause, max(seconds, 1))
        self._wait_until = max(self._wait_until, time.monotonic() + seconds)

    def _over_limit(self, url: str, seconds: float) -> NetworkError:
        return NetworkError(
            f"{url}: the rate limit is reached. Try again in {max(seconds, 1):.0f} s."
            f"{self._how_to_raise_limit()} What was read is kept."
        )

    def _how_to_raise_limit(self) -> str:
        remedies = ", or ".join(self._remedies)
        return f" For a higher limit, give {remedies}." if remedies else ""

    def _check_status(self, url: str, response: httpx.Response) -> None:
        status = response.status_code
        if status in (401, 403) and self._has_token:
            raise NetworkError(f"{url}: with status {status}, {TOKEN_REFUSED}")
        if status == 403:
            raise NetworkError(
                f"{url}: the server refuses (status 403). Wikimedia wants to know who is asking: "
                "pass --contact with your email address or web page."
            )
        if status >= 300 and status not in (404, 416):
            raise NetworkError(
                f"{url}: the server answers with status {status}. Check the address."
            )


def out_of_time(url: str) -> NetworkError:
    return NetworkError(f"{url}: was not read in the time allowed. Try again later.")


def _longest_wait(deadline: float) -> float:
    return min(MAX_WAIT_SECONDS, deadline - time.monotonic())


def bounded_body(response: httpx.Response, most_bytes: int) -> bytes | None:
    """Return the response's body, or None if it is longer than `most_bytes`."""
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > most_bytes:
            return None
    return bytes(body)


def _retry_after(response: httpx.Response) -> float | None:
    """Return the seconds that `Retry-After` asks to wait. The header holds seconds or a date."""
    value = response.headers.get("Retry-After", "").strip()
    if value.isdecimal():
        return float(value)
    if (until := _timestamp(value)) is None:
        return None
    # A date is by the server's clock, which ours may not match.
    return until - (_timestamp(response.headers.get("Date", "")) or time.time())


def _timestamp(http_date: str) -> float | None:
    try:
        moment = parsedate_to_datetime(http_date)
    except (ValueError, OverflowError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
