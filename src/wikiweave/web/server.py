"""Running the application on uvicorn."""

import secrets
import socket
from contextlib import suppress
from pathlib import Path

import uvicorn

from wikiweave.errors import InputError
from wikiweave.progress import log
from wikiweave.web.app import create_app
from wikiweave.web.guards import is_loopback
from wikiweave.web.limits import REQUESTS_A_MINUTE, REQUESTS_A_MINUTE_ON_LOOPBACK


def serve(
    workspace: str | Path,
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    links: str | Path | None = None,
    token: str | None = None,
    rate: int | None = None,
    live: bool = False,
    api_url: str | None = None,
    contact: str | None = None,
    access_token: str | None = None,
) -> None:
    """Serve until interrupted. Beyond loopback a token is made and logged, unless one is given."""
    with _listening(host, port) as listener:
        address, port, *_ = listener.getsockname()
        is_local = is_loopback(address)
        made = None if token or is_local else secrets.token_urlsafe(18)
        if rate is None:
            rate = REQUESTS_A_MINUTE_ON_LOOPBACK if is_local else REQUESTS_A_MINUTE
        app = create_app(
            workspace,
            links=links,
            token=token or made,
            rate=rate,
            live=live,
            api_url=api_url,
            contact=contact,
            access_token=access_token,
        )
        if made:
            log.warning("Labelling needs this token: %s", made)
        log.info("Serving on http://%s:%d/", f"[{address}]" if ":" in address else address, port)
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=5)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        raise InputError(
            f"Cannot listen on {host}, port {port} ({error}). Choose another --host or --port."
        ) from error
    # asyncio sets this only on sockets that it made. Without it each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
