"""`sections compare` and `sections recommend`"""

from typing import Annotated

from cyclopts import Parameter

import wikiweave
from wikiweave.cli.options import ApiUrlFlag, ContactFlag, JsonFlag, LiveFlag, WorkspaceFlag
from wikiweave.cli.printing import print_json, print_table
from wikiweave.progress import log


def compare(
    article: str,
    /,
    *,
    source: Annotated[str, Parameter(name="--from")],
    target: Annotated[str, Parameter(name="--to")],
    workspace: WorkspaceFlag,
    live: LiveFlag = False,
    api_url: ApiUrlFlag = None,
    contact: ContactFlag = None,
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
    """
    result = wikiweave.compare_sections(
        article, source, target, workspace, live=live, api_url=api_url, contact=contact
    )
    print_json(result) if as_json else _print_comparison(result)


def recommend(
    article: str,
    /,
    *,
    lang: str,
    workspace: WorkspaceFlag,
    source: Annotated[str | None, Parameter(name="--from")] = None,
    top: int = 10,
    wikitext: bool = False,
    live: LiveFlag = False,
    api_url: ApiUrlFlag = None,
    contact: ContactFlag = None,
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
        How many sections to list.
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
    )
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
            ("present", "as", "probability"),
            (
                (
                    s.source + (f" › {s.source_part}" if s.source_part else ""),
                    f"{result.target_sections[s.target_index].heading} › " * s.in_subsection
                    + s.target,
                    s.probability,
                )
                for s in result.present
            ),
        )
    print()
    if not result.missing:
        print("Nothing is missing.")
        return
    print_table(
        ("missing", "call it", "probability", "after"),
        (
            (s.source, s.suggestion or "(no known title)", s.probability, _place(s.after))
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


def _print_headings(caption: str, by_language: dict[str, list[str]]) -> None:
    if lines := [f"  {lang}: {'; '.join(headings)}" for lang, headings in by_language.items()]:
        print(f"\n{caption}", *lines, sep="\n")


def _with_parent(section: "wikiweave.RecommendedSection") -> str:
    return section.title if section.level == 2 else f"{section.after} › {section.title}"


def _evidence(section: "wikiweave.RecommendedSection") -> str:
    return "; ".join([f"{k}: {title}" for k, title in section.languages.items()] or section.similar)


def _place(after: str | None) -> str:
    return after or "(the lead)"
