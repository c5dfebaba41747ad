"""What an operator sees of each request: its build, its metrics and its line in the access log."""

import logging
import sys
import time
from datetime import UTC, datetime
from logging.handlers import WatchedFileHandler
from pathlib import Path

import orjson
from prometheus_client import CollectorRegistry, Counter, Histogram
from prometheus_client.multiprocess import MultiProcessCollector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wikiweave.errors import InputError
from wikiweave.web.public_address import route_path

BUILD_HEADER = "X-Wikiweave-Build"
SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)
_METHODS = {"GET", "HEAD", "POST", "DELETE", "OPTIONS"}
# Their addresses hold secrets, and people's unsaved answers.
_PRIVATE_QUERIES = "/label"


class RequestMetrics:
    """With a `shared` folder, `registry` adds up those of every worker."""

    def __init__(self, shared: Path | None) -> None:
        self.registry = CollectorRegistry()
        own = CollectorRegistry() if shared else self.registry
        self._requests = Counter(
            "wikiweave_requests", "Answered requests.", ("route", "method", "status"), registry=own
        )
        self._seconds = Histogram(
            "wikiweave_request_seconds", "Time to answer.", ["route"], buckets=SECONDS, registry=own
        )
        if shared:
            MultiProcessCollector(self.registry, str(shared))  # type: ignore[no-untyped-call]

    def count(self, scope: Scope, status: int, seconds: float) -> None:
        """By a route's pattern, so that clients cannot add series."""
        route, method = getattr(scope.get("route"), "path", "other"), scope["method"]
        self._requests.labels(route, method if method in _METHODS else "other", status).inc()
        self._seconds.labels(route).observe(seconds)


def open_access_log(path: Path) -> logging.Handler:
    """A file is opened again once it has been rotated."""
    try:
        is_stdout = str(path) == "-"
        return logging.StreamHandler(sys.stdout) if is_stdout else WatchedFileHandler(path)
    except OSError as error:
        raise InputError(
            f"{path}: cannot be written ({error}). Name another --access-log."
        ) from error


class Monitor:
    def __init__(self, app: ASGIApp, metrics: RequestMetrics, log: logging.Handler | None) -> None:
        self._app, self._metrics, self._log = app, metrics, log

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started, status, size = time.perf_counter(), 500, 0
        # A request that notices a new build replaces this.
        scope["build_id"] = scope["app"].state.service.build.id

        async def send_with_build(message: Message) -> None:
            nonlocal status, size
            if message["type"] == "http.response.start":
                status, header = (
                    message["status"],
                    (BUILD_HEADER.encode(), scope["build_id"].encode()),
                )
                message["headers"] = [*message.get("headers", ()), header]
            size += len(message.get("body", b""))
            await send(message)

        try:
            return await self._app(scope, receive, send_with_build)
        finally:
            self._metrics.count(scope, status, seconds := time.perf_counter() - started)
            if self._log:
                line = _log_line(scope, status, size, seconds)
                self._log.handle(logging.makeLogRecord({"msg": line}))


def _log_line(scope: Scope, status: int, size: int, seconds: float) -> str:
    is_private = route_path(scope).startswith(_PRIVATE_QUERIES)
    agent = next((value for name, value in scope["headers"] if name == b"user-agent"), b"")
    fields = {
        "time": datetime.now(UTC),
        "client": scope["client"] and scope["client"][0],
        "method": scope["method"],
        "path": scope["path"],
        "query": "" if is_private else scope["query_string"].decode("latin-1"),
        "status": status,
        "bytes": size,
        "ms": round(1000 * seconds, 1),
        "build": scope["build_id"],
        "agent": agent.decode("latin-1"),
    }
    return orjson.dumps(fields).decode()
