"""What the routes answer from, kept in step with the workspace."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool

from wikiweave.corpus.articles.live import LiveArticles
from wikiweave.errors import InputError, NotFoundError
from wikiweave.links.suggestions.suggest import LinkSuggester, LinkSuggestions
from wikiweave.progress import log
from wikiweave.sections.advice.advisor import Advisor
from wikiweave.sections.labels.store import LabelStore
from wikiweave.sections.ranking.scores import KEPT_CANDIDATES
from wikiweave.sections.titles.answers import Lookup
from wikiweave.sections.titles.label_queue import LabelQueue
from wikiweave.web.answers import Answers
from wikiweave.web.background import Background
from wikiweave.web.limits import SLOW_REQUESTS_AT_ONCE
from wikiweave.web.preloading import preload
from wikiweave.web.worklists import Worklists
from wikiweave.workspace.folder import open_workspace
from wikiweave.workspace.pairs import Pair, languages_of

# The request that notices a new build waits this long for it, which is enough for a small one.
SECONDS_FOR_A_NEW_BUILD = 5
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


class ServedBuild:
    """One request sees one build throughout."""

    def __init__(
        self,
        root: Path,
        labels: LabelStore,
        live: LiveArticles | None,
        link_run: Path | None,
        background: Background,
    ) -> None:
        self.ws, self.labels, self.link_run = open_workspace(root), labels, link_run
        self.advisor = Advisor(self.ws, live)
        self.titles = self.advisor.titles
        self.languages = languages_of(self.titles.aligned_pairs())
        self.queue = LabelQueue(self.titles, labels)
        self.answers, self.worklists = Answers(self.advisor), Worklists(self.advisor, background)
        self._suggesting = threading.Lock()
        sizes = {table.shard: table.manifest.rows for table in self.ws.tables("articles")}
        self.largest_first = sorted(self.languages, key=lambda lang: -sizes[lang])
        preload(self.advisor, self.largest_first)
        if link_run:
            _ = self.suggester

    def default_language(self, preferred: Sequence[str] = (), but: str | None = None) -> str:
        """For a form that has not been filled in."""
        wishes = (*preferred, "en", *self.languages)
        return next(lang for lang in wishes if lang in self.languages and lang != but)

    def lookup(self, pair: Pair, titles: Sequence[str], top: int = KEPT_CANDIDATES) -> list[Lookup]:
        is_slow = any(self.titles.needs_ranking(pair, title) for title in titles)
        with slow_work() if is_slow else nullcontext():
            return self.titles.lookup(pair, titles, top)

    def suggest_links(self, text: str, lang: str, title: str | None) -> LinkSuggestions:
        with slow_work(), self._suggesting:
            return self.suggester.suggest(text, lang, title=title)

    @cached_property
    def suggester(self) -> LinkSuggester:
        if self.link_run is None:
            cause = "This server has no link model. Start it with --links RUN."
            raise NotFoundError(cause, code="no_link_model")
        return LinkSuggester(self.link_run, self.ws.root)


class Service:
    def __init__(self, root: Path, live: LiveArticles | None, link_run: Path | None) -> None:
        self.background, self._loading = Background(), threading.Lock()
        self._root, self._parts = root, (LabelStore(root), live, link_run, self.background)
        self._stamp = self._published()
        self.build = ServedBuild(root, *self._parts)

    def notice_new_build(self) -> threading.Thread | None:
        """Start loading a build that was just published. The earlier one is served meanwhile."""
        if (stamp := self._published()) == self._stamp:
            return None
        self._stamp, loader = stamp, threading.Thread(target=self._switch, daemon=True)
        loader.start()
        return loader

    def _switch(self) -> None:
        with self._loading:
            try:
                self.build = ServedBuild(self._root, *self._parts)
                log.info("Serving the workspace's new build.")
            except (InputError, OSError) as error:
                log.warning("Still serving the earlier build. %s", error)

    def _published(self) -> tuple[int, int] | None:
        try:
            pointer = (self._root / "current").stat()
        except OSError:
            return None
        return pointer.st_ino, pointer.st_mtime_ns


async def _current_build(request: Request) -> ServedBuild:
    service: Service = request.app.state.service
    if loader := service.notice_new_build():
        await run_in_threadpool(loader.join, SECONDS_FOR_A_NEW_BUILD)
    return service.build


CurrentBuild = Annotated[ServedBuild, Depends(_current_build)]
