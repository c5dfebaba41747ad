"""`sections compare` and `sections recommend`"""

from typing import Annotated

from cyclopts import Parameter

import wikiweave
from wikiweave.cli.options import (
    AccessTokenFlag,
    ApiUrlFlag,
    ContactFlag,
    JsonFlag,
    LiveFlag,
    WorkspaceFlag,
)
from wikiweave.cli.printing import print_json, print_table
from wikiweave.progress import log


def compare(
    article: str,
    /,
    *,
    source: Annotated[str, Parameter(name="--from")],
    target: Annotated[str, Parameter(name="--to")],
    workspace: WorkspaceFlag,
    new: bool = False,
    live: LiveFlag = False,
    api_url: ApiUrlFlag = None,
    contact: ContactFlag = None,
    access_token: AccessTokenFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Show which of an article's sections its version in another wiki has, and lacks.

    Parameters
    ----------
    article
        Its title in the source wiki, or else in the target. Its address will do.
    source
        The wiki to take sections from.
    target
        The wiki to look for them in.
    new
        Also print the sentences of the present sections that the target does not say.
    """
    result = wikiweave.compare_sections(
        article,
        source,
        target,
        workspace,
        live=live,
        api_url=api_url,
        contact=contact,
        access_token=access_token,
    )
    if as_json:
        print_json(result)
        return
    _print_comparison(result)
    for heading, sentences in {s.source: s.new for s in result.present if new and s.new}.items():
        print(f"\nNew in {heading}:", *sentences, sep="\n  ")


def recommend(
    article: str,
    /,
    *,
    lang: str,
    workspace: WorkspaceFlag,
    source: Annotated[str | None, Parameter(name="--from")] = None,
    top: int | None = None,
    wikitext: bool = False,
    live: LiveFlag = False,
    api_url: ApiUrlFlag = None,
    contact: ContactFlag = None,
    access_token: AccessTokenFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """List the sections that an article lacks, drawn from all its other versions.

    Parameters
    ----------
    article
        Its title. For an article that is yet to be written, its title in another wiki, or its
        concept's id.
    lang
        The wiki that you write for.
    source
        The wiki whose title you gave, if it is another.
    top
        How many sections to list. By default 10, or all for a new article.
    wikitext
        Print the sections as a skeleton to fill in.
    """
    result = wikiweave.recommend_sections(
        article,
        lang,
        workspace,
        source=source,
        top=top,
        live=live,
        api_url=api_url,
        contact=contact,
        access_token=access_token,
    )
    if result.exists and not result.is_read:
        log.warning(
            "%s:%s exists, but the workspace lacks it, so this is a whole outline. Try --live.",
            result.lang,
            result.article,
        )
    if result.more:
        log.info("%d more sections are not shown. Raise --top to see them.", result.more)
    if as_json:
        print_json(result)
    elif wikitext:
        print(result.wikitext, end="") if result.wikitext else log.info("Nothing to recommend.")
    else:
        _print_recommendation(result)


def _print_comparison(result: "wikiweave.Comparison") -> None:
    print(f"{result.source_lang}:{result.source} → {result.target_lang}:{result.target}")
    if result.present:
        print()
        print_table(
            ("present", "as", "probability", "certain", "new sentences"),
            (
                (
                    s.source + (f" › {s.source_part}" if s.source_part else ""),
                    f"{result.target_sections[s.target_index].heading} › " * s.in_subsection
                    + s.target
                    + " (empty)" * s.empty,
                    s.probability,
                    _certainty(s.certain),
                    len(s.new),
                )
                for s in result.present
            ),
        )
    print()
    if not result.missing:
        print("Nothing is missing.")
        return
    print_table(
        ("missing", "certain", "call it", "probability", "after"),
        (
            (
                s.source,
                _certainty(s.certain),
                s.suggestion or "(no known title)",
                s.probability,
                _place(s.after),
            )
            for s in result.missing
        ),
    )


def _print_recommendation(result: "wikiweave.Recommendation") -> None:
    state = "" if result.exists else " (not written yet)"
    has_evidence = any(result.headings[lang] for lang in result.versions)
    drawn = ", ".join(result.versions) if has_evidence else "similar articles"
    print(f"{result.lang}:{result.article}{state}, from {drawn}\n")
    if result.sections:
        print_table(
            ("section", "score", "position", "after", "found in"),
            (
                (_with_parent(s), s.score, s.position, _place(s.after), _evidence(s))
                for s in result.sections
            ),
            digits=2,
        )
    else:
        print("Nothing to recommend.")
    if writable := [section for section in result.sections if section.concepts]:
        print("\nOther versions link there, and this article does not:")
    for section in writable:
        print(f"  {section.title}: {'; '.join(concept.title for concept in section.concepts)}")
    _print_headings(f"Also missing, with no known title in {result.lang}:", result.unnamed)
    _print_headings("Perhaps there under a similar title:", result.perhaps_there)
    if result.unreachable:
        print(f"\nCould not be reached: {', '.join(result.unreachable)}")


def _print_headings(caption: str, by_language: dict[str, list[str]]) -> None:
    if lines := [f"  {lang}: {'; '.join(headings)}" for lang, headings in by_language.items()]:
        print(f"\n{caption}", *lines, sep="\n")


def _with_parent(section: "wikiweave.RecommendedSection") -> str:
    return section.title if section.level == 2 else f"{section.after} › {section.title}"


def _evidence(section: "wikiweave.RecommendedSection") -> str:
    return "; ".join([f"{k}: {title}" for k, title in section.languages.items()] or section.similar)


def _certainty(is_certain: bool) -> str:
    return "yes" if is_certain else "no: check it"


def _place(after: str | None) -> str:
    return after or "(the lead)"
