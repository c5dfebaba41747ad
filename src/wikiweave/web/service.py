"""What the routes answer from, kept in step with the workspace."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool

from wikiweave.corpus.articles.action_api import one_question
from wikiweave.corpus.articles.live import live_articles
from wikiweave.errors import InputError, NotFoundError
from wikiweave.links.suggestions.suggest import LinkSuggestions, Suggester
from wikiweave.progress import log
from wikiweave.sections.advice.advisor import Advisor
from wikiweave.sections.labels.consensus import Opinions
from wikiweave.sections.labels.judgements import Judgement
from wikiweave.sections.labels.labellers import Labeller
from wikiweave.sections.labels.store import LabelStore
from wikiweave.sections.ranking.scores import KEPT_CANDIDATES
from wikiweave.sections.titles.answers import Lookup
from wikiweave.sections.titles.appendices import Appendices
from wikiweave.sections.titles.holds import Holds
from wikiweave.sections.titles.label_queue import LabelQueue
from wikiweave.web.answers import Answers
from wikiweave.web.background import Background
from wikiweave.web.limits import SLOW_REQUESTS_AT_ONCE
from wikiweave.web.preloading import preload, preload_links
from wikiweave.web.settings import ServerSettings
from wikiweave.web.worklists import Worklists
from wikiweave.workspace.builds import CURRENT
from wikiweave.workspace.folder import open_workspace
from wikiweave.workspace.pairs import Pair, languages_of

# The request that notices a new build waits this long for it, which is enough for a small one.
SECONDS_FOR_A_NEW_BUILD = 5
TITLES_WITHOUT_A_THREAD = 50
_SLOW_PLACES = threading.BoundedSemaphore(SLOW_REQUESTS_AT_ONCE)


@contextmanager
def slow_work() -> Iterator[None]:
    """Work that runs a model or waits for a wiki may not take every thread from the lookups."""
    if not _SLOW_PLACES.acquire(blocking=False):
        raise HTTPException(503, "The server is busy. Try again shortly.", {"Retry-After": "5"})
    try:
        with one_question():
            yield
    finally:
        _SLOW_PLACES.release()


class ServedBuild:
    """One request sees one build throughout, and the labels as they are now."""

    def __init__(self, service: "Service") -> None:
        self.ws, self.labels = open_workspace(service.settings.workspace), service.labels
        self.id, self.link_run = self.ws.build.id, service.settings.links
        self.made = max(
            (table.folder / "manifest.json").stat().st_mtime for table in self.ws.tables()
        )
        self.advisor = Advisor(self.ws, service.live)
        self.titles = self.advisor.titles
        self.opinions = self.titles.current_labels.opinions
        self.languages = languages_of(self.titles.aligned_pairs())
        self.queue, background = LabelQueue(self.titles, service.holds), service.background
        self.answers, self.worklists = Answers(self.advisor), Worklists(self.advisor, background)
        self._suggesting = threading.Lock()
        sizes = {table.shard: table.manifest.rows for table in self.ws.tables("articles")}
        self.largest_first = sorted(self.languages, key=lambda lang: -sizes[lang])
        preload(self.advisor, self.largest_first)
        if self.link_run:
            preload_links(self.suggester, sorted(sizes, key=lambda lang: -sizes[lang]))

    def default_language(self, preferred: Sequence[str] = (), but: str | None = None) -> str:
        """For a form that has not been filled in."""
        wishes = (*preferred, "en", *self.languages)
        return next(lang for lang in wishes if lang in self.languages and lang != but)

    def lookup(self, pair: Pair, titles: Sequence[str], top: int = KEPT_CANDIDATES) -> list[Lookup]:
        is_slow = any(self.titles.needs_ranking(pair, title) for title in titles)
        with slow_work() if is_slow else nullcontext():
            return self.titles.lookup(pair, titles, top)

    async def quick_lookup(
        self, pair: Pair, titles: Sequence[str], top: int = KEPT_CANDIDATES
    ) -> list[Lookup]:
        """Handing a few known titles to a thread would cost more than answering them."""
        index = self.titles
        is_ready = len(titles) <= TITLES_WITHOUT_A_THREAD and index.is_in_memory(pair)
        if is_ready and not any(index.needs_ranking(pair, title) for title in titles):
            return [Lookup.of(title, index.candidates(pair, title, top)) for title in titles]
        return await run_in_threadpool(self.lookup, pair, titles, top)

    def add_label(self, answer: Judgement, labeller: Labeller) -> Judgement:
        for lang in answer.pair:
            self.ws.language(lang)
        (stored,) = self.labels.add(
            [replace(answer, labeller=labeller.name, account=labeller.account)]
        )
        self.opinions.refresh()
        return stored

    def undo_label(self, number: int, labeller: Labeller) -> Judgement:
        undone = self.labels.undo(number, labeller.voter)
        self.opinions.refresh()
        self.queue.ask_again(undone)
        return undone

    def opinions_on(self, pair: Pair, question: str) -> Opinions:
        state = self.opinions.of(pair).get(question)
        return state.opinions if state else Opinions([])

    def suggest_links(
        self, text: str, lang: str, title: str | None, **options: Any
    ) -> LinkSuggestions:
        with slow_work(), self._suggesting:
            return self.suggester.suggest(text, lang, title=title, **options)

    @cached_property
    def suggester(self) -> Suggester:
        if self.link_run is None:
            cause = "This server has no link model. Start it with --links RUN."
            raise NotFoundError(cause, code="no_link_model")
        return Suggester(self.link_run, self.ws.root, Appendices(self.ws).among)


class Service:
    """What outlasts a build."""

    def __init__(self, settings: ServerSettings) -> None:
        self.settings, self.labels = settings, LabelStore(settings.workspace)
        self.live = live_articles(
            settings.live, settings.api_url, settings.contact, settings.access_token
        )
        self.holds = Holds(settings.scratch and settings.scratch / "holds.sqlite")
        self.background, self._loading = Background(), threading.Lock()
        self._pointer, self.is_behind = settings.workspace / CURRENT, False
        self._stamp = self._published()
        self.build = ServedBuild(self)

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
                self.build, self.is_behind = ServedBuild(self), False
                log.info("Serving the workspace's new build.")
            except (InputError, OSError) as error:
                self.is_behind = True
                log.warning("Still serving the earlier build. %s", error)

    def _published(self) -> tuple[int, int] | None:
        try:
            pointer = self._pointer.stat()
        except OSError:
            return None
        return pointer.st_ino, pointer.st_mtime_ns


async def _current_build(request: Request) -> ServedBuild:
    service: Service = request.app.state.service
    if loader := service.notice_new_build():
        await run_in_threadpool(loader.join, SECONDS_FOR_A_NEW_BUILD)
    build = service.build
    request.scope["build_id"] = build.id
    # Only the request that notices a change waits for it to be read.
    if build.opinions.claim_refresh():
        await run_in_threadpool(build.opinions.refresh)
    return build


CurrentBuild = Annotated[ServedBuild, Depends(_current_build)]
