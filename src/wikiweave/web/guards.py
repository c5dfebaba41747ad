"""Who may ask, how often, and who may label."""

import ipaddress
import math
import secrets
import time
from urllib.parse import unquote, urlsplit

from fastapi import HTTPException, Request
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wikiweave.web.failures import failure_response

TOKEN_COOKIE = "wikiweave_token"
# The contracts of other tools, whose clients run on other sites. All only read.
_OPEN_TO_ALL_SITES = ("/v2/", "/API/")
_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]


class Guard:
    """Refuses what comes too often, or is sent by another site's page, before any work is done."""

    def __init__(self, app: ASGIApp, rate: int) -> None:
        self._app, self._rate = app, RateLimitItemPerMinute(rate)
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
                if scope["path"].startswith(_OPEN_TO_ALL_SITES):
                    message["headers"].append((b"access-control-allow-origin", b"*"))
            await send(message)

        request = Request(scope)
        refusal = self._refusal(request)
        answer = failure_response(request, refusal) if refusal else self._app
        return await answer(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> HTTPException | None:
        address = request.client.host if request.client else ""
        if not self._limiter.hit(self._rate, address):
            wait = self._limiter.get_window_stats(self._rate, address).reset_time - time.time()
            cause = f"Over {self._rate.amount:,} requests in a minute. Wait, and try again."
            return HTTPException(429, cause, {"Retry-After": str(max(math.ceil(wait), 1))})
        if request.method not in ("GET", "HEAD", "OPTIONS") and _is_from_another_site(request):
            return HTTPException(403, "Another site's page cannot send to this server.")
        return None


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def is_right_token(request: Request, given: str) -> bool:
    return secrets.compare_digest(given.encode(), request.app.state.token.encode())


def may_label(request: Request) -> bool:
    if request.app.state.token:
        _, _, bearer = request.headers.get("authorization", "").partition(" ")
        return is_right_token(request, bearer or unquote(request.cookies.get(TOKEN_COOKIE, "")))
    # A site that points its own name at loopback still has to send that name.
    names = request.client and request.client.host, _host_name(request.headers.get("host", ""))
    return all(map(is_loopback, names))


async def require_labelling(request: Request) -> None:
    if may_label(request):
        return
    if request.app.state.token:
        cause = "Labelling needs this server's token, as `Authorization: Bearer TOKEN`."
        raise HTTPException(401, cause, {"WWW-Authenticate": "Bearer"})
    raise HTTPException(403, "Labelling is only open on localhost. Start the server with --token.")


def _is_from_another_site(request: Request) -> bool:
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers.get("host")


def _host_name(header: str) -> str | None:
    try:
        return urlsplit(f"//{header}").hostname
    except ValueError:
        return None
