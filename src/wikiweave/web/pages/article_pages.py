"""Two articles side by side, and recommendations for one."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from wikiweave.corpus.articles.addresses import page_named
from wikiweave.errors import InputError
from wikiweave.web.confidence import best_support
from wikiweave.web.failures import Problem
from wikiweave.web.limits import TitleOrAddress
from wikiweave.web.rendering import own_wiki, page
from wikiweave.web.routes.fields import OptionalSource, OptionalTarget
from wikiweave.web.service import CurrentBuild, ServedBuild, slow_work
from wikiweave.web.side_by_side import rows_of

router = APIRouter()

Values = dict[str, Any]


@router.get("/compare")
def compare(
    request: Request,
    build: CurrentBuild,
    article: TitleOrAddress = "",
    source: OptionalSource = None,
    target: OptionalTarget = None,
    named_in: Annotated[str, Query(alias="in")] = "",
) -> Response:
    """Without `from`, the source is the fullest version. `in` is the wiki of the title."""
    article, named_in = _named(build, article, named_in)
    source, wiki = source and build.ws.language(source), own_wiki(request)
    if target or (wiki and wiki != source):
        target = build.ws.language(target or wiki or "")
    else:
        source = source or named_in or build.default_language()
        found = build.advisor.stored.find(source, [article])
        target = build.default_language([o for v in found.values() for o in v.others], but=source)

    def answer() -> Values:
        title, lang, unreachable = article, source or "", list[str]()
        if not source or named_in not in ("", source):
            best, unreachable = build.answers.best_source(article, named_in, source, target)
            title, lang = best.title, best.lang
        compared = build.answers.compare(title, lang, target)
        rows = list(rows_of(compared, build.titles))
        verdicts = Counter(row.verdict for row in rows)
        values = {"rows": rows, "verdicts": verdicts, "unreachable": unreachable}
        return {"result": compared.comparison, "article": title, **values}

    form = {"article": article, "source": source, "target": target}
    return _form_page(request, build, "compare", form, answer)


@router.get("/recommend")
def recommend(
    request: Request,
    build: CurrentBuild,
    article: TitleOrAddress = "",
    lang: str = "",
    source: OptionalSource = None,
    top: Annotated[int | None, Query(ge=1)] = None,
) -> Response:
    article, source = _named(build, article, source)
    lang = build.ws.language(lang or own_wiki(request) or build.default_language())

    def answer() -> Values:
        result = build.answers.recommend(article, lang, source, top)
        is_unwritten = not result.exists and any(
            build.advisor.finder.is_unwritten(*version, lang) for version in result.versions.items()
        )
        support = partial(best_support, build.titles, lang)
        is_appendix = partial(build.titles.role, lang)
        values = {"is_unwritten": is_unwritten, "support": support, "is_appendix": is_appendix}
        return {"result": result, **values}

    form = {"article": article, "lang": lang, "source": source}
    return _form_page(request, build, "recommend", form, answer)


def _named(build: ServedBuild, article: str, named_in: str | None) -> tuple[str, str]:
    """The title and, if it is known, its wiki. An address knows best."""
    title, host = page_named(article)
    wiki = host if host in build.languages else named_in
    return title.strip(), build.ws.language(wiki) if wiki else ""


def _form_page(
    request: Request, build: ServedBuild, name: str, form: Values, answer: Callable[[], Values]
) -> Response:
    """A mistake leaves the form as it was filled in."""
    values: Values = {"result": None, "problem": None, "languages": build.languages}
    if form["article"]:
        try:
            with slow_work():
                values |= answer()
        except InputError as error:
            values["problem"] = Problem.of(error)
    return page(request, name, **form | values)
