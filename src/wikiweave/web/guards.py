"""What is refused before any work is done."""

import math
import time

from fastapi import HTTPException, Request
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wikiweave.web.failures import failure_response
from wikiweave.web.monitoring import BUILD_HEADER
from wikiweave.web.public_address import route_path

_NEVER_LIMITED = ("/healthz", "/metrics")
# The contracts of other tools, whose clients run on other sites. All only read.
_OPEN_TO_ALL_SITES = ("/v2/", "/API/", "/v1/")
_FOR_ALL_SITES = [
    (b"access-control-allow-origin", b"*"),
    (b"access-control-expose-headers", BUILD_HEADER.encode()),
]
_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]


class Guard:
    """Refuses what comes too often, or is sent by another site's page."""

    def __init__(self, app: ASGIApp, rate: int) -> None:
        self._app, self._rate = app, RateLimitItemPerMinute(rate)
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
                if route_path(scope).startswith(_OPEN_TO_ALL_SITES):
                    message["headers"] += _FOR_ALL_SITES
            await send(message)

        request = Request(scope)
        refusal = self._refusal(request)
        answer = failure_response(request, refusal) if refusal else self._app
        return await answer(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> HTTPException | None:
        address = request.client.host if request.client else ""
        is_limited = route_path(request.scope) not in _NEVER_LIMITED
        if is_limited and not self._limiter.hit(self._rate, address):
            wait = self._limiter.get_window_stats(self._rate, address).reset_time - time.time()
            cause = f"Over {self._rate.amount:,} requests in a minute. Wait, and try again."
            return HTTPException(429, cause, {"Retry-After": str(max(math.ceil(wait), 1))})
        if request.method not in ("GET", "HEAD", "OPTIONS") and _is_from_another_site(request):
            return HTTPException(403, "Another site's page cannot send to this server.")
        return None


def _is_from_another_site(request: Request) -> bool:
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers.get("host")
