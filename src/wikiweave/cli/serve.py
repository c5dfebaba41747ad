"""`serve`"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

import wikiweave
from wikiweave.cli.options import (
    AccessTokenFlag,
    ApiUrlFlag,
    ContactFlag,
    DeviceFlag,
    LiveFlag,
    UrlFlag,
    WorkspaceFlag,
)
from wikiweave.errors import InputError


def serve(
    *,
    workspace: WorkspaceFlag,
    host: str = "127.0.0.1",
    port: int = 8000,
    links: Path | None = None,
    token: Annotated[str | None, Parameter(env_var="WIKIWEAVE_TOKEN")] = None,
    rate: int | None = None,
    live: LiveFlag = False,
    api_url: ApiUrlFlag = None,
    contact: ContactFlag = None,
    access_token: AccessTokenFlag = None,
    url: UrlFlag = None,
    oauth_client_id: Annotated[str | None, Parameter(env_var="WIKIWEAVE_OAUTH_CLIENT_ID")] = None,
    oauth_secret: Annotated[str | None, Parameter(env_var="WIKIWEAVE_OAUTH_SECRET")] = None,
    oauth_url: str | None = None,
    maintainers: Annotated[str, Parameter(env_var="WIKIWEAVE_MAINTAINERS")] = "",
    access_log: Annotated[Path | None, Parameter(allow_leading_hyphen=True)] = None,
    proxy: Annotated[str, Parameter(env_var="WIKIWEAVE_PROXY")] = "127.0.0.1,::1",
    device: DeviceFlag = None,
    workers: int = 1,
) -> None:
    """Serve the pages for editors, and the API.

    Parameters
    ----------
    host
        The address to listen on. On any but loopback, labellers must sign in.
    port
        0 takes any free one.
    links
        A link run's folder, for link suggestions.
    token
        What programs give to label. Where one is needed and none is set, one is made and printed.
    rate
        Requests a minute from one address. By default 1,200, or 1,200,000 on loopback.
    oauth_client_id
        Lets people sign in with their Wikimedia accounts. Needs --url and the client's secret.
    oauth_secret
        Best given in the environment, where other users of the machine cannot see it.
    oauth_url
        The OAuth 2.0 endpoints' common start. By default Meta-Wiki's.
    maintainers
        The Wikimedia accounts that may settle questions and revoke labellers, as in Ana,Ben.
    access_log
        A file to add a JSON line to for each request, or - for stdout.
    proxy
        The addresses or networks whose X-Forwarded-For is believed.
    workers
        How many processes answer. Each loads the encoder.
    """
    wikiweave.use_device(device)
    oauth = None
    if oauth_client_id or oauth_secret or oauth_url:
        if not (oauth_client_id and oauth_secret):
            raise InputError("OAuth needs both --oauth-client-id and WIKIWEAVE_OAUTH_SECRET.")
        oauth = wikiweave.OAuthClient(oauth_client_id, oauth_secret, *filter(None, [oauth_url]))
    wikiweave.serve(
        workspace,
        host=host,
        port=port,
        links=links,
        token=token,
        rate=rate,
        live=live,
        api_url=api_url,
        contact=contact,
        access_token=access_token,
        url=url,
        oauth=oauth,
        maintainers=maintainers,
        access_log=access_log,
        proxy=proxy,
        workers=workers,
    )
