"""What the small wikis write about, and what they know of a partner's titles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pyarrow.compute as pc

from wikiweave.corpus.concepts.source_tables import covering
from wikiweave.corpus.excerpts import excerpt_tables
from wikiweave.workspace.folder import Workspace


@dataclass(frozen=True)
class Subject:
    """An article of a small wiki."""

    lang: str
    title: str
    concept: str | None
    partner_title: str | None
    needs_lookup: bool
    """Whether the wiki has no table that would name the partner's title."""

    @property
    def own_name(self) -> str:
        """Stands in for a concept, as it does for wikis that only language links join."""
        return f"{self.lang}:{self.title}"


def subjects_of(ws: Workspace, wikis: Sequence[str], partner: str) -> list[Subject]:
    excerpts = excerpt_tables(ws)
    by_concept = {
        row["concept"]: row["title"]
        for table in covering([t for t in ws.tables("sitelinks") if t not in excerpts], partner)
        for row in table.read(where=pc.field("lang") == partner).to_pylist()
    }
    return [subject for lang in wikis for subject in _subjects(ws, lang, partner, by_concept)]


def _subjects(
    ws: Workspace, lang: str, partner: str, by_concept: dict[str, str]
) -> Iterator[Subject]:
    langlinks = ws.find("langlinks", lang)
    links = langlinks.read(where=pc.field("to_lang") == partner).to_pylist() if langlinks else []
    by_page = {row["page_id"]: row["to_title"] for row in links}
    # Not the articles' own concepts, some of which come from the partner's last excerpt.
    given = ws.table("catalogue", lang).read(["title", "concept"], pc.field("concept").is_valid())
    concepts = {row["title"]: row["concept"] for row in given.to_pylist()}
    for row in ws.table("articles", lang).read(["page_id", "title"]).to_pylist():
        title, concept = row["title"], concepts.get(row["title"])
        linked = by_concept.get(concept or "") or by_page.get(row["page_id"])
        concept = None if concept == f"{lang}:{title}" else concept
        yield Subject(lang, title, concept, linked, needs_lookup=not (by_page or by_concept))
