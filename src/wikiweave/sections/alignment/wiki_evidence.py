"""The stages that describe one wiki: its sections' contents, its titles' profiles, its names."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.engine.parts import Stage, TableJob
from wikiweave.sections.evidence.contents import CONTENT_SCHEMA, section_contents
from wikiweave.sections.evidence.names import ALIAS, NAME_SCHEMA, TITLE, anchor_names, name_rows
from wikiweave.sections.evidence.profiles import PROFILE_SCHEMA, title_profiles
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.table import Table, Tally

NAMES_PER_BATCH = 1 << 17
# The first two million links have the common anchors.
ANCHOR_BATCHES = 16
SECTIONS_PER_BATCH = 1 << 14
WIKI_TABLES = ("section_contents", "title_profiles", "concept_names")

Inputs = Sequence[Table]


def wiki_stages(ws: Workspace, languages: Sequence[str]) -> Iterator[Stage[Inputs]]:
    """Each is described only once those before it have run."""

    def jobs(*names: str) -> list[TableJob[Inputs]]:
        inputs = {lang: [ws.table(name, lang) for name in names] for lang in languages}
        return [
            TableJob(lang, own, own, work=1 + own[0].manifest.rows) for lang, own in inputs.items()
        ]

    read = jobs("sections", "links", "long_articles")
    yield Stage("section_contents", "Reading sections", _contents, CONTENT_SCHEMA, read)
    read = jobs("section_contents", "titles")
    yield Stage("title_profiles", "Describing titles", _profiles, PROFILE_SCHEMA, read)
    yield Stage("concept_names", "Listing names", _names, NAME_SCHEMA, jobs("targets", "links"))


def _contents(inputs: Inputs, tally: Tally) -> Iterator[pa.RecordBatch]:
    sections, links, long_articles = inputs
    too_long = long_articles.read()["article"].combine_chunks()
    # Both tables have their articles in the same order.
    link_batches = links.batches(["article", "section", "target_concept"])
    held = links.read(["article", "section", "target_concept"], pc.scalar(False))
    for batch in _whole_articles(
        sections, ["article", "concept", "section", "level", "key", "text"]
    ):
        leads = np.flatnonzero(np.asarray(batch["level"]) == 0)
        articles = batch["article"].take(leads)
        while not (found := pc.index_in(held["article"], articles)).null_count:
            if (more := next(link_batches, None)) is None:
                break
            held = pa.concat_tables([held, pa.table(more)])
        own, held = held[: len(found) - found.null_count], held[len(found) - found.null_count :]
        rows = leads[np.asarray(found.drop_null())] + np.asarray(own["section"])
        targets = own["target_concept"].combine_chunks()
        is_counted = ~np.asarray(pc.is_in(batch["article"], too_long))
        is_link = is_counted[rows] & np.asarray(targets.is_valid())
        rows = (is_counted.cumsum() - 1)[rows[is_link]]
        yield section_contents(batch.filter(is_counted), rows, targets.filter(is_link))


def _profiles(inputs: Inputs, tally: Tally) -> Iterator[pa.RecordBatch]:
    contents, titles = inputs
    batches = contents.batches(CONTENT_SCHEMA.names, SECTIONS_PER_BATCH)
    yield title_profiles(batches, titles.read(["key"])["key"].combine_chunks())


def _whole_articles(table: Table, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
    """Batches of sections that each start at a lead."""
    held: list[pa.RecordBatch] = []
    for batch in table.batches(columns, SECTIONS_PER_BATCH):
        joined = pa.concat_batches([*held, batch])
        if last_lead := np.flatnonzero(np.asarray(joined["level"]) == 0)[-1]:
            yield joined[:last_lead]
        held = [joined[last_lead:]]
    yield from held


def _names(inputs: Inputs, tally: Tally) -> Iterator[pa.RecordBatch]:
    targets, links = inputs
    for is_redirect, weight in (False, TITLE), (True, ALIAS):
        for batch in targets.batches(["concept", "title", "is_redirect"], NAMES_PER_BATCH):
            rows = batch.filter(pc.equal(batch["is_redirect"], is_redirect))
            yield name_rows(rows["concept"], rows["title"], weight)
    if read := list(
        islice(links.batches(["target_concept", "anchor"], NAMES_PER_BATCH), ANCHOR_BATCHES)
    ):
        yield anchor_names(pa.Table.from_batches(read))
