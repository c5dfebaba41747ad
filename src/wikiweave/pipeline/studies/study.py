"""Running a study, or listing what it would do."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from wikiweave.errors import InputError, StorageError, require_neural_extra
from wikiweave.links.config import CHANGEABLE_ON_RESUME
from wikiweave.links.run_folder import find_run
from wikiweave.links.training.train import train_links
from wikiweave.pipeline.studies.reports import StudyResult, write_reports
from wikiweave.pipeline.studies.study_file import Study, read_study
from wikiweave.pipeline.task_runs import model_named
from wikiweave.progress import log
from wikiweave.storage import fingerprint, writer_lock
from wikiweave.tasks.comparison import Runs, compare
from wikiweave.tasks.examples import LanguageSplit
from wikiweave.tasks.plans import TaskPlan, TaskRequest
from wikiweave.tasks.results import LanguageRecord, TaskResult
from wikiweave.tasks.runs import request_for, run_plans
from wikiweave.vectors.models import check_model, model_location
from wikiweave.workspace.folder import open_workspace

TRAINING = "links train"


@dataclass(frozen=True)
class StudyJob:
    model: str
    seed: int
    task: str
    """A task's name, or `links train`."""
    done: bool


@dataclass(frozen=True, kw_only=True)
class StudyPlan:
    jobs: list[StudyJob]
    missing: list[str]
    """A message for each thing that is needed before the study can run."""
    absent: dict[str, list[str]]
    """Languages without data, by task. The study runs without them."""
    on_dev: list[str]
    """The tasks that will be scored on their dev sets."""


def plan_study(
    file: str | Path,
    *,
    data: str | Path | None = None,
    workspace: str | Path | None = None,
    out: str | Path | None = None,
) -> StudyPlan:
    """Return a study's jobs and the data that is missing. Nothing is trained."""
    study, requests = open_study(file, {"data": data, "workspace": workspace, "out": out})
    absent = {r.task.name: [p.lang for p in r.parts() if not r.data.paths(p)] for r in requests}
    return StudyPlan(
        jobs=list(_jobs(study, requests)),
        missing=list(_missing(study, requests)),
        absent={task: languages for task, languages in absent.items() if languages},
        on_dev=[request.task.name for request in requests if request.split == "dev"],
    )


def run_study(
    file: str | Path,
    *,
    data: str | Path | None = None,
    workspace: str | Path | None = None,
    out: str | Path | None = None,
) -> StudyResult:
    """Run every model on every task with every seed, and write the tables.

    The same call resumes an interrupted study.
    """
    require_neural_extra("A study")
    study, requests = open_study(file, {"data": data, "workspace": workspace, "out": out})
    return write_reports(study, compare(run_jobs(study, requests), study.baseline, study.recipe))


def open_study(
    file: str | Path, folders: dict[str, str | Path | None]
) -> tuple[Study, list[TaskRequest]]:
    """Return the study and its tasks. Its link runs leave out what a task quotes from Wikipedia."""
    study = read_study(file, folders)
    requests = _requests(study, file)
    quoted = [
        path
        for request in requests
        if request.task.quotes_wikipedia
        for lang in request.task.all_languages
        for split in ("dev", "test")
        for path in request.data.paths(LanguageSplit(lang, split))
    ]
    for settings in (m.train for m in study.models.values() if m.train is not None and quoted):
        settings["leave_out"] = [*settings.get("leave_out", ()), *quoted]
    return study, requests


def run_jobs(study: Study, requests: list[TaskRequest]) -> dict[str, Runs]:
    """Run what is not done yet, and return all the results by task."""
    if missing := list(_missing(study, requests)):
        raise InputError("\n".join(missing))
    waiting = {job.model for job in _jobs(study, requests) if not job.done}
    for model in sorted({study.models[name].model for name in waiting}):
        if not find_run(Path(model)):
            check_model(model)
    runs = {
        r.task.name: defaultdict[str, list[tuple[TaskResult, dict[str, LanguageRecord]]]](list)
        for r in requests
    }
    with writer_lock(study.out, "study"):
        steps = [(name, seed) for seed in study.seeds for name in study.models]
        for step, (name, seed) in enumerate(steps, 1):
            log.info("%s, seed %d (%d of %d)", name, seed, step, len(steps))
            if config := study.models[name].config(seed):
                train_links(
                    study.workspace, study.models[name].model, _location(study, name, seed), config
                )
            for result, records in run_plans(_plans(study, requests, name, seed)):
                runs[result.task][name].append((result, records))
    return {task: by_model for task, by_model in runs.items() if by_model}


def _requests(study: Study, file: str | Path) -> list[TaskRequest]:
    requests = []
    for task, settings in study.tasks.items():
        changes = dict(settings)
        try:
            languages = changes.pop("languages", [])
            chosen = list(map(str, languages)) if isinstance(languages, list) else str(languages)
            split = changes.pop("split", None)
            requests.append(request_for(task, study.data, study.recipe, changes, chosen, split))
        except InputError as error:
            raise InputError(f"{file}: {error}") from error
    return requests


def _location(study: Study, name: str, seed: int) -> str:
    """Return the model's name or folder, or the folder of the link run that is trained from it."""
    entry = study.models[name]
    if (config := entry.config(seed)) is None:
        return entry.model
    settings = {k: value for k, value in config.identity().items() if k not in CHANGEABLE_ON_RESUME}
    key = fingerprint([model_location(entry.model), settings])[:8]
    return str(study.out / "runs" / f"{'+'.join(config.tasks)}-seed-{config.seed}-{key}")


def _plans(study: Study, requests: list[TaskRequest], name: str, seed: int) -> list[TaskPlan]:
    model = model_named(_location(study, name, seed))
    return [
        TaskPlan(r, model, seed, study.out / "tasks") for r in requests if model.supports(r.task)
    ]


def _jobs(study: Study, requests: list[TaskRequest]) -> Iterator[StudyJob]:
    """Yield each job once, even if several seeds share it."""
    for name, entry in study.models.items():
        locations = [_location(study, name, seed) for seed in study.seeds]
        for index, (seed, location) in enumerate(zip(study.seeds, locations, strict=True)):
            is_new, config = location not in locations[:index], entry.config(seed)
            is_ready = config is None or bool((run := find_run(Path(location))) and run.finished)
            if config and is_new:
                yield StudyJob(name, config.seed, TRAINING, is_ready)
            if config and not is_ready:
                supported = (
                    r for r in requests if config.has_link_head or r.task.kind != "linking"
                )
                states = [(request, False) for request in supported]
            else:
                states = [(p.request, p.is_done()) for p in _plans(study, requests, name, seed)]
            for request, is_done in states:
                if is_new or request.is_trained:
                    yield StudyJob(name, seed, request.task.name, is_done)


def _missing(study: Study, requests: list[TaskRequest]) -> Iterator[str]:
    for request in requests:
        yield from map(str, request.missing_data())
    for entry in study.models.values():
        if entry.model.startswith((".", "/")) and not Path(entry.model).is_dir():
            yield f"{entry.model}: no such folder. A model's path is relative to the study file."
    linking = {request.task.name for request in requests if request.task.kind == "linking"}
    for task in linking and linking - {job.task for job in _jobs(study, requests)}:
        yield f"No model has a link head, which {task} needs. Add a link run."
    configs = [config for entry in study.models.values() if (config := entry.config(0))]
    if configs:
        try:
            wanted = sorted({lang for config in configs for lang in config.languages})
            open_workspace(study.workspace).chosen_languages(wanted)
        except StorageError:
            raise
        except InputError as error:
            yield str(error)
