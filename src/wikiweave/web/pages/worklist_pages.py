"""A wiki's worklist: the articles to improve, and the subjects to write about."""

from dataclasses import asdict
from functools import partial
from math import ceil
from typing import Annotated, Any, Literal

import orjson
from fastapi import APIRouter, Query, Request, Response

from wikiweave.errors import InputError
from wikiweave.sections.worklist.formats import entry_table, subject_table
from wikiweave.web.confidence import best_support
from wikiweave.web.failures import Problem
from wikiweave.web.limits import MAX_PASTED_CHARACTERS, MAX_TITLES, Title, TitleOrAddress
from wikiweave.web.rendering import own_wiki, page
from wikiweave.web.service import CurrentBuild, slow_work
from wikiweave.web.worklists import Progress, Worklist

router = APIRouter()

ROWS_PER_PAGE = 20
Format = Literal["csv", "json", "wikitable"]
_FILES = {
    "csv": ("csv", "text/csv"),
    "json": ("json", "application/json"),
    "wikitable": ("txt", "text/plain"),
}


@router.get("/worklist")
def worklist(
    request: Request,
    build: CurrentBuild,
    lang: str = "",
    category: TitleOrAddress = "",
    titles: str = "",
    section: Title = "",
    sources: Annotated[str, Query(alias="from")] = "",
    unwritten: bool = False,
    number: Annotated[int, Query(alias="page", ge=1)] = 1,
    format: Format | None = None,
) -> Response:
    if not (lang := lang or own_wiki(request) or ""):
        return page(request, "wiki", languages=build.languages, then="/worklist")
    lang, listed = build.ws.language(lang), [t.strip() for t in titles.splitlines() if t.strip()]
    filters = {
        "category": category,
        "titles": "\n".join(listed),
        "section": section,
        "from": sources,
    }
    query = {"lang": lang} | ({"unwritten": 1} if unwritten else filters)
    shown = partial(page, request, lang=lang, query=query, unwritten=unwritten, filters=filters)
    shown = partial(shown, partners=build.titles.partners(lang), longest=MAX_PASTED_CHARACTERS)
    try:
        if len(listed) > MAX_TITLES:
            raise InputError("Too many titles.", code="too_many_titles", most=MAX_TITLES)
        with slow_work():
            lists = build.worklists
            found = (
                lists.subjects(lang)
                if unwritten
                else lists.articles(lang, category, listed, section, sources)
            )
    except InputError as error:
        problem = Problem.of(error)
        return shown("worklist", problem=problem, found=None)
    if isinstance(found, Progress):
        return shown("worklist_progress", 202, progress=found)
    rows: list[Any] = found.entries if isinstance(found, Worklist) else found.subjects
    table = subject_table if unwritten else entry_table
    if format:
        # Without the mark, spreadsheets take the file for a local encoding.
        mark = "\ufeff" if format == "csv" else ""
        text = (
            orjson.dumps([*map(asdict, rows)]) if format == "json" else mark + table(rows, format)
        )
        return _download(text, f"{lang}-{'unwritten' if unwritten else 'worklist'}", format)
    pages = max(ceil(len(rows) / ROWS_PER_PAGE), 1)
    start = (min(number, pages) - 1) * ROWS_PER_PAGE
    return shown(
        "worklist",
        problem=None,
        found=found,
        rows=(visible := rows[start : start + ROWS_PER_PAGE]),
        start=start,
        number=min(number, pages),
        pages=pages,
        wikitable=table(visible, "wikitable"),
        support=partial(best_support, build.titles, lang),
    )


def _download(content: str | bytes, name: str, format: Format) -> Response:
    ending, media_type = _FILES[format]
    headers = {"Content-Disposition": f"attachment; filename={name}.{ending}"}
    return Response(content, headers=headers, media_type=media_type)
