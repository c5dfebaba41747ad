"""One wiki's titles and anchor statistics, as far as the workspace has them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.corpus.articles.wiki_titles import WikiTitles
from wikiweave.corpus.sites.new_wikis import site_in
from wikiweave.corpus.sites.site import Site
from wikiweave.links.data.paragraphs import Split
from wikiweave.links.suggestions.anchor_tables import anchor_tables
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.table import Table


class PhraseCounts(NamedTuple):
    share: float
    seen: int
    linked: int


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

    def concepts_linked(self, phrases: Collection[str]) -> dict[str, dict[str, int]]:
        found: dict[str, dict[str, int]] = defaultdict(dict)
        for row in _rows(self.anchor_concepts, phrases):
            found[row["phrase"]][row["concept"]] = row["articles"]
        return dict(found)

    def usage_of(self, phrases: Collection[str]) -> dict[str, PhraseCounts]:
        return {row.pop("phrase"): PhraseCounts(**row) for row in _rows(self.usage, phrases)}


def _rows(table: Table | None, phrases: Collection[str]) -> list[dict[str, Any]]:
    wanted = pc.field("phrase").isin(pa.array(list(phrases), pa.string()))
    return table.read(where=wanted).to_pylist() if table else []
