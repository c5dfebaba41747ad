"""The section routes of Wikimedia's cxserver."""

from collections.abc import Sequence
from typing import Any

from fastapi import APIRouter, HTTPException

from wikiweave.corpus.sites.site import is_known_wiki
from wikiweave.errors import InputError, NotFoundError
from wikiweave.languages import wiki_code
from wikiweave.sections.advice.comparison import Comparison
from wikiweave.sections.titles.answers import Lookup, trusted
from wikiweave.web.limits import MAX_ARTICLES, MAX_TITLES
from wikiweave.web.service import CurrentBuild, ServedBuild, slow_work
from wikiweave.workspace.pairs import Pair

router = APIRouter(prefix="/v2/suggest/sections", tags=["cxserver"])

LEAD = "__LEAD_SECTION__"


@router.get("/titles/{source}/{target}")
async def section_titles(
    build: CurrentBuild, source: str, target: str, titles: str = ""
) -> dict[str, list[str]]:
    """Each title's counterparts, best first. Titles without a trusted one are left out."""
    pair = _pair(build, *(name.removesuffix(".wikipedia.org") for name in (source, target)))
    asked = _listed(titles, MAX_TITLES)
    found = _trusted_titles(await build.quick_lookup(pair, asked) if pair[0] != pair[1] else [])
    return {title: others for title, others in found.items() if others}


@router.get("/{source}/{target}")
def sections_of_many(
    build: CurrentBuild, source: str, target: str, titles: str = "", include_section_sizes: str = ""
) -> dict[str, list[dict[str, Any]]]:
    """The present and missing sections of several articles. Sizes are in characters."""
    _pair(build, source, target)
    asked = _listed(titles, MAX_ARTICLES)
    unit = "characters" if include_section_sizes == "true" else None
    results = [
        {"sourceTitle": title, "error": _cause(result, title, source, target), "success": False}
        if isinstance(result, InputError)
        else _sections(build, result, title, source, target, unit)
        for title, result in zip(asked, _compared(build, asked, source, target), strict=True)
    ]
    return {"results": results}


@router.get("/{title:path}/{source}/{target}")
def sections_of_one(
    build: CurrentBuild, title: str, source: str, target: str, include_section_sizes: str = ""
) -> dict[str, dict[str, Any]]:
    """The present and missing sections of one article. Sizes are in bytes."""
    (result,) = _compared(build, [title], source, target)
    if isinstance(result, InputError):
        raise HTTPException(404, _cause(result, title, source, target))
    unit = "bytes" if include_section_sizes == "true" else None
    return {"sections": _sections(build, result, title, source, target, unit)}


def _trusted_titles(found: Sequence[Lookup]) -> dict[str, list[str]]:
    return {lookup.title: [c.title for c in trusted(lookup.candidates)] for lookup in found}


def _compared(
    build: ServedBuild, titles: Sequence[str], source: str, target: str
) -> list[Comparison | InputError]:
    with slow_work():
        return build.advisor.compare_all(titles, *_pair(build, source, target))


def _sections(
    build: ServedBuild, result: Comparison, title: str, source: str, target: str, unit: str | None
) -> dict[str, Any]:
    present: dict[str, str] = {}
    for match in result.present:
        # Clients look the value up among the target's top headings.
        present.setdefault(match.source, result.target_sections[match.target_index].heading)
    gaps = [gap for gap in result.missing if gap.source not in present]
    named = _trusted_titles(
        build.lookup(_pair(build, source, target), [gap.source for gap in gaps])
    )
    answer: dict[str, Any] = {
        "sourceLanguage": source,
        "targetLanguage": target,
        "sourceTitle": title,
        "targetTitle": result.target,
        "sourceSections": [section.heading for section in result.source_sections],
        "targetSections": [section.heading for section in result.target_sections],
        "present": present,
        "missing": {
            gap.source: gap.suggestion if gap.suggestion in named[gap.source] else gap.source
            for gap in gaps
        },
    }
    if unit:
        sizes = {section.heading: getattr(section, unit) for section in result.source_sections}
        answer["sourceSectionSizes"] = {LEAD: getattr(result.source_lead, unit), **sizes}
    return answer


def _cause(error: InputError, title: str, source: str, target: str) -> str:
    if isinstance(error, NotFoundError):
        return f"Target article does not exist for {source}:{title} in {target} language"
    return str(error)


def _pair(build: ServedBuild, source: str, target: str) -> Pair:
    for name in (source, target):
        code = wiki_code(name)
        if "." in name or not (is_known_wiki(code) or code in build.ws.languages):
            raise InputError(f"Invalid language code {name}")
    return wiki_code(source), wiki_code(target)


def _listed(titles: str, most: int) -> list[str]:
    if not titles:
        raise InputError("Missing required parameter: titles")
    if titles.count("|") >= most:
        raise InputError(f"Over {most} titles. Send fewer at a time.")
    return titles.split("|")
