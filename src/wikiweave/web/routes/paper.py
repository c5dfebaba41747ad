"""The two routes of the section paper's API."""

from dataclasses import replace
from typing import Any

from fastapi import APIRouter

from wikiweave.corpus.articles.version import ArticleVersion
from wikiweave.errors import InputError, NotFoundError
from wikiweave.languages import wiki_code
from wikiweave.web.service import CurrentBuild, ServedBuild, slow_work

router = APIRouter(prefix="/API", tags=["the section paper"])

CANDIDATES = 5
RECOMMENDATIONS = 50


@router.get("/alignment/{source}/{target}/{section:path}")
def alignment(
    build: CurrentBuild, source: str, target: str, section: str
) -> list[tuple[str, float]]:
    """A title's best counterparts, with their probabilities."""
    _check_languages(build, source, target)
    pair = build.titles.pair(source, target)
    (found,) = build.lookup(pair, [section], CANDIDATES)
    # The paper's clients expect an empty list for an unknown title, not weak guesses.
    if not found.confident and build.titles.needs_ranking(pair, section):
        return []
    return [(candidate.title, candidate.probability) for candidate in found.candidates]


@router.get("/recommendation/{lang}/{title:path}")
def recommendation(
    build: CurrentBuild, lang: str, title: str, verbose: str = "", blind: str = ""
) -> dict[str, Any]:
    """The titles of an article's missing sections. `blind` also lists those that it has."""
    _check_languages(build, lang)
    with slow_work():
        try:
            own, others, _ = build.advisor.versions(title, wiki_code(lang), source=lang)
        except NotFoundError:
            raise NotFoundError(f"{title} not found, please try with another article") from None
        seen = _without_sections(own) if _is_on(blind) else own
        result = build.advisor.recommend_for(seen, others, top=RECOMMENDATIONS)
    answer: dict[str, Any] = {"Recommendations": [section.title for section in result.sections]}
    if _is_on(verbose):
        similar = [s.similar[0] for s in result.sections if s.similar and not others]
        answer["context"] = {
            "usedMoreLike": {lang: similar[0]} if similar else False,
            "CurrentSections": _headings(own),
            "SectionsInOtherLanguages": {other.lang: _headings(other) for other in others},
            **({"titles": {lang: similar[0]}} if similar else {}),
        }
    return answer


def _without_sections(version: ArticleVersion) -> ArticleVersion:
    return replace(version, sections=version.sections[:1], sizes=version.sizes[:1])


def _headings(version: ArticleVersion) -> list[str]:
    return [section.heading for section in version.sections[1:]]


def _is_on(flag: str) -> bool:
    """As in the paper's server, where even `false` is on."""
    return flag not in ("", "False")


def _check_languages(build: ServedBuild, *codes: str) -> None:
    for code in codes:
        if wiki_code(code) not in build.languages:
            listed = ",".join(build.languages)
            raise InputError(f"{code} is not supported; supported languages are: {listed}")
