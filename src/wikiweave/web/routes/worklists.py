"""Our own routes for worklists. They answer 202 until the list is made."""

from dataclasses import asdict, replace
from typing import Annotated, Any

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse

from wikiweave.web.limits import MAX_SUBJECTS, MAX_TITLES, Title, TitleOrAddress
from wikiweave.web.service import CurrentBuild, slow_work
from wikiweave.web.worklists import Progress, UnwrittenSubjects, Worklist

router = APIRouter(
    prefix="/api/v1/worklist",
    tags=["wikiweave"],
    responses={202: {"model": Progress, "description": "It is being made. Ask again."}},
)

Articles = Annotated[
    list[TitleOrAddress], Query(alias="title", max_length=MAX_TITLES, default_factory=list)
]
Rows = Annotated[int, Query(ge=1, le=MAX_SUBJECTS)]


@router.get("", response_model=Worklist)
def worklist(
    build: CurrentBuild,
    lang: str,
    titles: Articles,
    category: TitleOrAddress = "",
    section: Title = "",
    sources: Annotated[str, Query(alias="from", description="Wikis, as in en,lv.")] = "",
    top: Rows = 100,
    offset: Annotated[int, Query(ge=0)] = 0,
) -> Any:
    """The wiki's articles, by how much they lack. Repeat `title` to keep only those."""
    with slow_work():
        found = build.worklists.articles(lang, category, titles, section, sources)
    if isinstance(found, Progress):
        return _accepted(found)
    return replace(found, entries=found.entries[offset : offset + top])


@router.get("/unwritten", response_model=UnwrittenSubjects)
def unwritten(build: CurrentBuild, lang: str, top: Rows = 100) -> Any:
    """The subjects that most partners have and the wiki lacks."""
    found = build.worklists.subjects(lang)
    if isinstance(found, Progress):
        return _accepted(found)
    return replace(found, subjects=found.subjects[:top])


def _accepted(progress: Progress) -> JSONResponse:
    return JSONResponse(asdict(progress), 202, {"Retry-After": "2"})
