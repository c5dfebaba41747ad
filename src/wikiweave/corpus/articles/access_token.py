"""The OAuth 2 access token that raises Wikimedia's rate limit. No message may show it."""

import ipaddress
import os
import re
from urllib.parse import urlsplit

from wikiweave.errors import InputError


def checked_token(given: str | None, api_url: str) -> str | None:
    """Return the token that was given, or else the environment's, if it may be sent to this API."""
    token = (given or os.environ.get("WIKIWEAVE_ACCESS_TOKEN", "")).strip().removeprefix("Bearer ")
    if not token:
        return None
    # The HTTP library would quote an invalid header in its error.
    if not re.fullmatch(r"[!-~]+", token):
        raise InputError(
            "The access token holds a space, a line break or a character outside ASCII. "
            "Copy it again into WIKIWEAVE_ACCESS_TOKEN or --access-token."
        )
    address = urlsplit(api_url)
    if address.scheme != "https" and not _is_this_machine(address.hostname or ""):
        raise InputError(
            f"{api_url}: is not encrypted, so others could read the access token. Use https://, "
            "or leave out WIKIWEAVE_ACCESS_TOKEN and --access-token."
        )
    return token


def _is_this_machine(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
