"""Running plans: train on English, then predict and score each language that is not done."""

import shutil
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, Literal

from wikiweave.errors import first_few, memory_errors_explained
from wikiweave.progress import log
from wikiweave.settings import check_names, checked_value
from wikiweave.storage import replacing, write_versioned
from wikiweave.tasks import baselines
from wikiweave.tasks.catalogue import task_named
from wikiweave.tasks.data_folder import TaskData
from wikiweave.tasks.estimates import estimate, resampled
from wikiweave.tasks.examples import LanguageSplit
from wikiweave.tasks.formats.scoring import gold_of
from wikiweave.tasks.job import Predictions, SolverInput
from wikiweave.tasks.plans import TaskPlan, TaskRequest
from wikiweave.tasks.recipes import RecipeName
from wikiweave.tasks.results import RESULT_FORMAT, LanguageRecord, LanguageResult, TaskResult
from wikiweave.tasks.score import language_of


def request_for(
    name: str,
    data: str | Path,
    recipe: str,
    settings: Mapping[str, Any],
    languages: str | Sequence[str] | None = None,
    split: str | None = None,
) -> TaskRequest:
    task = task_named(name)
    check_names(settings, asdict(task.quick))
    start = getattr(task, checked_value("recipe", recipe, RecipeName))
    named = languages.split(",") if isinstance(languages, str) else languages
    chosen = dict.fromkeys(language_of(task, lang) for lang in named or task.all_languages)
    return TaskRequest(
        data=TaskData(task, data),
        recipe=replace(start, **settings),
        languages=list(chosen),
        asked_split=split and checked_value("split", split, Literal["dev", "test"]),
    )


def run_plans(plans: Sequence[TaskPlan]) -> list[tuple[TaskResult, dict[str, LanguageRecord]]]:
    done = []
    for index, plan in enumerate(plans):
        records = _records(plan)
        done.append((_result(plan, records, plan.request.languages), records))
        _write_summary(plan)
        # A fine-tuned encoder is large, and only its predictions are needed.
        if all(later.scratch != plan.scratch for later in plans[index + 1 :]):
            shutil.rmtree(plan.scratch, ignore_errors=True)
    return done


def _records(plan: TaskPlan) -> dict[str, LanguageRecord]:
    request = plan.request
    records = {part: plan.record(part) for part in request.parts()}
    # A malformed file is found now, and not after hours of training.
    waiting = {
        p: found for p, done in records.items() if not done and (found := request.examples(p))
    }
    if waiting:
        job = plan.job()
        log.info("%s with %s", request.task.title, plan.model.name)
        from wikiweave.tasks.solvers.choice import SOLVERS

        with memory_errors_explained("Lower --batch-size or --max-length."):
            predict = SOLVERS[request.task.kind](job)
            for part, examples in waiting.items():
                records[part] = record = _scored(plan, job, part, examples, predict(part, examples))
                plan.save(part, record)
    if not any(records.values()):
        raise request.data.missing_error(request.parts()[0])
    return {part.lang: record for part, record in records.items() if record}


def _scored(
    plan: TaskPlan,
    job: SolverInput,
    part: LanguageSplit,
    examples: Sequence[Any],
    predicted: Predictions,
) -> LanguageRecord:
    scoring, gold = job.task.scoring, gold_of(examples)
    tally, name = scoring.tally(gold, predicted.answers, part.lang), f"{part.split}-{part.lang}"
    files = {name + scoring.suffix: predicted.answers}
    if job.task.kind == "mining" and part.split == "dev":
        files[f"{name}.gold"] = gold
    for file, answers in files.items():
        with replacing(plan.folder / file) as scratch:
            scratch.write_text(scoring.write(answers, examples), encoding="utf-8", newline="")
    baseline_answers = baselines.predict(job, part, examples)
    result = LanguageResult(
        examples=len(examples),
        scores=scoring.score(tally) | predicted.figures,
        baseline=scoring.score(scoring.tally(gold, baseline_answers, part.lang))[scoring.main]
        if baseline_answers
        else None,
        counts=dict(+predicted.counts),
        predictions=name + scoring.suffix,
    )
    return LanguageRecord(result, tally)


def _write_summary(plan: TaskPlan) -> None:
    """Write `result.json` for all stored languages, and not only for those of this command."""
    result = _result(plan, plan.stored_records(), plan.request.task.all_languages)
    stored = {name: value for name, value in asdict(result).items() if name != "folder"}
    write_versioned(plan.folder / "result.json", RESULT_FORMAT, stored)


def _result(
    plan: TaskPlan, records: Mapping[str, LanguageRecord], languages: Sequence[str]
) -> TaskResult:
    request, task = plan.request, plan.request.task
    samples = resampled(task, [{lang: record.tally for lang, record in records.items()}])
    return TaskResult(
        task=task.name,
        model=plan.model.name,
        recipe=request.recipe,
        seed=plan.seed,
        split=request.split,
        metric=task.scoring.main,
        baseline=baselines.NAMES.get(task.kind),
        languages={lang: record.result for lang, record in records.items()},
        absent=[lang for lang in languages if lang not in records],
        estimates={
            name: estimate(by_metric[task.scoring.main]) for name, by_metric in samples.items()
        },
        notes=list(_notes(request, records)),
        folder=plan.folder,
    )


def _notes(request: TaskRequest, records: Mapping[str, LanguageRecord]) -> Iterator[str]:
    task = request.task
    averaged = [lang for lang in task.languages if lang in records]
    if averaged and (lacking := [lang for lang in task.languages if lang not in records]):
        yield (
            f"The average is over {len(averaged)} of the official {len(task.languages)} "
            f"languages, without {first_few(lacking)}."
        )
    if averaged and (others := [lang for lang in records if lang not in averaged]):
        yield f"Not in the official average: {', '.join(others)}."
    if request.split == "dev":
        is_mined = task.kind == "mining"
        what = (
            "half of the sample, with a threshold from the other half"
            if is_mined
            else "the dev sets"
        )
        yield f"Scored on {what}{'' if request.asked_split else ', since no test set was found'}."
    if task.kind in ("retrieval", "mining"):
        layer = request.recipe.layer
        yield f"From {'the last layer' if layer == -1 else f'layer {layer}'}."
    if (most := request.recipe.max_test) and task.kind != "mining":
        which = "a sample of" if task.is_sorted else "the first"
        yield f"Scored on at most {which} {most:,} examples of each language."
    for cause, count in sum(
        (Counter(r.result.counts) for r in records.values()), Counter()
    ).items():
        yield f"{cause[0].upper()}{cause[1:]}: {count:,}."
