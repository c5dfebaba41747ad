"""What a workspace's corpus holds, and what was left out of it."""

from dataclasses import dataclass
from pathlib import Path, PurePath

from wikiweave.corpus.dumps.pages import RARER_TEMPLATES
from wikiweave.corpus.excerpts import Excerpt, excerpt_of
from wikiweave.corpus.page_table import page_tables
from wikiweave.workspace.folder import Workspace, open_workspace
from wikiweave.workspace.table import add_counts, new_tally

TEMPLATES_LISTED = 20


@dataclass(frozen=True, kw_only=True)
class LanguageInfo:
    articles: int
    articles_with_concept: int
    disambiguation_pages: int
    """They count as articles too."""
    redirects: int
    sections: int
    """Leads and subsections count too."""
    links: int
    resolved_links: int
    share_resolved: float
    unresolved_links: dict[str, int]
    """Links without a concept, by reason."""
    dropped: dict[str, int]
    """Pages of the dumps that are not in the corpus, by reason."""
    dropped_templates: dict[str, int]
    """The commonest templates that were dropped from running text, with the cause if known."""
    titles_with_several_concepts: int
    """Titles with more than one id in the concept table. The id that sorts first is kept."""
    excerpt: Excerpt | None = None
    """None for a whole wiki."""


@dataclass(frozen=True, kw_only=True)
class CorpusInfo:
    languages: dict[str, LanguageInfo]
    stale: dict[str, str]
    """Tables that are out of date, each with the reason."""
    dumps: dict[str, list[str]]
    """The names of the files that each language was built from, which tell their dates."""
    build: str
    """Its id, which the server gives with each reply."""


def corpus_info(workspace: str | Path) -> CorpusInfo:
    return describe_corpus(open_workspace(workspace))


def describe_corpus(ws: Workspace) -> CorpusInfo:
    languages = {lang: describe_language(ws, lang) for lang in ws.languages}
    dumps = {lang: dump_names(ws, lang) for lang in ws.languages}
    return CorpusInfo(languages=languages, stale=ws.stale_tables(), dumps=dumps, build=ws.build.id)


def describe_language(ws: Workspace, lang: str) -> LanguageInfo:
    tally = new_tally()
    for row in ws.table("summary", lang).read().to_pylist():
        tally[row["kind"]][row["name"]] = row["count"]
    for table in page_tables(ws, lang):
        add_counts(tally, table.manifest.counts)
    links = tally["links"].total()
    resolved = tally["links"].pop("resolved", 0)
    del tally["templates"][RARER_TEMPLATES]
    return LanguageInfo(
        **tally["total"],
        links=links,
        resolved_links=resolved,
        share_resolved=resolved / links if links else 0.0,
        unresolved_links=dict(tally["links"].most_common()),
        dropped=dict((+tally["dropped"]).most_common()),
        dropped_templates=dict(tally["templates"].most_common(TEMPLATES_LISTED)),
        excerpt=excerpt_of(ws, lang),
    )


def dump_names(ws: Workspace, lang: str) -> list[str]:
    """Return the names of the files that a language was built from."""
    stamps = (table.manifest.recipe.params["file"] for table in page_tables(ws, lang))
    return [PurePath(location).name for location, *_ in stamps]
