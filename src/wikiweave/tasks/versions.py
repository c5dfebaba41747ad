"""The version of each task's code, which is part of what identifies its stored results.

Raise a task's version when it gives other predictions or scores from the same model, data, recipe
and seed. Its results are then computed again, in a new folder.
`tests/tasks/test_versions.py` fails if that is forgotten.
"""

from wikiweave.tasks.task import Task

TASK_VERSIONS = {
    "xl-wsd": 1,
    "wsd-en": 1,
    "xl-wic": 1,
    "mcl-wic": 1,
    "am2ico": 1,
    "semeval2013": 1,
    "xnli": 1,
    "pawsx": 1,
    "udpos": 1,
    "panx": 1,
    # While these two are equal, the tasks share one trained encoder.
    "xquad": 1,
    "mlqa": 1,
    "tydiqa": 1,
    "tatoeba": 1,
    "bucc2018": 1,
    "hipe2022": 1,
}
SENSE_FEATURES_VERSION = 1
"""Of the cached word vectors that the WSD tasks train on."""


def versions_of(task: Task) -> dict[str, int]:
    """Return the versions of all the code that a task's results depend on."""
    features = {"sense features": SENSE_FEATURES_VERSION} if task.kind == "senses" else {}
    return {"task": TASK_VERSIONS[task.name], **features}
