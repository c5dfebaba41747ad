"""Applying labels to a worklist that was made without them."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.languages import title_key
from wikiweave.sections.titles.answers import MIN_CONFIDENT
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.sections.worklist.entries import ArticleNeeds, SourceSection


def with_labels(found: Sequence[ArticleNeeds], lang: str, index: TitleIndex) -> list[ArticleNeeds]:
    """A labelled section takes its label's title, and is not missing if the article has that."""
    counterparts = {
        (partner, key): set(map(title_key, labels.accepted + labels.reversed))
        for partner in index.partners(lang)
        for key, labels in [*index.labels((partner, lang)).items()]
    }
    headed = _headings_among(set[str]().union(*counterparts.values()), lang, index)

    def corrected(section: SourceSection, article: str) -> SourceSection | None:
        keys = counterparts.get((section.lang, title_key(section.heading)))
        if keys is None or section.empty:
            return section
        if any((article, key) in headed for key in keys):
            return None
        best = index.candidates((section.lang, lang), section.heading, 1)
        if best and best[0].origin == "model":
            return section
        is_trusted = best and best[0].probability >= MIN_CONFIDENT
        return replace(section, title=best[0].title if is_trusted else None)

    return [
        replace(needs, sections=sections)
        for needs in found
        if (sections := [*filter(None, (corrected(own, needs.article) for own in needs.sections))])
    ]


def _headings_among(keys: Collection[str], lang: str, index: TitleIndex) -> set[tuple[str, str]]:
    """Each article and key."""
    if not keys:
        return set()
    wanted = pc.field("key").isin(pa.array(keys, pa.string()))
    rows = index.ws.table("outlines", lang).read(["article", "key"], wanted)
    return set(zip(*rows.to_pydict().values(), strict=True))
