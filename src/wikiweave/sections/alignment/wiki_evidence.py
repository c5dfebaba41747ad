"""The stages that describe one wiki: its sections' contents, its titles' profiles, its names."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

import numpy as np
import pyarrow as pa

from wikiweave.engine.parts import ROWS_PER_BATCH, Stage, TableJob
from wikiweave.sections.evidence.contents import CONTENT_SCHEMA, SectionText, article_contents
from wikiweave.sections.evidence.names import ALIAS, NAME_SCHEMA, TITLE, anchor_names, name_rows
from wikiweave.sections.evidence.profiles import PROFILE_SCHEMA, title_profiles
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.table import Table, Tally

LINKS_READ_FOR_ANCHORS = 2_000_000
SECTIONS_PER_BATCH = 1 << 16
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
    too_long = set(long_articles.read()["article"].to_pylist())
    # Both tables have their articles in the same order.
    linked = groupby(_rows(links, "article", "section", "target_concept"), itemgetter(0))
    next_linked = next(linked, None)
    rows: list[tuple[object, ...]] = []
    for (article, concept), own in groupby(
        _rows(sections, "article", "concept", *SectionText._fields), itemgetter(0, 1)
    ):
        targets: dict[int, list[str]] = {}
        if next_linked and next_linked[0] == article:
            for _, section, target in filter(itemgetter(2), next_linked[1]):
                targets.setdefault(section, []).append(target)
            next_linked = next(linked, None)
        texts = [SectionText(*row[2:]) for row in own]
        if len(texts) > 1 and article not in too_long:
            rows += article_contents(concept, texts, targets)
        if len(rows) >= ROWS_PER_BATCH:
            yield pa.record_batch(list(zip(*rows, strict=True)), schema=CONTENT_SCHEMA)
            rows = []
    if rows:
        yield pa.record_batch(list(zip(*rows, strict=True)), schema=CONTENT_SCHEMA)


def _profiles(inputs: Inputs, tally: Tally) -> Iterator[pa.RecordBatch]:
    contents, titles = inputs
    yield title_profiles(_whole_articles(contents), titles.read(["key"])["key"].combine_chunks())


def _whole_articles(contents: Table) -> Iterator[pa.RecordBatch]:
    """Batches that each start at a lead."""
    held = []
    for batch in contents.batches(CONTENT_SCHEMA.names, SECTIONS_PER_BATCH):
        joined = pa.concat_batches([*held, batch])
        last_lead = np.flatnonzero(np.asarray(joined["level"]) == 0)[-1]
        yield joined[:last_lead]
        held = [joined[last_lead:]]
    yield from held


def _names(inputs: Inputs, tally: Tally) -> Iterator[pa.RecordBatch]:
    targets, links = inputs
    for is_redirect, weight in (False, TITLE), (True, ALIAS):
        rows = _rows(targets, "concept", "title", "is_redirect")
        names = ((row[0], row[1], weight) for row in rows if row[0] and row[2] == is_redirect)
        while batch := list(islice(names, ROWS_PER_BATCH)):
            yield name_rows(batch)
    resolved = filter(itemgetter(0), _rows(links, "target_concept", "anchor"))
    yield name_rows(anchor_names(islice(resolved, LINKS_READ_FOR_ANCHORS)))


def _rows(table: Table, *columns: str) -> Iterator[tuple[Any, ...]]:
    for batch in table.batches(columns):
        yield from zip(*(batch[column].to_pylist() for column in columns), strict=True)
