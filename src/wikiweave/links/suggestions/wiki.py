"""What a workspace knows of one wiki's titles and anchors. That may be nothing."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.corpus.concepts.source_tables import covering
from wikiweave.links.data.paragraphs import Split
from wikiweave.links.suggestions.anchor_tables import anchor_tables
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.table import Table


class Usage(NamedTuple):
    share: float
    seen: int
    linked: int


@dataclass(frozen=True)
class Wiki:
    lang: str
    titles: Sequence[Table] = ()
    """Its `concepts`, or without a dump the concept tables that list it."""
    targets: Sequence[Table] = ()
    catalogue: Sequence[Table] = ()
    leads: Sequence[Table] = ()
    usage: Sequence[Table] = ()

    @classmethod
    def of(cls, ws: Workspace, lang: str, split: Split) -> "Wiki":
        if lang not in ws.languages:
            return cls(lang, covering(ws.tables("sitelinks"), lang))
        own = [ws.table(name, lang) for name in ("concepts", "targets", "catalogue")]
        return cls(lang, *([table] for table in (*own, *anchor_tables(ws, lang, split))))

    def concepts_titled(self, titles: Collection[str]) -> dict[str, str]:
        """Redirects are followed."""
        rows = self._rows(self.targets or self.titles, "title", titles)
        return {row["title"]: row["concept"] for row in rows if row["concept"]}

    def titles_of(self, concepts: Collection[str]) -> dict[str, str]:
        """Only of articles: nobody wants a link to a disambiguation page."""
        titles = {
            row["title"]: row["concept"] for row in self._rows(self.titles, "concept", concepts)
        }
        listed = {row["title"]: row for row in self._rows(self.catalogue, "title", titles)}
        found: dict[str, str] = {}
        for title, concept in sorted(titles.items()):
            page = listed.get(title, {"leads_to": title, "disambiguation": False})
            if not page["disambiguation"] and (page["leads_to"] == title or concept not in found):
                found[concept] = title
        return found

    def concepts_linked(self, phrases: Collection[str]) -> dict[str, dict[str, int]]:
        found: dict[str, dict[str, int]] = defaultdict(dict)
        for row in self._rows(self.leads, "phrase", phrases):
            found[row["phrase"]][row["concept"]] = row["articles"]
        return dict(found)

    def usage_of(self, phrases: Collection[str]) -> dict[str, Usage]:
        rows = self._rows(self.usage, "phrase", phrases)
        return {row.pop("phrase"): Usage(**row) for row in rows}

    def _rows(
        self, tables: Sequence[Table], column: str, values: Collection[str]
    ) -> Iterator[dict[str, Any]]:
        wanted = pc.field(column).isin(pa.array(list(values), pa.string()))
        for table in tables:
            own = wanted & (pc.field("lang") == self.lang) if table.name == "sitelinks" else wanted
            yield from table.read(where=own).to_pylist()
