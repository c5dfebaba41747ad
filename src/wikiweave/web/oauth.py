"""Asking Wikimedia who someone is, by OAuth 2.0 with PKCE. No access token is kept."""

import secrets
from typing import NamedTuple

from authlib.common.errors import AuthlibBaseError
from authlib.integrations.httpx_client import OAuth2Client
from httpx2 import HTTPError
from pydantic import BaseModel

from wikiweave.errors import InputError, NetworkError
from wikiweave.http_client import user_agent
from wikiweave.sections.labels.labellers import WIKIMEDIA, Labeller
from wikiweave.web.settings import OAuthClient

TIMEOUT_SECONDS = 20


class Attempt(NamedTuple):
    """What the browser keeps while it is away."""

    state: str
    verifier: str

    @classmethod
    def new(cls) -> "Attempt":
        return cls(secrets.token_urlsafe(24), secrets.token_urlsafe(48))


class _Profile(BaseModel):
    sub: int
    username: str
    blocked: bool = False


class WikimediaSignIn:
    def __init__(self, client: OAuthClient, callback: str, contact: str | None) -> None:
        self._client, self._callback, self._contact = client, callback, contact
        self._url = client.url.rstrip("/")

    def address(self, attempt: Attempt) -> str:
        with self._session() as session:
            address, _ = session.create_authorization_url(
                f"{self._url}/authorize", state=attempt.state, code_verifier=attempt.verifier
            )
        return str(address)

    def identify(self, attempt: Attempt, code: str) -> Labeller:
        try:
            with self._session() as session:
                session.fetch_token(
                    f"{self._url}/access_token", code=code, code_verifier=attempt.verifier
                )
                answer = session.get(f"{self._url}/resource/profile").raise_for_status()
            profile = _Profile.model_validate_json(answer.content)
        except (AuthlibBaseError, HTTPError, ValueError) as error:
            cause = f"{self._url}: signing in failed ({error}). Check the client's id and secret."
            raise NetworkError(cause, code="sign_in_failed") from error
        if profile.blocked:
            raise InputError(f"{profile.username} is blocked.", code="blocked")
        # The number outlasts a renaming.
        return Labeller(profile.username, f"{WIKIMEDIA}{profile.sub}")

    def _session(self) -> OAuth2Client:
        return OAuth2Client(
            self._client.id,
            self._client.secret,
            token_endpoint_auth_method="client_secret_post",
            redirect_uri=self._callback,
            code_challenge_method="S256",
            headers={"User-Agent": user_agent(self._contact)},
            timeout=TIMEOUT_SECONDS,
        )
