"""Link suggestions for pasted text."""

from collections.abc import Iterator
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from wikiweave.errors import InputError
from wikiweave.links.suggestions.suggest import LinkSuggestions, SuggestedLink
from wikiweave.web.limits import MAX_TEXT_CHARACTERS
from wikiweave.web.rendering import own_wiki, page
from wikiweave.web.service import CurrentBuild, ServedBuild

router = APIRouter()


@router.get("/links")
def empty_form(request: Request, build: CurrentBuild) -> Response:
    return _links_page(request, build, "", own_wiki(request) or build.default_language(), None)


@router.post("/links")
def suggestions(
    request: Request,
    build: CurrentBuild,
    lang: Annotated[str, Form()],
    text: Annotated[str, Form()] = "",
) -> Response:
    # Browsers count a line break as one character, and send two.
    text = text.replace("\r\n", "\n")
    if len(text) > MAX_TEXT_CHARACTERS:
        raise InputError("The text is too long.", code="text_length", most=MAX_TEXT_CHARACTERS)
    return _links_page(request, build, text, lang, build.suggest_links(text, lang, None))


def _links_page(
    request: Request, build: ServedBuild, text: str, lang: str, result: LinkSuggestions | None
) -> Response:
    return page(
        request,
        "links",
        languages=build.ws.languages,
        has_model=build.link_run is not None,
        longest=MAX_TEXT_CHARACTERS,
        text=text,
        lang=lang,
        result=result,
        pieces=list(_pieces(text, result)) if result else [],
    )


def _pieces(text: str, result: LinkSuggestions) -> Iterator[tuple[str, SuggestedLink | None]]:
    done = 0
    for link in sorted(result.links, key=lambda link: link.start):
        yield text[done : link.start], None
        yield link.anchor, link
        done = link.end
    yield text[done:], None
