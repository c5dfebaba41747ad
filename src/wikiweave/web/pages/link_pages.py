"""Link suggestions for pasted text."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel

from wikiweave.corpus.sites.new_wikis import site_in
from wikiweave.corpus.sites.site import Site
from wikiweave.links.suggestions.suggest import LinkSuggestions, SuggestedLink, with_suggestions
from wikiweave.web.failures import Problem
from wikiweave.web.limits import MAX_TEXT_CHARACTERS, Title
from wikiweave.web.rendering import own_wiki, page
from wikiweave.web.service import CurrentBuild, ServedBuild

router = APIRouter()


class LinkForm(BaseModel):
    lang: str
    text: str = ""
    title: Title = ""
    rejected: list[str] = []
    """Concepts."""


class Piece(NamedTuple):
    text: str
    link: SuggestedLink | None = None
    wikitext: str = ""
    """The text with its link."""


@router.get("/links")
def empty_form(request: Request, build: CurrentBuild) -> Response:
    return _links_page(request, build, LinkForm(lang=own_wiki(request) or build.default_language()))


@router.post("/links")
def suggestions(
    request: Request, build: CurrentBuild, form: Annotated[LinkForm, Form()]
) -> Response:
    # Browsers count a line break as one character, and send two.
    form.text = form.text.replace("\r\n", "\n")
    if len(form.text) > MAX_TEXT_CHARACTERS:
        problem = Problem(400, "text_length", {"most": MAX_TEXT_CHARACTERS})
        return _links_page(request, build, form, problem=problem)
    result = build.suggest_links(form.text, form.lang, form.title)
    site = site_in(build.ws, result.lang)
    kept = [link for link in result.links if link.concept not in form.rejected]
    result = replace(result, wikitext=with_suggestions(form.text, kept, site))
    return _links_page(request, build, form, result, list(_pieces(form.text, result, site)))


def _links_page(
    request: Request,
    build: ServedBuild,
    form: LinkForm,
    result: LinkSuggestions | None = None,
    pieces: list[Piece] | None = None,
    problem: Problem | None = None,
) -> Response:
    return page(
        request,
        "links",
        problem=problem,
        languages=build.ws.languages,
        has_model=build.link_run is not None,
        form=form,
        result=result,
        pieces=pieces,
    )


def _pieces(text: str, result: LinkSuggestions, site: Site) -> Iterator[Piece]:
    done = 0
    for link in result.links:
        alone = replace(link, start=0, end=len(link.anchor))
        yield Piece(text[done : link.start])
        yield Piece(link.anchor, link, with_suggestions(link.anchor, [alone], site))
        done = link.end
    yield Piece(text[done:])
