"""Vectors for any concept, from its titles and its article's lead. They need no row in the head."""

import re
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from cachetools import LRUCache

from wikiweave.corpus.articles.wiki_titles import WikiTitles
from wikiweave.links.data.paragraphs import Anchor, Paragraph
from wikiweave.links.data.windows import tokenise
from wikiweave.links.mentions.anchor_tables import lead_table
from wikiweave.links.mentions.wiki import QUALIFIER, rows_with
from wikiweave.workspace.folder import Workspace

if TYPE_CHECKING:
    from torch import Tensor

    from wikiweave.links.model.link_model import LinkModel

OTHER_WIKIS = 3
CONCEPTS_IN_MEMORY = 50_000


class Descriptions:
    """Other wikis help: the island is `Java` in English, but `Java (Insel)` in German."""

    def __init__(self, ws: Workspace, lang: str, model: "LinkModel") -> None:
        def size(other: str) -> tuple[bool, int]:
            return other == "en", ws.table("concepts", other).manifest.rows

        others = sorted((code for code in ws.languages if code != lang), key=size, reverse=True)
        self._titles = [WikiTitles.of(ws, other) for other in others[:OTHER_WIKIS]]
        self._leads = [lead_table(ws, code) for code in (lang, *others[:1]) if code in ws.languages]
        self._model, self._vectors = model, LRUCache[str, "Tensor"](CONCEPTS_IN_MEMORY)

    def of(self, titles: Mapping[str, str]) -> dict[str, "Tensor"]:
        """Return two unit vectors for each concept: of its name, and of its whole description."""
        found = {concept: self._vectors[concept] for concept in titles if concept in self._vectors}
        if new := {concept: title for concept, title in titles.items() if concept not in found}:
            paragraphs, model = self._paragraphs(new), self._model
            tokenised = tokenise(paragraphs, model.tokenizer, model.config.max_length)
            vectors = model.unit_vectors([w for _, windows in tokenised for w in windows])
            found |= zip(new, (pair.clone() for pair in vectors.split(2)), strict=True)
            self._vectors.update({concept: found[concept] for concept in new})
        return found

    def _paragraphs(self, titles: Mapping[str, str]) -> list[Paragraph]:
        others, leads = [wiki.titles_of(titles) for wiki in self._titles], self._leads_of(titles)
        paragraphs = []
        for concept, title in titles.items():
            names = dict.fromkeys([title, *(wiki.get(concept, title) for wiki in others)])
            text = f"{', '.join(names)}. {leads.get(concept, '')}"
            name = Anchor(0, len(re.sub(QUALIFIER, "", title)), 0)
            paragraphs.append(Paragraph(text, [name, Anchor(0, len(text), 0)]))
        return paragraphs

    def _leads_of(self, concepts: Collection[str]) -> dict[str, str]:
        rows = (row for table in self._leads[::-1] for row in rows_with(table, "concept", concepts))
        return {row["concept"]: row["lead"] for row in rows}
