"""A partner's articles from its multistream dump: the index, and then only some streams."""

import math
import zlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from rich.filesize import decimal

from wikiweave.corpus.bundles import line_blocks
from wikiweave.corpus.concepts.rows import dump_rows
from wikiweave.corpus.concepts.sources import sql_source
from wikiweave.corpus.downloads.mirror import MultistreamRun, RemoteFile
from wikiweave.corpus.downloads.partners.route import MAX_REDIRECTS, SAMPLE_ARTICLES
from wikiweave.corpus.downloads.partners.store import Pages, PageStore, PartnerPage, stored_pages
from wikiweave.corpus.downloads.partners.stream_index import Place, Stream, StreamIndex
from wikiweave.corpus.downloads.partners.streams import expected_bytes, read_range, read_stream
from wikiweave.corpus.downloads.partners.subjects import Subject
from wikiweave.corpus.downloads.transfer import download_files
from wikiweave.corpus.files import one_file
from wikiweave.errors import InputError
from wikiweave.http_client import PoliteClient
from wikiweave.languages import database_name
from wikiweave.progress import log, progress
from wikiweave.storage import UNFINISHED, fingerprint
from wikiweave.workspace.table import new_tally

INDEX_BYTES_PER_PAGE, PAGES_PER_STREAM = 10, 100
SUBJECT_WEIGHT = 2
"""A small wiki's subjects are a large one's old articles, whose streams are the larger ones."""
# The partner's concepts and a well-linked sample are extras. They may add half to the download,
# but must not be what makes a small share of the dump a large one.
EXTRAS_SHARE = 0.5
SMALL_SHARE, LARGE_SHARE = 0.08, 0.2
NEGLIGIBLE_BYTES = 100_000


class DumpRoute:
    source: Literal["dump", "api"] = "dump"

    def __init__(self, client: PoliteClient, lang: str, run: MultistreamRun, folder: Path) -> None:
        """Raise `NetworkError` if the server does not answer ranges."""
        self._client, self._run, self._folder = client, run, folder
        self.lang, self.date, self.url = lang, run.date, run.dumps[0].url
        self.version: str | None = fingerprint([run.date, *(d.checksum for d in run.dumps)])
        self.store_path = folder / f"{database_name(lang)}-{run.date}-{self.version}.sqlite"
        self._dump_bytes = sum(dump.size for dump in run.dumps)
        self._needed_bytes = sum(index.size for index in run.indexes)
        self.page_bytes = self._dump_bytes / max(self._needed_bytes / INDEX_BYTES_PER_PAGE, 1)
        self._reads_concepts = False
        if not self.store_path.exists():
            read_range(client, self.url, 1, 1)

    def estimate(self, subjects: int, needs_lookup: bool) -> int:
        table = (self._run.page_props or self._run.langlinks) if needs_lookup else None
        files = [*self._run.indexes, *([table] if table else [])]
        unread = max(subjects - stored_pages(self.store_path), 0)
        # Subjects share streams more and more, so the download only approaches the whole dump.
        unshared = SUBJECT_WEIGHT * unread * PAGES_PER_STREAM * self.page_bytes
        share = 1 - math.exp(-unshared / max(self._dump_bytes, 1))
        missing = sum(file.size for file in files if not (self._folder / file.name).exists())
        return missing + int(share * self._dump_bytes)

    def look_up(self, subjects: Sequence[Subject]) -> dict[Subject, str]:
        run, by_concept = self._run, {s.concept: s for s in subjects if s.concept}
        if by_concept and (table := run.page_props):
            self._reads_concepts = True
            found = {page: by_concept[c] for page, c, _ in self._rows(table) if c in by_concept}
        elif table := run.langlinks:
            by_title = {(subject.lang, subject.title): subject for subject in subjects}
            found = {row[1]: by_title[row[2:]] for row in self._rows(table) if row[2:] in by_title}
        else:
            raise InputError(
                f"Nothing tells which articles of {self.lang} are on the subjects of "
                f"{subjects[0].lang}. Add the langlinks table of {subjects[0].lang}, or a concept "
                "table with both wikis, or give --api-url."
            )
        self._needed_bytes += table.size
        return {found[place.page_id]: place.title for place in self._index.find("page_id", found)}

    def read(self, titles: Collection[str], store: PageStore) -> Pages:
        pages: Pages = {}
        for _ in range(1 + MAX_REDIRECTS):
            places = self._index.find("title", titles)
            self._needed_bytes += sum(map(expected_bytes, _by_stream(places)))
            stored = self._fetch(places, store)
            pages |= {title: stored[title] for title in titles if title in stored}
            titles = {page.redirect for page in pages.values() if page.redirect} - {*pages, *titles}
        return pages

    def sample(self, linked: Sequence[str], taken: Pages, store: PageStore) -> Pages:
        spare, stored, props = self._spare_bytes(), store.pages(), self._run.page_props
        if props and not self._reads_concepts and props.size <= spare:
            self._reads_concepts, spare = True, spare - props.size
        best = list(islice((title for title in linked if title not in taken), SAMPLE_ARTICLES))
        places = {place.title: place for place in self._index.find("title", best)}
        bought: dict[Stream, list[Place]] = {}
        for place in (places[title] for title in best if title in places and title not in stored):
            cost = 0 if place.stream in bought else place.stream.size
            if cost <= spare:
                bought.setdefault(place.stream, []).append(place)
                spare -= cost
        stored = self._fetch([place for group in bought.values() for place in group], store)
        # The other articles of the streams are free, and a hash draws evenly among them.
        neighbours = sorted(stored, key=lambda title: zlib.crc32(title.encode()))
        ranked = (stored[t] for t in dict.fromkeys([*linked, *neighbours]) if t in stored)
        articles = (page for page in ranked if not (page.redirect or page.title in taken))
        return {page.title: page for page in islice(articles, SAMPLE_ARTICLES)}

    def describe(self, linked: Sequence[str], taken: Pages, store: PageStore) -> Pages:
        stored = store.pages()
        pages = {title: stored[title] for title in linked if title in stored}
        if not (self._reads_concepts and self._run.page_props):
            return pages
        titles = {*linked, *taken, *(page.redirect for page in pages.values() if page.redirect)}
        by_id = {place.page_id: place.title for place in self._index.find("title", titles)}
        for page_id, concept, _ in self._rows(self._run.page_props):
            if concept and (title := by_id.get(page_id)):
                pages[title] = replace(stored.get(title, PartnerPage(title)), concept=concept)
        return pages

    def _spare_bytes(self) -> float:
        spare = EXTRAS_SHARE * self._needed_bytes
        if self._needed_bytes < LARGE_SHARE * self._dump_bytes:
            spare = min(spare, SMALL_SHARE * self._dump_bytes - self._needed_bytes)
        return max(spare, NEGLIGIBLE_BYTES)

    @cached_property
    def _index(self) -> StreamIndex:
        download_files(self._client, self._run.indexes, self._folder)
        paths = [self._folder / index.name for index in self._run.indexes]
        parts = list(zip(self._run.dumps, paths, strict=True))
        return StreamIndex(parts, self._folder / f"{UNFINISHED}index")

    def _rows(self, table: RemoteFile) -> Iterator[tuple[Any, ...]]:
        download_files(self._client, [table], self._folder)
        file = one_file(self._folder / table.name)
        source = sql_source(file, file.head(), self.lang)
        log.info("Reading %s.", table.name)
        with file.open() as stream:
            yield from dump_rows(source, line_blocks(file, stream), new_tally())

    def _fetch(self, places: Sequence[Place], store: PageStore) -> Pages:
        """Download those of the pages that the store lacks, and return all that it has."""
        stored = store.pages()
        groups = _by_stream(place for place in places if place.title not in stored)
        size = sum(map(expected_bytes, groups))
        if groups:
            log.info("About %s to download, in %d streams.", decimal(size), len(groups))
        with progress(f"Downloading articles of {self.lang}", size) as advance:
            for group, pages in self._client.each(partial(read_stream, self._client), groups):
                store.add(pages)
                stored |= {page.title: page for page, _ in pages}
                advance(expected_bytes(group))
        return stored


def _by_stream(places: Iterable[Place]) -> list[list[Place]]:
    groups: dict[Stream, list[Place]] = {}
    for place in places:
        groups.setdefault(place.stream, []).append(place)
    return list(groups.values())
