"""What the routes answer from, kept in step with the workspace."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from wikiweave.corpus.articles.live import LiveArticles
from wikiweave.errors import InputError, NotFoundError
from wikiweave.links.suggestions.suggest import LinkSuggester, LinkSuggestions
from wikiweave.progress import log
from wikiweave.sections.advice.advisor import Advisor
from wikiweave.sections.labelling.queue import LabelQueue
from wikiweave.sections.labelling.store import LabelStore
from wikiweave.sections.results import Lookup, aligned_pairs, alignment_table, synonym_table
from wikiweave.web.limits import SLOW_REQUESTS_AT_ONCE
from wikiweave.workspace.folder import open_workspace
from wikiweave.workspace.pairs import Pair, languages_of, pair_of

_SLOW_PLACES = threading.BoundedSemaphore(SLOW_REQUESTS_AT_ONCE)


@contextmanager
def slow_work() -> Iterator[None]:
    """Work that runs a model or waits for a wiki may not take every thread from the lookups."""
    if not _SLOW_PLACES.acquire(blocking=False):
        raise HTTPException(503, "The server is busy. Try again shortly.", {"Retry-After": "5"})
    try:
        yield
    finally:
        _SLOW_PLACES.release()


class Build:
    """One request sees one build throughout."""

    def __init__(
        self, root: Path, labels: LabelStore, live: LiveArticles | None, link_run: Path | None
    ) -> None:
        self.ws, self.labels, self.link_run = open_workspace(root), labels, link_run
        self.languages = languages_of(aligned_pairs(self.ws))
        self.advisor = Advisor(self.ws, live)
        self.titles = self.advisor.titles
        self.queue = LabelQueue(self.titles, labels)
        self._suggesting = threading.Lock()

    def pair(self, source: str, target: str | None) -> Pair:
        """An aligned pair, however it was spelled. Without a target, the source's synonyms."""
        if target is None:
            lang = synonym_table(self.ws, source).shard
            return lang, lang
        return pair_of(alignment_table(self.ws, source, target).shard)

    def default_language(self, preferred: Sequence[str] = (), but: str | None = None) -> str:
        """For a form that has not been filled in."""
        wishes = (*preferred, "en", *self.languages)
        return next(lang for lang in wishes if lang in self.languages and lang != but)

    def lookup(self, pair: Pair, titles: Sequence[str], top: int) -> list[Lookup]:
        with nullcontext() if self.titles.are_known(pair[0], titles) else slow_work():
            return self.titles.lookup(pair, titles, top)

    def suggest_links(self, text: str, lang: str, title: str | None) -> LinkSuggestions:
        with slow_work(), self._suggesting:
            return self.suggester.suggest(text, lang, title=title)

    @cached_property
    def suggester(self) -> LinkSuggester:
        if self.link_run is None:
            raise NotFoundError("This server has no link model. Start it with --links RUN.")
        return LinkSuggester(self.link_run, self.ws.root)


class Service:
    def __init__(self, root: Path, live: LiveArticles | None, link_run: Path | None) -> None:
        self._root, self._parts = root, (LabelStore(root), live, link_run)
        self._stamp = self._published()
        self._build = Build(root, *self._parts)
        if link_run:
            _ = self._build.suggester

    def current(self) -> Build:
        """The newest build that can be read."""
        if (stamp := self._published()) != self._stamp:
            self._stamp = stamp
            try:
                self._build = Build(self._root, *self._parts)
                log.info("Serving the workspace's new build.")
            except (InputError, OSError) as error:
                log.warning("Still serving the earlier build. %s", error)
        return self._build

    def _published(self) -> tuple[int, int] | None:
        try:
            pointer = (self._root / "current").stat()
        except OSError:
            return None
        return pointer.st_ino, pointer.st_mtime_ns


async def _current_build(request: Request) -> Build:
    service: Service = request.app.state.service
    return service.current()


CurrentBuild = Annotated[Build, Depends(_current_build)]
