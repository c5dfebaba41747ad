"""Two articles side by side, and recommendations for one."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Request, Response

from wikiweave.errors import InputError
from wikiweave.web.failures import described
from wikiweave.web.limits import Title
from wikiweave.web.rendering import page
from wikiweave.web.routes.fields import OptionalSource, OptionalTarget
from wikiweave.web.service import CurrentBuild, ServedBuild, slow_work

router = APIRouter()


@router.get("/compare")
def compare(
    request: Request,
    build: CurrentBuild,
    article: Title = "",
    source: OptionalSource = None,
    target: OptionalTarget = None,
) -> Response:
    source = build.ws.language(source) if source else build.default_language()
    if not target:
        found = build.advisor.stored.find(source, [article])
        versions = [lang for version in found.values() for lang in version.others]
        target = build.default_language(versions, but=source)
    form = {"article": article, "source": source, "target": build.ws.language(target)}
    return _form_page(request, build, "compare", form, build.advisor.compare)


@router.get("/recommend")
def recommend(
    request: Request,
    build: CurrentBuild,
    article: Title = "",
    lang: str = "",
    source: OptionalSource = None,
) -> Response:
    lang = build.ws.language(lang) if lang else build.default_language()
    form = {"article": article, "lang": lang, "source": source or None}
    return _form_page(request, build, "recommend", form, build.advisor.recommend)


def _form_page(
    request: Request, build: ServedBuild, name: str, form: dict[str, Any], work: Callable[..., Any]
) -> Response:
    """A mistake leaves the form as it was filled in."""
    result, status, message = None, 200, None
    if form["article"].strip():
        try:
            with slow_work():
                result = work(**form)
        except InputError as error:
            status, message = described(request, error)
    values = {"languages": build.languages, "result": result, "message": message, **form}
    return page(request, name, status, **values)
