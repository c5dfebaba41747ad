"""Every task, by name."""

from wikiweave.errors import InputError
from wikiweave.tasks.catalogue import retrieval, word_meaning, xtreme
from wikiweave.tasks.task import Task

TASKS = {task.name: task for task in (*word_meaning.TASKS, *xtreme.TASKS, *retrieval.TASKS)}
XTREME = [task.name for task in xtreme.TASKS]


def task_named(name: str) -> Task:
    """Return the task with this name or title. Letter case and hyphens are ignored."""

    def bare(spelling: str) -> str:
        return "".join(filter(str.isalnum, spelling.lower()))

    for task in TASKS.values():
        if bare(name) in (bare(task.name), bare(task.title)):
            return task
    raise InputError(f"Unknown task `{name}`. Choose from {', '.join(TASKS)}.")
