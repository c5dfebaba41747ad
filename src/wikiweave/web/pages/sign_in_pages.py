"""Signing in, through Wikimedia or by an invitation, and signing out."""

import secrets
from typing import Annotated
from urllib.parse import unquote

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from wikiweave.errors import InputError, NotFoundError
from wikiweave.sections.labels.labellers import SESSION_DAYS, Labeller
from wikiweave.web.access import NAME_COOKIE, SESSION_COOKIE, labellers_of, settings_of
from wikiweave.web.addresses import address
from wikiweave.web.oauth import Attempt, WikimediaSignIn
from wikiweave.web.rendering import forget, page, remember

router = APIRouter(prefix="/label")

ATTEMPT_COOKIE = "wikiweave_sign_in"
ATTEMPT_SECONDS = 1800
# Browsers keep cookies of up to 4,096 bytes, and this is escaped once more.
MAX_QUERY_CHARACTERS = 2000


@router.get("/sign-in")
def sign_in(request: Request) -> Response:
    """The query is that of the labelling page to come back to."""
    attempt, query = Attempt.new(), request.url.query
    response = RedirectResponse(_wikimedia(request).address(attempt), 303)
    kept = " ".join((*attempt, query if len(query) <= MAX_QUERY_CHARACTERS else ""))
    remember(request, response, ATTEMPT_COOKIE, kept, ATTEMPT_SECONDS)
    return response


@router.get("/oauth")
def back_from_wikimedia(request: Request, code: str = "", state: str = "") -> Response:
    kept = unquote(request.cookies.get(ATTEMPT_COOKIE, "")).split(" ")
    if not (code and len(kept) == 3 and secrets.compare_digest(state.encode(), kept[0].encode())):
        raise InputError("Signing in was cancelled, or took too long.", code="sign_in_failed")
    *attempt, query = kept
    response = _signed_in(request, _wikimedia(request).identify(Attempt(*attempt), code), query)
    forget(response, ATTEMPT_COOKIE)
    return response


@router.get("/invitation")
def invitation(request: Request, key: str = "") -> Response:
    """It only asks, as chat programs open the links that they are sent."""
    return page(request, "invitation", invited=_invited(request, key), key=key)


@router.post("/invitation")
def accept_invitation(request: Request, key: Annotated[str, Form()]) -> Response:
    return _signed_in(request, _invited(request, key))


@router.post("/sign-out")
def sign_out(request: Request) -> Response:
    _end_session(request)
    response = RedirectResponse(address("/label"), 303)
    for cookie in (SESSION_COOKIE, NAME_COOKIE):
        forget(response, cookie)
    return response


def _wikimedia(request: Request) -> WikimediaSignIn:
    settings = settings_of(request)
    if not (settings.oauth and settings.url):
        raise NotFoundError("This server has no OAuth client.")
    return WikimediaSignIn(
        settings.oauth, f"{settings.url.rstrip('/')}/label/oauth", settings.contact
    )


def _invited(request: Request, key: str) -> Labeller:
    labeller = labellers_of(request).invited(key.strip())
    if labeller is None or labeller.is_revoked:
        raise NotFoundError("This invitation is not valid.", code="bad_invitation")
    return labeller


def _signed_in(request: Request, labeller: Labeller, query: str = "") -> Response:
    _end_session(request)
    secret = labellers_of(request).start_session(labeller.name, labeller.account)
    response = RedirectResponse(address("/label") + (query and f"?{query}"), 303)
    remember(request, response, SESSION_COOKIE, secret, SESSION_DAYS * 24 * 3600)
    return response


def _end_session(request: Request) -> None:
    labellers, secret = labellers_of(request), request.cookies.get(SESSION_COOKIE, "")
    if labellers.of_session(secret):
        labellers.end_session(secret)
