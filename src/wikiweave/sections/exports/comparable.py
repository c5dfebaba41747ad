"""The matched sections of all articles, as a comparable corpus."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pyarrow as pa
import pyarrow.parquet as pq

from wikiweave.corpus.articles.outline import Outline
from wikiweave.engine.local import Engine
from wikiweave.engine.parts import Part
from wikiweave.engine.sql import Query
from wikiweave.errors import InputError
from wikiweave.progress import progress
from wikiweave.sections.advice.advisor import Advisor
from wikiweave.sections.alignment.guesses import warn_of_stale_pairs
from wikiweave.sections.matching.encoding import EncodedArticle, too_long
from wikiweave.sections.matching.overrides import MIN_PRESENT
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.storage import fingerprint, replacing, writer_lock
from wikiweave.workspace.builds import Build
from wikiweave.workspace.folder import Workspace, open_workspace
from wikiweave.workspace.pairs import Pair, chosen_pairs, languages_of, unordered
from wikiweave.workspace.recipe import TableRecipe
from wikiweave.workspace.table import Table, Tally

SUBJECTS_PER_PART = 100
WORKER_BYTES = 10**9
LICENCE = "CC BY-SA 4.0"
_SIDE = ("lang", "article", "heading", "text", "url")
SCHEMA = pa.schema(
    {
        "concept": pa.string(),
        "probability": pa.float64(),
        **{f"{side}_{name}": pa.string() for side in ("source", "target") for name in _SIDE},
        "licence": pa.string(),
    }
)


@dataclass(frozen=True, kw_only=True)
class SectionCorpus:
    file: Path
    rows: dict[str, int]
    """By pair of languages, as in `en-es`."""
    dropped: dict[str, int]
    """By reason."""


@dataclass(frozen=True)
class _Export:
    root: Path
    build: Build = field(hash=False)
    pairs: frozenset[Pair]
    min_probability: float


def export_section_corpus(
    workspace: str | Path,
    out: str | Path,
    *,
    pairs: str | Sequence[str] | None = None,
    min_probability: float = MIN_PRESENT,
    jobs: int | None = None,
    memory: str | int | None = None,
) -> SectionCorpus:
    """Write a Parquet row for each two sections that match, with their texts and attribution.

    An interrupted call keeps its work in a folder beside `out`, and the same call resumes it.
    """
    ws, out, engine = open_workspace(workspace), Path(out), Engine(jobs, memory)
    if out.suffix.lower() != ".parquet" or out.is_dir():
        raise InputError(f"{out}: the corpus is one Parquet file. Name it as in sections.parquet.")
    if not MIN_PRESENT <= min_probability <= 1:
        raise InputError(
            f"min_probability is {min_probability}, but must be from {MIN_PRESENT} to 1."
        )
    index = TitleIndex(ws)
    named = chosen_pairs(ws, pairs) if pairs else index.aligned_pairs()
    chosen = unordered(index.pair(*pair) for pair in named)
    warn_of_stale_pairs(ws, chosen)
    export = _Export(ws.root, ws.build, frozenset(chosen), min_probability)
    params = {"pairs": chosen, "least": min_probability}
    labels = [sorted(map(repr, index.labels(pair).values())) for pair in chosen]
    recipe = TableRecipe.of("section_corpus", ws.tables(), params | {"labels": fingerprint(labels)})
    scratch = out.with_name(f".{out.name}.wikiweave-parts")
    with writer_lock(scratch, "export"):
        table = Table(scratch / recipe.fingerprint)
        _match_all(ws, engine, export, table)
        table.finish(recipe)
        with (
            replacing(out) as file,
            pq.ParquetWriter(file, SCHEMA, compression="zstd", write_page_checksum=True) as writer,
        ):
            for batch in table.batches(SCHEMA.names):
                writer.write_batch(batch)
        rows, dropped = table.manifest.counts.get("pairs", {}), table.manifest.dropped
    shutil.rmtree(scratch)
    return SectionCorpus(file=out, rows=rows, dropped=dropped)


def _match_all(ws: Workspace, engine: Engine, export: _Export, table: Table) -> None:
    articles = [ws.table("articles", lang) for lang in languages_of(export.pairs)]
    shared = engine.collect(Query("sections/exports/shared_subjects.sql", {"articles": articles}))
    subjects = shared["concept"].to_pylist()
    runs = (subjects[n : n + SUBJECTS_PER_PART] for n in range(0, len(subjects), SUBJECTS_PER_PART))
    parts = [Part(table, index, (export, run), len(run)) for index, run in enumerate(runs)]
    _advisor(export).encoder.prepare()
    try:
        with progress("Matching sections", len(subjects)) as advance:
            engine.write_parts(_batches, SCHEMA, parts, advance, memory=WORKER_BYTES)
    finally:
        _advisor.cache_clear()


@lru_cache(1)
def _advisor(export: _Export) -> Advisor:
    return Advisor(Workspace(export.root, export.build))


def _batches(shard: tuple[_Export, list[str]], tally: Tally) -> Iterator[pa.RecordBatch]:
    export, subjects = shard
    rows = [row for subject in subjects for row in _rows(export, subject, tally)]
    yield pa.RecordBatch.from_pylist(rows, SCHEMA)


def _rows(export: _Export, subject: str, tally: Tally) -> Iterator[dict[str, Any]]:
    advisor = _advisor(export)
    titles = advisor.stored.titles_about(subject)
    pairs = [pair for pair in combinations(sorted(titles), 2) if pair in export.pairs]
    encoded: dict[str, EncodedArticle] = {}
    for lang in languages_of(pairs):
        version = advisor.stored.find(lang, [titles[lang]])[titles[lang]]
        if too_long(version):
            tally["dropped"]["article with too many headings"] += 1
        else:
            encoded[lang] = advisor.encoder.encode(version)
    for a, b in (pair for pair in pairs if encoded.keys() >= set(pair)):
        for match in advisor.match(encoded[a], encoded[b]).matches:
            source = _side(encoded[a].outline, match.source_part)
            target = _side(encoded[b].outline, match.target_part)
            probability = round(match.probability, 4)
            is_doubtful = probability < export.min_probability
            if reason := _drop_reason(source, target, is_doubtful, advisor.titles):
                tally["dropped"][reason] += 1
                continue
            tally["pairs"][f"{a}-{b}"] += 1
            values = subject, probability, *source.values(), *target.values()
            yield dict(zip(SCHEMA.names, (*values, LICENCE), strict=True))


def _side(outline: Outline, place: int) -> dict[str, str]:
    lang, title = outline.lang, outline.version.title
    url = f"https://{lang}.wikipedia.org/wiki/{quote(title.replace(' ', '_'))}"
    return dict(
        zip(_SIDE, (lang, title, outline.heading(place), outline.text(place), url), strict=True)
    )


def _drop_reason(
    source: dict[str, str], target: dict[str, str], is_doubtful: bool, index: TitleIndex
) -> str | None:
    if any(index.role(side["lang"], side["heading"]) for side in (source, target)):
        return "appendix"
    if not (source["text"] and target["text"]):
        return "no text on one side"
    return "below the least probability" if is_doubtful else None
