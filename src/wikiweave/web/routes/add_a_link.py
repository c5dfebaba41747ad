"""The route of Wikimedia's add-a-link service."""

from importlib.metadata import version
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from pydantic import BaseModel, Field

from wikiweave.corpus.articles.wiki_titles import WikiTitles
from wikiweave.corpus.sites.new_wikis import site_in
from wikiweave.corpus.sites.titles import normalise_title
from wikiweave.errors import InputError, NotFoundError
from wikiweave.languages import wiki_code
from wikiweave.links.mentions.finder import MAX_CHARACTERS
from wikiweave.links.suggestions.add_a_link import recommendations
from wikiweave.web.limits import MAX_ID, Title
from wikiweave.web.service import CurrentBuild, ServedBuild, slow_work

router = APIRouter(prefix="/v1/linkrecommendations", tags=["add-a-link"])

PATH = "/{project}/{domain}/{title:path}"
FORMAT_VERSION = 1


class Options(BaseModel):
    threshold: Annotated[float, Field(ge=0, le=1)] = 0.5
    max_recommendations: Annotated[int, Field(ge=-1, description="-1 for all")] = 15
    sections_to_exclude: list[str] = []
    revision: Annotated[int, Field(ge=0, lt=MAX_ID)] = 0


class Page(BaseModel):
    wikitext: Annotated[str, Field(max_length=MAX_CHARACTERS)]
    pageid: int
    revid: int
    sections_to_exclude: list[str] = []


def _served_wiki(build: CurrentBuild, project: str, domain: str) -> str:
    lang = wiki_code(domain.replace("_", "-"))
    if build.link_run and project == "wikipedia" and WikiTitles.of(build.ws, lang).are_known:
        return lang
    listed = (table.manifest.counts.get("languages", ()) for table in build.ws.tables("sitelinks"))
    served = sorted(set(build.ws.languages).union(*listed)) if build.link_run else []
    remedy = "" if served else " This server has no link model."
    raise InputError(
        f"Unable to process request for {project}/{domain}.{remedy}",
        valid_project_domain_pairs=[f"wikipedia/{code}" for code in served],
    )


ServedWiki = Annotated[str, Depends(_served_wiki)]


@router.get(PATH)
def for_an_article(
    request: Request,
    build: CurrentBuild,
    lang: ServedWiki,
    title: Title,
    options: Annotated[Options, Query()],
) -> dict[str, Any]:
    """Links for the article as the wiki has it now, or at `revision`. It needs `serve --live`."""
    if (live := request.app.state.service.live) is None:
        raise InputError("This server reads no wiki. POST the wikitext, or start it with --live.")
    with slow_work():
        found = live.page(lang, title, options.revision or None)
    if found is None:
        raise NotFoundError(f"Page not found: {title}")
    if len(found.wikitext) > MAX_CHARACTERS:
        raise InputError(f"{title}: is over {MAX_CHARACTERS:,} characters.")
    page = Page(wikitext=found.wikitext, pageid=found.page_id or 0, revid=found.revision or 0)
    return _answer(build, lang, found.title, page, options)


@router.post(PATH)
def for_wikitext(
    build: CurrentBuild,
    lang: ServedWiki,
    title: Title,
    options: Annotated[Options, Query()],
    page: Page,
) -> dict[str, Any]:
    """Links for the wikitext that is sent."""
    return _answer(build, lang, title, page, options)


def _answer(
    build: ServedBuild, lang: str, title: str, page: Page, options: Options
) -> dict[str, Any]:
    skipped = [*options.sections_to_exclude, *page.sections_to_exclude]
    found = build.suggest_links(
        page.wikitext,
        lang,
        title,
        min_probability=options.threshold,
        skip_sections=skipped,
        skip_markup=True,
    )
    most = None if options.max_recommendations < 0 else options.max_recommendations
    links = recommendations(page.wikitext, found.links, most)
    return {
        "page_title": normalise_title(title, site_in(build.ws, lang)),
        "pageid": page.pageid,
        "revid": page.revid,
        "links_count": len(links),
        "meta": {
            "format_version": FORMAT_VERSION,
            "application_version": version("wikiweave"),
            "dataset_checksums": {"build": build.id},
        },
        "links": links,
    }
