"""How a server is set up. Each of its workers gets a copy."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from wikiweave.errors import InputError, require_at_least
from wikiweave.http_client import checked_url
from wikiweave.web.limits import REQUESTS_A_MINUTE

WIKIMEDIA_OAUTH = "https://meta.wikimedia.org/w/rest.php/oauth2"


@dataclass(frozen=True)
class OAuthClient:
    """A consumer that is registered with Wikimedia, or with another MediaWiki at `url`."""

    id: str
    secret: str = field(repr=False)
    url: str = WIKIMEDIA_OAUTH


@dataclass(frozen=True, kw_only=True)
class ServerSettings:
    workspace: Path
    links: Path | None = None
    token: str | None = field(default=None, repr=False)
    rate: int = REQUESTS_A_MINUTE
    live: bool = False
    api_url: str | None = None
    contact: str | None = None
    access_token: str | None = field(default=None, repr=False)
    url: str | None = None
    oauth: OAuthClient | None = None
    maintainers: frozenset[str] = frozenset()
    access_log: Path | None = None
    scratch: Path | None = None
    """A folder that the workers share, if there are several."""

    def __post_init__(self) -> None:
        require_at_least(1, rate=self.rate)
        if self.url:
            parts = urlsplit(checked_url(self.url, "--url"))
            if (
                parts.query
                or parts.fragment
                or not re.fullmatch(r"(/[\w.~-]+)*/*", parts.path, re.A)
            ):
                raise InputError(f"{self.url}: give --url as https://host or https://host/path.")
        if self.oauth:
            checked_url(self.oauth.url, "--oauth-url")
            if not self.url:
                raise InputError("OAuth sends people back to the server's address. Give --url too.")
        elif self.maintainers:
            raise InputError(
                "--maintainers names Wikimedia accounts, so it needs --oauth-client-id. "
                "Without OAuth, run `wikiweave labels invite NAME --maintainer`."
            )

    @property
    def is_shared(self) -> bool:
        return bool(self.token or self.url)


def wikimedia_names(names: str | Sequence[str]) -> frozenset[str]:
    """As MediaWiki spells them. Only the first letter's case is free."""
    listed = names.split(",") if isinstance(names, str) else names
    tidied = (" ".join(name.replace("_", " ").split()).removeprefix("User:") for name in listed)
    return frozenset(name[:1].upper() + name[1:] for name in tidied if name)
