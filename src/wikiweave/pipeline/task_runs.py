"""Running tasks on a Hugging Face encoder or on a link run."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from wikiweave.errors import InputError, require_at_least, require_neural_extra
from wikiweave.links.run_folder import LinkRun, find_run
from wikiweave.storage import fingerprint, writer_lock
from wikiweave.tasks.catalogue import XTREME, task_named
from wikiweave.tasks.job import Linker, LoadableModel
from wikiweave.tasks.plans import TaskPlan
from wikiweave.tasks.recipes import Recipe, RecipeName
from wikiweave.tasks.results import TaskResult
from wikiweave.tasks.runs import request_for, run_plans
from wikiweave.vectors.models import load_pretrained, model_identity, model_location


def run_tasks(
    tasks: str | Sequence[str],
    model: str | Path,
    data: str | Path,
    out: str | Path = "task-results",
    *,
    recipe: RecipeName = "quick",
    languages: str | Sequence[str] | None = None,
    split: str | None = None,
    seed: int = 0,
    settings: Recipe | Mapping[str, Any] | None = None,
) -> list[TaskResult]:
    """Train on English and score every language. `settings` change fields of the `Recipe`.

    Returns a result for each task. The same call resumes, and skips the work that is done.
    """
    require_neural_extra("Running a task")
    require_at_least(0, seed=seed)
    changes = asdict(settings) if isinstance(settings, Recipe) else settings or {}
    encoder, plans = model_named(str(model)), []
    for name in task_names(tasks):
        request = request_for(name, data, recipe, changes, languages, split)
        for error in request.missing_data():
            raise error
        if not encoder.supports(request.task):
            raise InputError(
                f"{model}: has no link head, which {name} needs. "
                "Give the --out folder of `wikiweave links train`."
            )
        plans.append(TaskPlan(request, encoder, seed, Path(out)))
    with writer_lock(Path(out), "folder of results"):
        return [result for result, _ in run_plans(plans)]


def task_names(tasks: str | Sequence[str]) -> list[str]:
    """Return the distinct task names. `xtreme` stands for its seven tasks."""
    listed = ",".join([tasks] if isinstance(tasks, str) else tasks).split(",")
    named = (n for n in map(str.strip, listed) if n)
    names = [
        name for n in named for name in (XTREME if n.lower() == "xtreme" else [task_named(n).name])
    ]
    if not names:
        raise InputError("No task was given. Run `wikiweave tasks list` to see their names.")
    return list(dict.fromkeys(names))


def model_named(name: str) -> LoadableModel:
    if (run := find_run(Path(name))) is None:
        return LoadableModel(
            name, model_identity(name), partial(load_pretrained, model_location(name))
        )
    if not run.finished:
        raise InputError(f"{name}: its training has not finished. Repeat that command first.")
    identity = fingerprint([run.inputs, run.config.identity(), run.losses])
    linker = partial(_linker, run) if run.config.has_link_head else None
    return LoadableModel(name, identity, partial(_load_adapted, run), linker)


def _load_adapted(run: LinkRun) -> tuple[Any, Any]:
    from wikiweave.links.model.checkpoints import load_model

    model = load_model(run)
    return model.tokenizer, model.encoder


def _linker(run: LinkRun) -> Linker:
    from wikiweave.links.linking import MentionLinker

    link = MentionLinker(run)
    return Linker(link.labels, link)
