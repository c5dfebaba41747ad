"""The application: every route, behind its guards."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from wikiweave.web.failures import FAILURES, Failure, failure_response
from wikiweave.web.guards import Guard
from wikiweave.web.limits import MAX_BODY_BYTES, REQUESTS_A_MINUTE
from wikiweave.web.monitoring import Monitor, RequestMetrics, open_access_log
from wikiweave.web.pages import (
    article_pages,
    label_pages,
    link_pages,
    review_pages,
    sign_in_pages,
    title_pages,
    worklist_pages,
)
from wikiweave.web.public_address import PublicAddress
from wikiweave.web.routes import (
    add_a_link,
    cxserver,
    labels,
    operations,
    paper,
    sections,
    worklists,
)
from wikiweave.web.service import Service
from wikiweave.web.settings import OAuthClient, ServerSettings, wikimedia_names

_PAGES = (
    *(title_pages, worklist_pages, article_pages, link_pages),
    *(label_pages, sign_in_pages, review_pages),
)


def create_app(
    workspace: str | Path,
    *,
    links: str | Path | None = None,
    token: str | None = None,
    rate: int = REQUESTS_A_MINUTE,
    live: bool = False,
    api_url: str | None = None,
    contact: str | None = None,
    access_token: str | None = None,
    url: str | None = None,
    oauth: OAuthClient | None = None,
    maintainers: str | Sequence[str] = (),
    access_log: str | Path | None = None,
) -> FastAPI:
    """The ASGI application that `serve` runs. Without a token or `url`, localhost may label."""
    return app_for(
        ServerSettings(
            workspace=Path(workspace),
            links=Path(links) if links else None,
            token=token,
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
    )


def app_for(settings: ServerSettings) -> FastAPI:
    # FastAPI's own documentation pages load their scripts from other sites.
    app = FastAPI(
        title="wikiweave",
        version=version("wikiweave"),
        docs_url=None,
        redoc_url=None,
        lifespan=_lifespan,
    )
    log = open_access_log(settings.access_log) if settings.access_log else None
    app.state.settings, app.state.metrics = settings, RequestMetrics(settings.scratch)
    app.state.service = Service(settings)
    # Routes are tried in order, so those that are asked most come first.
    app.include_router(sections.router, responses={"4XX": {"model": Failure}})
    for routes in (cxserver, paper, add_a_link):
        app.include_router(routes.router, responses={"4XX": {"description": "As the original's"}})
    for routes in (worklists, labels, operations):
        app.include_router(routes.router, responses={"4XX": {"model": Failure}})
    for pages in _PAGES:
        app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", StaticFiles(packages=[("wikiweave.web", "static")]))
    for failure in FAILURES:
        app.add_exception_handler(failure, failure_response)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MAX_BODY_BYTES)
    app.add_middleware(Guard, rate=settings.rate)
    app.add_middleware(Monitor, metrics=app.state.metrics, log=log)
    app.add_middleware(PublicAddress, url=settings.url)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    try:
        yield
    finally:
        # An interrupted worklist keeps its finished parts.
        app.state.service.background.stop()
