"""One wiki's titles and anchor statistics, as far as the workspace has them."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.corpus.articles.wiki_titles import WikiTitles
from wikiweave.corpus.sites.new_wikis import site_in
from wikiweave.corpus.sites.site import Site
from wikiweave.links.data.paragraphs import Split
from wikiweave.links.mentions.anchor_tables import anchor_tables
from wikiweave.links.mentions.habits import Usage
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.table import Table

QUALIFIER = r"( \([^()]+\)|, [^,]+)$"


@dataclass(frozen=True)
class Wiki:
    titles: WikiTitles
    site: Site
    anchor_concepts: Table | None = None
    usage: Table | None = None

    @classmethod
    def of(cls, ws: Workspace, lang: str, split: Split) -> "Wiki":
        anchors = anchor_tables(ws, lang, split) if lang in ws.languages else ()
        return cls(WikiTitles.of(ws, lang), site_in(ws, lang), *anchors)

    @property
    def lang(self) -> str:
        return self.titles.lang

    def concepts_linked(self, phrases: Collection[str]) -> dict[str, Counter[str]]:
        """Return how many articles link each phrase to each concept."""
        found: dict[str, Counter[str]] = defaultdict(Counter)
        for row in rows_with(self.anchor_concepts, "phrase", phrases):
            found[row["phrase"]][row["concept"]] = row["articles"]
        return dict(found)

    def links_to(self, concepts: Collection[str]) -> Counter[str]:
        found = Counter[str]()
        for row in rows_with(self.anchor_concepts, "concept", concepts):
            found[row["concept"]] += row["articles"]
        return found

    def usage_of(self, phrases: Collection[str]) -> dict[str, Usage]:
        return {row.pop("phrase"): Usage(**row) for row in rows_with(self.usage, "phrase", phrases)}

    def namesakes(self, names: Collection[str]) -> dict[str, list[str]]:
        """Return the concepts whose title is a name with a qualifier, as `Mercury (planet)` is."""
        found, wanted = defaultdict(list), pa.array(list(names), pa.string())
        for table in self._qualified:
            for row in table.filter(pc.field("name").isin(wanted)).to_pylist():
                found[row["name"]].append(row["concept"])
        return dict(found)

    @cached_property
    def _qualified(self) -> list[pa.Table]:
        wanted = (pc.field("lang") == self.lang) & pc.match_substring_regex(
            pc.field("title"), QUALIFIER
        )
        tables = (table.read(["title", "concept"], wanted) for table in self.titles.concepts)
        return [
            t.append_column("name", pc.replace_substring_regex(t["title"], QUALIFIER, ""))
            for t in tables
        ]


def rows_with(table: Table | None, column: str, values: Collection[str]) -> list[dict[str, Any]]:
    wanted = pc.field(column).isin(pa.array(list(values), pa.string()))
    return table.read(where=wanted).to_pylist() if table and values else []
