"""Tasks, their results and studies, as text."""

import textwrap

import wikiweave
from wikiweave.cli.printing import print_table
from wikiweave.errors import first_few


def print_task(task: "wikiweave.TaskInfo") -> None:
    others = (
        f"; outside the average: {' '.join(task.other_languages)}" if task.other_languages else ""
    )
    names = ", ".join(f"{name} for {lang}" for lang, name in task.names.items())
    facts = {
        "by": task.credit,
        "from": task.source,
        "licence": task.licence,
        "languages": " ".join(task.languages) + others,
        **{split: ", ".join(paths).replace("|", " or ") for split, paths in task.layout.items()},
        **({"{name}": names} if names else {}),
    }
    print(f"{task.name}: {task.title}, scored by {task.metric}")
    for name, fact in facts.items():
        print(
            textwrap.TextWrapper(100, f"  {name:<11}", " " * 13, break_on_hyphens=False).fill(fact)
        )
    print()


def print_result(result: "wikiweave.TaskResult") -> None:
    others = [
        name for name in next(iter(result.languages.values())).scores if name != result.metric
    ]
    baseline = [result.baseline] if result.baseline else []
    rows = []
    for name, estimate in result.estimates.items():
        scored = result.languages.get(name)
        rest = [scored.scores[other] if scored else None for other in others]
        rest += [scored.baseline if scored else None for _ in baseline]
        interval = f"{estimate.low:.1f} to {estimate.high:.1f}"
        rows.append([name, scored and scored.examples, estimate.value, interval, *rest])
    print_table(
        [result.task, "examples", result.metric, "95% interval", *others, *baseline], rows, 1
    )
    if result.absent:
        print(f"Absent: {', '.join(result.absent)}.")
    print(*result.notes, f"Predictions: {result.folder}\n", sep="\n")


def print_plan(plan: "wikiweave.StudyPlan") -> None:
    rows = [(job.model, job.seed, job.task, "done" if job.done else "to do") for job in plan.jobs]
    print_table(("model", "seed", "job", ""), rows)
    print(f"\n{sum(not job.done for job in plan.jobs):,} of {len(plan.jobs):,} jobs are to do.")
    for task, languages in plan.absent.items():
        print(f"Absent from {task}: {first_few(languages, 40)}.")
    if plan.on_dev:
        print(f"Scored on dev sets, and not on test sets: {', '.join(plan.on_dev)}.")
    for missing in plan.missing:
        print(f"Missing: {missing}")


def print_study(result: "wikiweave.StudyResult") -> None:
    from wikiweave.pipeline.studies.reports import grid_of

    grid = grid_of(result.tables[0], len(result.tables[0].columns))
    rows = [
        (task, model, cells[column].figure, cells[column].difference)
        for column, task in enumerate(grid.header)
        for model, cells in grid.rows
    ]
    print_table(("task", "model", "average", f"against {result.baseline}"), rows)
    print(*grid.table.notes, f"Tables: {result.folder / 'tables'}.html, .md, .tex, .json", sep="\n")
