"""The application: every route, behind its guards."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from wikiweave.corpus.articles.live import live_articles
from wikiweave.errors import require_at_least
from wikiweave.web.failures import FAILURES, Failure, failure_response
from wikiweave.web.guards import Guard
from wikiweave.web.limits import MAX_BODY_BYTES, REQUESTS_A_MINUTE
from wikiweave.web.pages import article_pages, label_pages, link_pages, title_pages, worklist_pages
from wikiweave.web.routes import cxserver, labels, paper, sections, worklists
from wikiweave.web.service import Service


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
) -> FastAPI:
    """The ASGI application that `serve` runs. Without a token, only localhost may label."""
    require_at_least(1, rate=rate)
    # FastAPI's own documentation pages load their scripts from other sites.
    app = FastAPI(
        title="wikiweave",
        version=version("wikiweave"),
        docs_url=None,
        redoc_url=None,
        lifespan=_lifespan,
    )
    app.state.workspace, app.state.token = Path(workspace), token
    articles = live_articles(live, api_url, contact, access_token)
    app.state.service = Service(Path(workspace), articles, Path(links) if links else None)
    for routes in (sections, worklists, labels):
        app.include_router(routes.router, responses={"4XX": {"model": Failure}})
    for routes in (cxserver, paper):
        app.include_router(routes.router, responses={"4XX": {"description": "As the original's"}})
    for pages in (title_pages, worklist_pages, article_pages, link_pages, label_pages):
        app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", StaticFiles(packages=[("wikiweave.web", "static")]))
    for failure in FAILURES:
        app.add_exception_handler(failure, failure_response)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MAX_BODY_BYTES)
    app.add_middleware(Guard, rate=rate)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    try:
        yield
    finally:
        # An interrupted worklist keeps its finished parts.
        app.state.service.background.stop()
