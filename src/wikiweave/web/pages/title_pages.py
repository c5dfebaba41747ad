"""Searching, and one title across all languages."""

from fastapi import APIRouter, Request, Response

from wikiweave.errors import InputError, StorageError
from wikiweave.sections.titles.explain import Explanation, explain
from wikiweave.web.limits import Title
from wikiweave.web.rendering import page
from wikiweave.web.routes.fields import OptionalTarget
from wikiweave.web.service import CurrentBuild, slow_work

router = APIRouter()

HITS = 6
CANDIDATES = 3
MIN_SHOWN = 0.05


@router.get("/")
def search(request: Request, build: CurrentBuild, q: Title = "") -> Response:
    q = q.strip()
    titles = {lang: build.titles.search(lang, q, HITS) for lang in build.languages}
    articles = {lang: build.advisor.stored.search(lang, q, HITS) for lang in build.languages if q}
    return page(
        request,
        "search",
        q=q,
        languages=build.languages,
        titles={lang: found for lang, found in titles.items() if found},
        articles={lang: found for lang, found in articles.items() if found},
    )


@router.get("/title")
def title(
    request: Request, build: CurrentBuild, lang: str, title: Title, target: OptionalTarget = None
) -> Response:
    lang, _ = build.titles.pair(lang)
    found = {
        other: build.lookup((lang, other), [title], CANDIDATES)[0]
        for other in build.languages
        if (lang, other) in build.titles.tables
    }
    synonyms = [c for c in found.pop(lang).candidates if c.probability >= MIN_SHOWN]
    _, target = build.titles.pair(lang, target or next(iter(found)))
    explanation: Explanation | None
    try:
        with slow_work():
            (explanation,) = explain(build.titles, (lang, target), [title], CANDIDATES)
    except StorageError:
        raise
    except InputError:
        # The corpus was rebuilt and is not aligned again yet. The answers still hold.
        explanation = None
    return page(
        request,
        "title",
        lang=lang,
        title=title,
        usage=build.titles.usage(lang, title),
        found=found,
        least=MIN_SHOWN,
        synonyms=synonyms,
        target=target,
        explanation=explanation,
    )
