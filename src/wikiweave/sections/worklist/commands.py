"""A wiki's worklists, in one call each."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from wikiweave.engine.local import Engine
from wikiweave.errors import InputError, require_at_least
from wikiweave.languages import wiki_codes
from wikiweave.progress import log
from wikiweave.sections.advice.advisor import Advisor
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.sections.titles.lookup import as_list
from wikiweave.sections.worklist.entries import WorklistEntry
from wikiweave.sections.worklist.selection import (
    articles_in,
    articles_named,
    require_known_section,
    section_test,
)
from wikiweave.sections.worklist.stored import StoredWorklist
from wikiweave.sections.worklist.subjects import UnwrittenSubject, subjects_lacking
from wikiweave.workspace.folder import open_workspace

TOP_SUBJECTS = 100


def section_worklist(
    lang: str,
    workspace: str | Path,
    *,
    top: int | None = None,
    category: str | None = None,
    titles: str | Sequence[str] | None = None,
    section: str | None = None,
    sources: str | Sequence[str] | None = None,
    jobs: int | None = None,
    memory: str | int | None = None,
) -> list[WorklistEntry]:
    """The wiki's articles, by how much their other versions have in sections that they lack.

    It keeps only those in `category`, among `titles`, and that lack `section`, and only the
    sections of the wikis in `sources`. The first call for a build compares them all, and can be
    interrupted. Later ones read the user's cache.
    """
    require_at_least(1, top=top)
    advisor = Advisor(open_workspace(workspace))
    lang = worklist_language(advisor.titles, lang)
    among = chosen_articles(advisor, lang, category, None if titles is None else as_list(titles))
    stored = StoredWorklist(advisor.titles, lang)
    if among and not stored.is_made:
        stored = StoredWorklist(advisor.titles, lang, among)
    if among == set():
        return []
    stored.make(Engine(jobs, memory))
    if left_out := stored.without_a_row(among):
        reasons = (f"{reason} ({count:,})" for reason, count in left_out.items() if count)
        log.info("Articles without a row: %s.", ", ".join(reasons))
    return chosen_entries(stored, among, section, sources, advisor.titles)[:top]


def unwritten_subjects(
    lang: str, workspace: str | Path, *, top: int | None = None, memory: str | int | None = None
) -> list[UnwrittenSubject]:
    """The subjects that most partners have and the wiki lacks. `top` is by default 100."""
    require_at_least(1, top=top)
    index = TitleIndex(open_workspace(workspace))
    lang = worklist_language(index, lang)
    subjects, count = subjects_lacking(index, lang, top or TOP_SUBJECTS, Engine(memory=memory))
    if count > len(subjects):
        log.info("These are the first %s of %s subjects.", f"{len(subjects):,}", f"{count:,}")
    return subjects


def worklist_language(index: TitleIndex, name: str) -> str:
    lang, _ = index.pair(name)
    if not index.partners(lang):
        cause = f"{lang} is aligned with no other wiki. Add one with `wikiweave run`."
        raise InputError(cause, code="not_aligned")
    return lang


def chosen_articles(
    advisor: Advisor, lang: str, category: str | None, titles: Sequence[str] | None
) -> set[str] | None:
    """None for all."""
    chosen = [articles_in(advisor.ws, lang, category)] if category else []
    chosen += [] if titles is None else [articles_named(advisor.stored, lang, titles)]
    return set.intersection(*chosen) if chosen else None


def chosen_entries(
    stored: StoredWorklist,
    among: set[str] | None,
    section: str | None,
    sources: str | Sequence[str] | None,
    index: TitleIndex,
) -> list[WorklistEntry]:
    """The article that lacks most first."""
    lang, entries = stored.lang, []
    wikis = [index.pair(code, lang)[0] for code in wiki_codes(sources or ())] or index.partners(
        lang
    )
    is_wanted = section_test(section, lang, index) if section else lambda _: True
    for needs in (needs for needs in stored.needs if among is None or needs.article in among):
        if kept := [own for own in needs.sections if own.lang in wikis and is_wanted(own)]:
            entries.append(replace(needs, sections=kept).entry())
    if section and not entries:
        require_known_section(section, lang, index)
    return sorted(entries, key=lambda entry: (-entry.words, -len(entry.missing), entry.article))
