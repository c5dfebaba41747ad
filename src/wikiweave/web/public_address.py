"""Serving at the address that a proxy gives, which may have a path and HTTPS."""

from contextvars import ContextVar
from urllib.parse import urlsplit

from starlette.types import ASGIApp, Receive, Scope, Send

PATH_PREFIX = ContextVar("path_prefix", default="")


class PublicAddress:
    """Makes each request look as the browser sent it, whether or not the proxy cut the prefix."""

    def __init__(self, app: ASGIApp, url: str | None) -> None:
        self._app, self._url = app, urlsplit(url) if url else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and (url := self._url):
            scope["root_path"] = prefix = url.path.rstrip("/")
            if not f"{scope['path']}/".startswith(f"{prefix}/"):
                scope["path"] = prefix + scope["path"]
            others = (header for header in scope["headers"] if header[0] != b"host")
            scope["scheme"] = url.scheme
            scope["headers"] = [(b"host", url.netloc.encode("idna")), *others]
        PATH_PREFIX.set(scope.get("root_path", ""))
        await self._app(scope, receive, send)


def route_path(scope: Scope) -> str:
    path: str = scope["path"]
    return path.removeprefix(scope.get("root_path", ""))
