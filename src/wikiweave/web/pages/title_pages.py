"""The home page, searching, and one title across all languages."""

from fastapi import APIRouter, Request, Response

from wikiweave.errors import InputError, StorageError
from wikiweave.languages import title_key
from wikiweave.sections.advice.gaps import MIN_SUGGESTED
from wikiweave.sections.titles.explain import Explanation, explain
from wikiweave.web.limits import Title, TitleOrAddress
from wikiweave.web.rendering import own_wiki, page
from wikiweave.web.routes.fields import OptionalTarget
from wikiweave.web.service import CurrentBuild, ServedBuild, slow_work

router = APIRouter()

HITS = 6
WIKIS_ON_HOME_PAGE = 4
EXPLAINED = 3


@router.get("/")
def search(request: Request, build: CurrentBuild, q: TitleOrAddress = "") -> Response:
    q, wikis = q.strip(), _own_first(request, build)
    searched = wikis if q else wikis[:WIKIS_ON_HOME_PAGE]
    titles = {lang: found for lang in searched if (found := build.titles.search(lang, q, HITS))}
    articles = build.advisor.finder.search(q, wikis, HITS) if q else {}
    # A wiki that has the very title comes before those that only hold its letters.
    articles = dict(sorted(articles.items(), key=lambda hit: title_key(hit[1][0]) != title_key(q)))
    return page(request, "search", q=q, languages=wikis, titles=titles, articles=articles)


@router.get("/wiki")
def choose_wiki(request: Request, build: CurrentBuild) -> Response:
    return page(request, "wiki", languages=build.languages, then="/")


@router.get("/title")
def title(
    request: Request,
    build: CurrentBuild,
    lang: str,
    title: Title,
    target: OptionalTarget = None,
    features: bool = False,
) -> Response:
    lang, _ = build.titles.pair(lang)
    found = {
        other: build.lookup((lang, other), [title])[0]
        for other in _own_first(request, build)
        if (lang, other) in build.titles.tables
    }
    synonyms = [c for c in found.pop(lang).candidates if c.probability >= MIN_SUGGESTED]
    _, target = build.titles.pair(lang, target or next(iter(found)))
    explanation: Explanation | None
    try:
        with slow_work():
            (explanation,) = explain(build.titles, (lang, target), [title], EXPLAINED)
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
        least=MIN_SUGGESTED,
        synonyms=synonyms,
        target=target,
        explanation=explanation,
        with_features=features,
    )


def _own_first(request: Request, build: ServedBuild) -> list[str]:
    wiki = own_wiki(request)
    return sorted(build.largest_first, key=lambda lang: lang != wiki)
