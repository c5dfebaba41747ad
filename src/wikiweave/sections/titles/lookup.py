"""What a title is called in another wiki, what else it is called, and what it is for."""

from collections.abc import Sequence
from pathlib import Path

from wikiweave.sections.alignment.stored import not_aligned
from wikiweave.sections.titles.answers import Lookup
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.sections.titles.title_roles import Appendix
from wikiweave.workspace.folder import open_workspace


def lookup_titles(
    titles: str | Sequence[str], source: str, target: str, workspace: str | Path, *, top: int = 5
) -> list[Lookup]:
    """One result per title, in order. A title that the corpus never saw is ranked on the spot."""
    index = TitleIndex(open_workspace(workspace))
    return index.lookup(index.pair(source, target), as_list(titles), top)


def find_synonyms(
    titles: str | Sequence[str], lang: str, workspace: str | Path, *, top: int = 5
) -> list[Lookup]:
    """For each title, the others of the same wiki that are likeliest to mean the same."""
    index = TitleIndex(open_workspace(workspace))
    return index.lookup(index.pair(lang), as_list(titles), top)


def section_roles(lang: str, workspace: str | Path) -> list[Appendix]:
    """The wiki's titles that are appendices, commonest first."""
    ws = open_workspace(workspace)
    if not ws.find("roles", code := ws.language(lang)):
        raise not_aligned(ws, f"has no roles for {code} yet")
    return list(TitleIndex(ws).roles.appendices(code).values())


def as_list(titles: str | Sequence[str]) -> list[str]:
    return [titles] if isinstance(titles, str) else list(titles)
