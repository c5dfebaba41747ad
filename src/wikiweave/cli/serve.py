"""`serve`"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

import wikiweave
from wikiweave.cli.options import AccessTokenFlag, ApiUrlFlag, ContactFlag, LiveFlag, WorkspaceFlag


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
) -> None:
    """Serve the pages for editors, and the API.

    Parameters
    ----------
    host
        The address to listen on. On any but loopback, labelling needs a token.
    port
        0 takes any free one.
    links
        A link run's folder, for link suggestions.
    token
        What labellers must give. Where one is needed and none is set, one is made and printed.
    rate
        Requests a minute from one address. By default 1,200, or 300,000 on loopback.
    """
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
    )
