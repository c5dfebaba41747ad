"""Several models' results as tables shaped like the hyperlink paper's."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from wikiweave.tasks.catalogue import TASKS, XTREME
from wikiweave.tasks.estimates import (
    AVERAGE,
    Difference,
    Estimate,
    Samples,
    difference,
    estimate,
    resampled,
)
from wikiweave.tasks.results import LanguageRecord, TaskResult
from wikiweave.tasks.task import Task

Runs = Mapping[str, Sequence[tuple[TaskResult, Mapping[str, LanguageRecord]]]]
"""By model: its result and records for each seed."""
Columns = dict[str, dict[str, Samples]]
"""Bootstrap samples, by column and then by model."""
FIGURE_NAMES = {"f1": "F1", "exact_match": "EM", "accuracy": "accuracy"}


@dataclass(frozen=True)
class Cell(Estimate):
    difference: Difference | None
    """The difference from the baseline model."""


@dataclass(frozen=True, kw_only=True)
class StudyTable:
    name: str
    title: str
    columns: list[str]
    rows: dict[str, dict[str, Cell]]
    """Cells by model and column. A language without data has no cell."""
    notes: list[str]


def compare(tasks: Mapping[str, Runs], baseline: str, recipe: str) -> list[StudyTable]:
    """Return the tables: each task's average, then each task by language, then XTREME."""
    tables, averages = [], dict[str, dict[str, Columns]]()
    caveats = {name: list(_caveats(TASKS[name], runs, recipe)) for name, runs in tasks.items()}
    for name, runs in tasks.items():
        task, figures = TASKS[name], samples_of(TASKS[name], runs)
        main, first = figures[task.scoring.main], next(iter(runs.values()))[0][0]
        columns = {
            lang: main.get(lang, {})
            for lang in task.all_languages
            if lang in (*main, *first.absent)
        }
        columns |= {AVERAGE: main[AVERAGE]} if AVERAGE in main and len(task.languages) > 1 else {}
        notes = list(dict.fromkeys(note for seeds in runs.values() for note in seeds[0][0].notes))
        title = f"{task.title}: {FIGURE_NAMES[task.scoring.main]}"
        tables.append(_table(name, title, columns, baseline, notes + caveats[name]))
        if AVERAGE in main:
            averages[name] = figures
    summary = {
        TASKS[name].title: by_metric[TASKS[name].scoring.main][AVERAGE]
        for name, by_metric in averages.items()
    }
    notes = list(_average_notes(averages, caveats))
    tables.insert(0, _table("summary", "Each task's average", summary, baseline, notes))
    if xtreme := {name: averages[name] for name in XTREME if name in averages}:
        tables.append(_xtreme(xtreme, baseline, list(_average_notes(xtreme, caveats))))
    return tables


def samples_of(task: Task, runs: Runs) -> dict[str, Columns]:
    """Return the bootstrap samples of each metric. Seeds that share one result count once."""
    distinct = {model: {r.folder: records for r, records in seeds} for model, seeds in runs.items()}
    tallies = [
        {k: r.tally for k, r in by_language.items()}
        for seeds in distinct.values()
        for by_language in seeds.values()
    ]
    ends = np.cumsum([len(seeds) for seeds in distinct.values()])[:-1]
    figures: dict[str, Columns] = {}
    for column, by_figure in resampled(task, tallies).items():
        for name, samples in by_figure.items():
            figures.setdefault(name, {})[column] = dict(
                zip(runs, np.split(samples, ends), strict=True)
            )
    return figures


def _xtreme(
    averages: Mapping[str, Mapping[str, Columns]], baseline: str, notes: list[str]
) -> StudyTable:
    """Return XTREME's table.

    As in the paper, a QA task counts as the mean of F1 and exact match.
    """
    columns, by_task = dict[str, dict[str, Samples]](), []
    for name, figures in averages.items():
        task = TASKS[name]
        shown = ["f1", "exact_match"] if task.kind == "questions" else [task.scoring.main]
        columns |= {f"{task.title} {FIGURE_NAMES[f]}": figures[f][AVERAGE] for f in shown}
        by_task.append(_mean([figures[f][AVERAGE] for f in shown]))
    if len(averages) < len(XTREME):
        notes.insert(0, f"The average is over {len(averages)} of the paper's {len(XTREME)} tasks.")
    return _table("xtreme", "XTREME", {**columns, AVERAGE: _mean(by_task)}, baseline, notes)


def _mean(columns: Sequence[Mapping[str, Samples]]) -> dict[str, Samples]:
    return {model: np.mean([column[model] for column in columns], axis=0) for model in columns[0]}


def _caveats(task: Task, runs: Runs, recipe: str) -> Iterator[str]:
    """Yield the notes that must be shown with the task's scores."""
    results = {model: seeds[0][0] for model, seeds in runs.items()}
    first, defaults = next(iter(results.values())), vars(getattr(task, recipe))
    if changes := [f"{k} = {v}" for k, v in vars(first.recipe).items() if v != defaults[k]]:
        yield f"{task.title} departs from the recipe with {', '.join(changes)}."
    if first.split == "dev":
        yield f"{task.title} is not scored on its test sets."
    for model, result in results.items() if task.kind == "linking" else ():
        share = np.mean([one.scores["vocabulary_coverage"] for one in result.languages.values()])
        yield f"The vocabulary of {model} covers {share:.1f}% of {task.title}'s gold concepts."


def _average_notes(
    averages: Mapping[str, Mapping[str, Columns]], caveats: Mapping[str, Sequence[str]]
) -> Iterator[str]:
    for name, figures in averages.items():
        task = TASKS[name]
        count = len(figures[task.scoring.main].keys() & set(task.languages))
        if count < len(task.languages):
            yield f"{task.title} is over {count} of its {len(task.languages)} languages."
        yield from caveats[name]


def _table(name: str, title: str, columns: Columns, baseline: str, notes: list[str]) -> StudyTable:
    rows: dict[str, dict[str, Cell]] = {}
    for column, models in columns.items():
        for model, samples in models.items():
            is_compared = model != baseline and baseline in models
            gain = difference(samples, models[baseline]) if is_compared else None
            rows.setdefault(model, {})[column] = Cell(**vars(estimate(samples)), difference=gain)
    rows = dict(sorted(rows.items(), key=lambda row: row[0] != baseline))
    return StudyTable(name=name, title=title, columns=list(columns), rows=rows, notes=notes)
