"""Running the application on uvicorn."""

import secrets
import socket
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import uvicorn

from wikiweave.errors import InputError, require_at_least
from wikiweave.progress import log
from wikiweave.web.access import is_loopback
from wikiweave.web.app import app_for
from wikiweave.web.limits import REQUESTS_A_MINUTE, REQUESTS_A_MINUTE_ON_LOOPBACK
from wikiweave.web.settings import OAuthClient, ServerSettings, wikimedia_names
from wikiweave.web.workers import run_workers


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
    url: str | None = None,
    oauth: OAuthClient | None = None,
    maintainers: str | Sequence[str] = (),
    access_log: str | Path | None = None,
    proxy: str = "127.0.0.1,::1",
    workers: int = 1,
) -> None:
    """Serve until interrupted. Beyond loopback a token is made and logged, unless one is given."""
    require_at_least(1, workers=workers)
    with _listening(host, port) as listener:
        address, port, *_ = listener.getsockname()
        is_local = is_loopback(address)
        made = None if token or url or is_local else secrets.token_urlsafe(18)
        if rate is None:
            rate = REQUESTS_A_MINUTE_ON_LOOPBACK if is_local and not url else REQUESTS_A_MINUTE
        settings = ServerSettings(
            workspace=Path(workspace),
            links=Path(links) if links else None,
            token=token or made,
            rate=rate,
            live=live,
            api_url=api_url,
            contact=contact,
            access_token=access_token,
            url=url,
            oauth=oauth,
            maintainers=wikimedia_names(maintainers),
            access_log=Path(access_log) if access_log else None,
        )
        if made:
            log.warning("Programs label with this token: %s", made)
        if settings.is_shared and not oauth:
            log.info("People label by invitation: `wikiweave labels invite NAME --url ADDRESS`.")
        greeting = f"Serving on http://{f'[{address}]' if ':' in address else address}:{port}/"
        greeting += f" as {url}" if url else ""
        configured = partial(
            uvicorn.Config,
            log_level="warning",
            access_log=False,
            timeout_graceful_shutdown=5,
            forwarded_allow_ips=proxy,
        )
        if workers > 1:
            run_workers(settings, configured, listener, workers, greeting)
            return
        config = configured(app_for(settings))
        log.info("%s", greeting)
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
