"""From one wiki's article titles to concepts, and back."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.corpus.concepts.source_tables import covering
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.table import Table


@dataclass(frozen=True)
class WikiTitles:
    lang: str
    concepts: Sequence[Table] = ()
    """The wiki's `concepts` table or, without a dump, any concept tables that list the wiki."""
    targets: Sequence[Table] = ()
    catalogue: Sequence[Table] = ()

    @classmethod
    def of(cls, ws: Workspace, lang: str) -> "WikiTitles":
        if lang not in ws.languages:
            return cls(lang, covering(ws.tables("sitelinks"), lang))
        return cls(lang, *([ws.table(name, lang)] for name in ("concepts", "targets", "catalogue")))

    @property
    def are_known(self) -> bool:
        return bool(self.concepts)

    def concepts_of(self, titles: Collection[str]) -> dict[str, str]:
        """Return the concept of each normalised title, in the dump or not.

        Redirects are followed.
        """
        rows = self._rows(self.targets or self.concepts, "title", titles)
        return {row["title"]: row["concept"] for row in rows if row["concept"]}

    def titles_of(self, concepts: Collection[str]) -> dict[str, str]:
        """Return the article title of each concept. Disambiguation pages are left out."""
        titles = {
            row["title"]: row["concept"] for row in self._rows(self.concepts, "concept", concepts)
        }
        listed = {row["title"]: row for row in self._rows(self.catalogue, "title", titles)}
        found: dict[str, str] = {}
        for title, concept in sorted(titles.items()):
            page = listed.get(title, {"leads_to": title, "disambiguation": False})
            if not page["disambiguation"] and (page["leads_to"] == title or concept not in found):
                found[concept] = title
        return found

    def _rows(
        self, tables: Sequence[Table], column: str, values: Collection[str]
    ) -> Iterator[dict[str, Any]]:
        wanted = pc.field(column).isin(pa.array(list(values), pa.string()))
        for table in tables if values else ():
            condition = (
                wanted & (pc.field("lang") == self.lang) if table.name == "sitelinks" else wanted
            )
            yield from table.read(where=condition).to_pylist()
