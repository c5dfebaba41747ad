"""Link suggestions that know each wiki's appendices."""

from pathlib import Path

from wikiweave.links.suggestions.suggest import LinkSuggestions, Suggester
from wikiweave.sections.titles.appendices import Appendices
from wikiweave.workspace.folder import open_workspace


class LinkSuggester(Suggester):
    """Keeps the model loaded, for many texts."""

    def __init__(self, run: str | Path, workspace: str | Path) -> None:
        super().__init__(run, workspace, Appendices(open_workspace(workspace)).among)


def suggest_links(
    run: str | Path,
    text: str,
    lang: str,
    workspace: str | Path,
    *,
    title: str | None = None,
    min_probability: float | None = None,
) -> LinkSuggestions:
    """Return links for the text.

    Each concept is suggested once, unless the text already links it.
    """
    suggester = LinkSuggester(run, workspace)
    return suggester.suggest(text, lang, title=title, min_probability=min_probability)
