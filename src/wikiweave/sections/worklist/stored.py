"""A worklist's rows, kept in the user's cache. Making them only reads the workspace."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

import orjson
import pyarrow as pa
from filelock import FileLock
from pydantic import TypeAdapter

from wikiweave.corpus.articles.version import ArticleVersion
from wikiweave.engine.local import Engine
from wikiweave.engine.parts import Part
from wikiweave.engine.sql import Query
from wikiweave.progress import progress
from wikiweave.sections.advice.advisor import Advisor
from wikiweave.sections.labels.snapshot import ACCEPTED, REJECTED
from wikiweave.sections.matching.encoding import too_long
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.sections.worklist.corrections import with_labels
from wikiweave.sections.worklist.entries import ArticleNeeds, SourceVersion
from wikiweave.sections.worklist.needs import wanted_sections
from wikiweave.storage import cache_folder, fingerprint
from wikiweave.workspace.builds import Build
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.recipe import TableRecipe
from wikiweave.workspace.table import Table, Tally, file_checksums, set_aside_damage

ARTICLES_PER_PART = 40
WORKER_BYTES = 10**9
SCHEMA = pa.schema({"entry": pa.binary()})
_NEEDS = TypeAdapter(ArticleNeeds)


@dataclass(frozen=True)
class _Wiki:
    root: Path
    build: Build = field(hash=False)
    lang: str


class StoredWorklist:
    """Of one wiki's articles, or of those `among` some. Making it can be interrupted.

    It is made without labels, so that it outlasts them. They are applied as it is read.
    """

    def __init__(self, index: TitleIndex, lang: str, among: Collection[str] | None = None) -> None:
        self._index, self.lang, self._among = index, lang, among
        params = {"lang": lang, "among": among and fingerprint(sorted(among))}
        inputs = [table for table in index.ws.tables() if table.name not in (ACCEPTED, REJECTED)]
        self._recipe = TableRecipe.of("worklist", inputs, params)
        self._corrected = lru_cache(1)(lambda _: with_labels(self._guessed, lang, index))
        self._table = Table(cache_folder() / "worklists-1" / lang / self._recipe.fingerprint)

    @property
    def is_made(self) -> bool:
        return Table(self._table.folder).is_complete()

    @property
    def share_made(self) -> float:
        """From 0 to 1, whichever process is making it."""
        parts = len(list(self._table.folder.glob("part-*.parquet")))
        return min(parts * ARTICLES_PER_PART / max(len(self._articles), 1), 1)

    def make(self, engine: Engine) -> None:
        ws, table = self._index.ws, self._table
        table.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(table.folder / "lock"):
            set_aside_damage([table], file_checksums)
            if self.is_made:
                return
            wiki, titles = _Wiki(ws.root.absolute(), ws.build, self.lang), self._articles
            starts = range(0, max(len(titles), 1), ARTICLES_PER_PART)
            runs = (titles[start : start + ARTICLES_PER_PART] for start in starts)
            parts = [Part(table, n, (wiki, run), len(run)) for n, run in enumerate(runs)]
            Advisor(ws).encoder.prepare()
            try:
                with progress(f"Comparing {len(titles):,} articles", len(titles)) as advance:
                    engine.write_parts(_batches, SCHEMA, parts, advance, memory=WORKER_BYTES)
            finally:
                _advisor.cache_clear()
            asked = len(self._among or ()) or ws.table("articles", self.lang).manifest.rows
            table.finish(self._recipe, {"dropped": {"no other version": asked - len(titles)}})

    @property
    def needs(self) -> list[ArticleNeeds]:
        return self._corrected(self._index.current_labels.version(self.lang))

    @cached_property
    def _guessed(self) -> list[ArticleNeeds]:
        return list(map(_NEEDS.validate_json, self._table.read()["entry"].to_pylist()))

    def without_a_row(self, among: Collection[str] | None) -> dict[str, int]:
        """How many of these articles, or of all, have no row, by reason."""
        if among is None:
            return self._table.manifest.dropped
        compared, listed = set(self._articles), {needs.article for needs in self.needs}
        reasons = (
            "nothing missing" if title in compared else "no other version"
            for title in among
            if title not in listed
        )
        return dict(Counter(reasons))

    @cached_property
    def _articles(self) -> list[str]:
        ws, partners = self._index.ws, self._index.partners(self.lang)
        views = {
            "articles": [ws.table("articles", self.lang)],
            "partners": [ws.table("articles", lang) for lang in partners],
        }
        found = Engine(1).collect(Query("sections/worklist/sql/translated_articles.sql", views))
        return [t for t in found["title"].to_pylist() if self._among is None or t in self._among]


@lru_cache(1)
def _advisor(wiki: _Wiki) -> Advisor:
    return Advisor(Workspace(wiki.root, wiki.build), with_labels=False)


def _batches(shard: tuple[_Wiki, list[str]], tally: Tally) -> Iterator[pa.RecordBatch]:
    wiki, titles = shard
    advisor, rows = _advisor(wiki), []
    own = list(advisor.stored.find(wiki.lang, titles).values())
    others = {
        lang: advisor.stored.find(lang, [v.others[lang] for v in own if lang in v.others])
        for lang in advisor.titles.partners(wiki.lang)
    }
    advisor.rank_unseen(
        [*own, *(v for found in others.values() for v in found.values())], wiki.lang
    )
    for version in own:
        versions = [others[lang][t] for lang, t in version.others.items() if lang in others]
        if entry := _entry(advisor, version, versions, tally):
            rows.append(orjson.dumps(asdict(entry)))
    yield pa.record_batch([rows], schema=SCHEMA)


def _entry(
    advisor: Advisor, own: ArticleVersion, others: Sequence[ArticleVersion], tally: Tally
) -> ArticleNeeds | None:
    if too_long(own) or all(map(too_long, others)):
        tally["dropped"]["too many headings"] += 1
        return None
    encoded = [advisor.encoder.encode(v) for v in others if v.sections[1:] and not too_long(v)]
    if encoded:
        versions = {
            other.outline.lang: SourceVersion(
                title=other.outline.version.title, words=int(other.content.word_counts.sum())
            )
            for other in encoded
        }
        gaps = advisor.gaps(advisor.encoder.encode(own), encoded, subsections=False)
        if sections := wanted_sections(gaps):
            return ArticleNeeds(own.title, sections, versions)
    tally["dropped"]["nothing missing"] += 1
    return None
