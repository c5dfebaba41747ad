"""`sections worklist`"""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

import wikiweave
from wikiweave.cli.options import JobsFlag, JsonFlag, MemoryFlag, WorkspaceFlag
from wikiweave.cli.printing import print_json, print_table
from wikiweave.errors import InputError, first_few
from wikiweave.progress import log
from wikiweave.tabular import read_lines

SECTIONS_SHOWN = 4


def worklist(
    *,
    lang: str,
    workspace: WorkspaceFlag,
    top: int | None = None,
    category: str | None = None,
    titles: Path | None = None,
    section: str | None = None,
    sources: Annotated[str | None, Parameter(name="--from")] = None,
    unwritten: bool = False,
    format: Literal["csv", "json", "wikitable"] | None = None,
    jobs: JobsFlag = None,
    memory: MemoryFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Rank a wiki's articles by what their other versions have and they lack.

    Parameters
    ----------
    lang
        The wiki that you write for.
    top
        How many to list. By default all the articles, or 100 subjects.
    category
        Only the articles in this category.
    titles
        Only the articles in this file, which has a title on each line.
    section
        Only the articles that lack this section, named in your wiki's language or a partner's.
    sources
        Only the sections of these wikis, as in en,lv: those that your editors can read.
    unwritten
        List instead the subjects that most partners have and this wiki lacks.
    format
        Print a table for a spreadsheet or for a wiki's page, or JSON.
    """
    from wikiweave.sections.worklist.formats import entry_table, subject_table

    if as_json and format not in (None, "json"):
        raise InputError(f"--json and --format {format} are different formats. Give one.")
    if unwritten and (category or titles or section or sources):
        raise InputError("--unwritten takes no --category, --titles, --section or --from.")
    subjects, entries = [], []
    if unwritten:
        subjects = wikiweave.unwritten_subjects(lang, workspace, top=top, memory=memory)
    else:
        entries = wikiweave.section_worklist(
            lang,
            workspace,
            top=top,
            category=category,
            titles=read_lines(titles) if titles else None,
            section=section,
            sources=sources,
            jobs=jobs,
            memory=memory,
        )
    if not (subjects or entries):
        log.warning("Nothing was found to be missing.")
    if as_json or format == "json":
        for row in (*subjects, *entries):
            print_json(row)
    elif format:
        print(
            subject_table(subjects, format) if unwritten else entry_table(entries, format), end=""
        )
    elif subjects:
        print_table(("concept", "partners", "links", "titles"), map(_subject_row, subjects))
    elif entries:
        print_table(("article", "words", "from", "missing"), map(_entry_row, entries))


def _subject_row(subject: "wikiweave.UnwrittenSubject") -> tuple[object, ...]:
    titles = [f"{lang}: {title}" for lang, title in subject.versions.items()]
    return subject.concept, len(titles), subject.links, first_few(titles, SECTIONS_SHOWN)


def _entry_row(entry: "wikiweave.WorklistEntry") -> tuple[object, ...]:
    names = [f"{section.title}{' (empty)' * section.empty}" for section in entry.missing]
    names += [f"{lang}: {name}" for s in entry.unnamed for lang, name in s.languages.items()]
    return entry.article, entry.words, ", ".join(entry.versions), first_few(names, SECTIONS_SHOWN)
