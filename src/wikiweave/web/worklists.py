"""One build's worklists, made in the background when they are first asked for."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from wikiweave.engine.local import Engine
from wikiweave.errors import InputError, NotFoundError, StorageError
from wikiweave.sections.advice.advisor import Advisor
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.sections.worklist.commands import chosen_articles, chosen_entries, worklist_language
from wikiweave.sections.worklist.entries import WorklistEntry
from wikiweave.sections.worklist.selection import articles_named
from wikiweave.sections.worklist.stored import StoredWorklist
from wikiweave.sections.worklist.subjects import UnwrittenSubject, subjects_lacking
from wikiweave.web.background import Background
from wikiweave.web.limits import MAX_SUBJECTS, MAX_WORKLIST_ARTICLES
from wikiweave.workspace.builds import Build
from wikiweave.workspace.folder import Workspace

WORKLISTS_IN_MEMORY = 4
Result = TypeVar("Result")


@dataclass(frozen=True)
class Progress:
    progress: float
    """From 0 to 1."""
    waiting: bool
    """For another job to end."""


@dataclass(frozen=True)
class Worklist:
    total: int
    entries: list[WorklistEntry]
    unknown_titles: list[str]
    """Those of the filter that the wiki has no article for."""
    left_out: dict[str, int]
    """The articles that were asked for and have no entry, by reason."""


@dataclass(frozen=True)
class UnwrittenSubjects:
    total: int
    subjects: list[UnwrittenSubject]


class Worklists:
    """Only whole wikis' lists are made, so visitors can store no more than one for each."""

    def __init__(self, advisor: Advisor, background: Background) -> None:
        self._advisor, self._index, self._background = advisor, advisor.titles, background
        self._stored = lru_cache(WORKLISTS_IN_MEMORY)(
            lambda lang: StoredWorklist(self._index, lang)
        )
        self._build = advisor.ws.build
        self._name = self._build.id

    def articles(
        self,
        lang: str,
        category: str = "",
        titles: Sequence[str] = (),
        section: str = "",
        sources: str = "",
    ) -> Worklist | Progress:
        stored = self._stored(lang := worklist_language(self._index, lang))
        if not _is_readable(stored):
            self._require_small(lang)
            job = self._job("the worklist", _make_worklist, lang)
            return Progress(stored.share_made, waiting=job is None)
        among, unknown = chosen_articles(self._advisor, lang, category.strip(), None), list[str]()
        if titles:
            named, unknown = self._named(lang, titles)
            among = named if among is None else among & named
        entries = chosen_entries(stored, among, section.strip(), sources, self._index)
        return Worklist(len(entries), entries, unknown, stored.without_a_row(among))

    def subjects(self, lang: str) -> UnwrittenSubjects | Progress:
        job = self._job(
            "the unwritten subjects", _list_subjects, worklist_language(self._index, lang)
        )
        return job.result() if job and job.done() else Progress(0, waiting=job is None)

    def _job(
        self, what: str, function: Callable[[Path, Build, str], Result], lang: str
    ) -> Future[Result] | None:
        name, root = f"{what} of {lang}, for build {self._name}", self._advisor.ws.root.absolute()
        job = self._background.job(name, function, root, self._build, lang)
        if job and job.done() and (error := job.exception()):
            raise StorageError(f"Could not make {name}. {error}")
        return job

    def _require_small(self, lang: str) -> None:
        if self._advisor.ws.table("articles", lang).manifest.rows > MAX_WORKLIST_ARTICLES:
            raise InputError(
                f"{lang} has over {MAX_WORKLIST_ARTICLES:,} articles, so the server does not make "
                "its worklist. Whoever runs it can, with `wikiweave sections worklist`.",
                code="wiki_too_large",
            )

    def _named(self, lang: str, titles: Sequence[str]) -> tuple[set[str], list[str]]:
        """The articles, and the titles that name none."""
        found, unknown = set[str](), []
        for title in dict.fromkeys(titles):
            try:
                found |= articles_named(self._advisor.stored, lang, [title])
            except NotFoundError:
                unknown.append(title)
        return found, unknown


def _is_readable(stored: StoredWorklist) -> bool:
    """A damaged list is made again."""
    with suppress(StorageError):
        return stored.needs is not None
    return False


def _make_worklist(root: Path, build: Build, lang: str) -> None:
    StoredWorklist(TitleIndex(Workspace(root, build)), lang).make(Engine())


def _list_subjects(root: Path, build: Build, lang: str) -> UnwrittenSubjects:
    index = TitleIndex(Workspace(root, build))
    subjects, total = subjects_lacking(index, lang, MAX_SUBJECTS, Engine())
    return UnwrittenSubjects(total, subjects)
