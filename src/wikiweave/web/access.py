"""Who is asking, and what they may do with labels."""

import ipaddress
import secrets
from typing import Annotated
from urllib.parse import unquote, urlsplit

from fastapi import Depends, HTTPException, Request

from wikiweave.errors import InputError
from wikiweave.sections.labels.judgements import checked_name
from wikiweave.sections.labels.labellers import WIKIMEDIA, Labeller, Labellers
from wikiweave.web.settings import ServerSettings

SESSION_COOKIE, NAME_COOKIE = "wikiweave_session", "wikiweave_labeller"
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


def settings_of(request: Request) -> ServerSettings:
    settings: ServerSettings = request.app.state.settings
    return settings


def labellers_of(request: Request) -> Labellers:
    return Labellers(request.app.state.service.labels.database)


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def is_local_user(request: Request) -> bool:
    """Whether this is the one person at a server that is not set up for others."""
    if settings_of(request).is_shared or any(name in request.headers for name in _PROXY_HEADERS):
        return False
    # A site that points its own name at loopback still has to send that name.
    host = f"//{request.headers.get('host', '')}"
    names = _host_name(host), _host_name(request.headers.get("origin", host))
    return all(map(is_loopback, (request.client and request.client.host, *names)))


def signed_in(request: Request) -> Labeller | None:
    """An account's session, or else the name that the local user typed. They may be revoked."""
    secret = request.cookies.get(SESSION_COOKIE)
    if labeller := secret and labellers_of(request).of_session(secret):
        is_listed = labeller.name in settings_of(request).maintainers
        maintains = is_listed if labeller.account.startswith(WIKIMEDIA) else labeller.is_maintainer
        return Labeller(labeller.name, labeller.account, maintains, labeller.is_revoked)
    name = unquote(request.cookies.get(NAME_COOKIE, ""))
    return Labeller(checked_name(name), "", True) if name and is_local_user(request) else None


def require_labeller(request: Request) -> Labeller:
    if (labeller := signed_in(request)) is None:
        raise HTTPException(401, "Sign in on the labelling page first.")
    if labeller.is_revoked:
        raise InputError("A maintainer has revoked your answers.", code="revoked")
    return labeller


def require_maintainer(request: Request) -> Labeller:
    if not (labeller := require_labeller(request)).is_maintainer:
        raise HTTPException(403, "Only a maintainer may do this.")
    return labeller


SignedIn = Annotated[Labeller, Depends(require_labeller)]
Maintainer = Annotated[Labeller, Depends(require_maintainer)]


def api_labeller(request: Request) -> Labeller:
    """A program has no name of its own. It labels for others, but never for an account."""
    token, bearer = settings_of(request).token, request.headers.get("authorization")
    if token and bearer:
        if secrets.compare_digest(bearer.partition(" ")[2].encode(), token.encode()):
            return Labeller("")
    elif SESSION_COOKIE in request.cookies and signed_in(request):
        return require_labeller(request)
    elif is_local_user(request):
        return Labeller("", is_maintainer=True)
    if token:
        cause = "Labelling needs this server's token, as `Authorization: Bearer TOKEN`."
        raise HTTPException(401, cause, {"WWW-Authenticate": "Bearer"})
    raise HTTPException(403, "For programs to label here, start the server with --token.")


def _host_name(address: str) -> str | None:
    try:
        return urlsplit(address).hostname
    except ValueError:
        return None
