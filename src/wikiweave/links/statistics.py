"""The training data of each language, as in Table 4 of the hyperlink paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow.compute as pc

from wikiweave.engine.local import Engine
from wikiweave.engine.sql import Query
from wikiweave.errors import require_at_least
from wikiweave.links.config import PAPER_CONCEPTS
from wikiweave.links.data.paragraphs import Split
from wikiweave.links.data.vocabulary import choose_vocabulary
from wikiweave.progress import progress
from wikiweave.workspace.folder import open_workspace

COVERING_LINKS = 10


@dataclass(frozen=True, kw_only=True)
class LanguageLinks:
    articles: int
    text_bytes: int
    links: int
    """Links to a concept of the vocabulary."""
    concepts: int
    """The vocabulary's concepts that are linked at least once."""
    covered_concepts: int
    """Those linked at least ten times, which is the paper's measure."""
    coverage: float


@dataclass(frozen=True, kw_only=True)
class LinkStatistics:
    concepts: int
    languages: dict[str, LanguageLinks]


def link_statistics(
    workspace: str | Path,
    *,
    concepts: int = PAPER_CONCEPTS,
    languages: str | Sequence[str] | None = None,
) -> LinkStatistics:
    """Return counts over the training articles, for a vocabulary of at most `concepts`."""
    require_at_least(2, concepts=concepts)
    ws, split, engine = open_workspace(workspace), Split.training(validation=False), Engine()
    chosen = ws.chosen_languages(languages)
    vocabulary = choose_vocabulary(ws, split, concepts)["concept"]
    found = {}
    with progress("Counting links", len(chosen)) as advance:
        for lang in chosen:
            views = {name: ws.table(name, lang) for name in ("articles", "sections", "links")}
            size = engine.collect(Query("links/sql/text_size.sql", views, split.params))
            linked = engine.collect(Query("links/sql/link_counts.sql", views, split.params))
            counts = linked.filter(pc.field("concept").isin(vocabulary))["links"].to_numpy()
            covered = int((counts >= COVERING_LINKS).sum())
            found[lang] = LanguageLinks(
                **size.to_pylist()[0],
                links=int(counts.sum()),
                concepts=len(counts),
                covered_concepts=covered,
                coverage=covered / len(vocabulary),
            )
            advance(1)
    return LinkStatistics(concepts=len(vocabulary), languages=found)
