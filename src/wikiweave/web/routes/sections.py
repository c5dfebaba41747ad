"""Our own routes that read. Each answers as its command does with `--json`."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from wikiweave.links.suggestions.suggest import LinkSuggestions
from wikiweave.sections.advice.comparison import Comparison
from wikiweave.sections.advice.recommendation import Recommendation
from wikiweave.sections.titles.answers import Lookup
from wikiweave.web.limits import MAX_TEXT_CHARACTERS, MAX_TITLES, Title
from wikiweave.web.routes.fields import OptionalSource, Source, Target, Top
from wikiweave.web.service import CurrentBuild, slow_work

router = APIRouter(prefix="/api/v1", tags=["wikiweave"])

Titles = Annotated[list[Title], Query(alias="title", max_length=MAX_TITLES)]


@dataclass(frozen=True)
class Lookups:
    results: list[Lookup]


@dataclass(frozen=True)
class Languages:
    languages: list[str]


@dataclass(frozen=True)
class Completions:
    titles: list[str]


class LinkRequest(BaseModel):
    text: str = Field(max_length=MAX_TEXT_CHARACTERS, description="Plain text or wikitext.")
    lang: str
    title: Title | None = Field(None, description="The article that the text is in.")


@router.get("/languages")
def languages(build: CurrentBuild) -> Languages:
    """The wikis that are aligned."""
    return Languages(build.languages)


@router.get("/lookup")
async def lookup(
    build: CurrentBuild, titles: Titles, source: Source, target: Target, top: Top = 5
) -> Lookups:
    """What section titles are called in another wiki. Repeat `title` for several."""
    return Lookups(await build.quick_lookup(build.titles.pair(source, target), titles, top))


@router.get("/synonyms")
async def synonyms(build: CurrentBuild, titles: Titles, lang: str, top: Top = 5) -> Lookups:
    """The titles that mean the same in one wiki."""
    return Lookups(await build.quick_lookup(build.titles.pair(lang), titles, top))


@router.get("/titles")
def complete(build: CurrentBuild, q: Title, lang: str, top: Top = 10) -> Completions:
    """The wiki's commonest section titles that hold `q`."""
    found = build.titles.search(build.ws.language(lang), q, top)
    return Completions([usage.title for usage in found])


@router.get("/compare")
def compare(build: CurrentBuild, article: Title, source: Source, target: Target) -> Comparison:
    """Which of an article's sections its version in another wiki has, and lacks."""
    with slow_work():
        return build.answers.compare(article, source, target).comparison


@router.get("/recommend")
def recommend(
    build: CurrentBuild,
    article: Title,
    lang: str,
    source: OptionalSource = None,
    top: Top | None = None,
) -> Recommendation:
    """The sections that an article lacks. With `from`, `article` is its title in that wiki."""
    with slow_work():
        return build.answers.recommend(article, lang, source, top)


@router.post("/links")
def links(build: CurrentBuild, asked: LinkRequest) -> LinkSuggestions:
    """The words of a text that are worth linking."""
    return build.suggest_links(asked.text, asked.lang, asked.title)
