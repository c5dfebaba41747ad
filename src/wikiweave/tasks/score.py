"""Scoring a file of predictions, and describing the tasks. Neither needs PyTorch."""

from dataclasses import dataclass
from pathlib import Path

from wikiweave.errors import InputError
from wikiweave.languages import wiki_code
from wikiweave.progress import log
from wikiweave.tasks.catalogue import TASKS, task_named
from wikiweave.tasks.examples import LanguageSplit
from wikiweave.tasks.formats.scoring import gold_of
from wikiweave.tasks.recipes import Recipe
from wikiweave.tasks.task import Task


@dataclass(frozen=True, kw_only=True)
class TaskInfo:
    name: str
    title: str
    credit: str
    source: str
    licence: str
    languages: list[str]
    """The languages in the official average."""
    other_languages: list[str]
    metric: str
    layout: dict[str, list[str]]
    """The ends of the files' paths, by split."""
    names: dict[str, str]
    """What `{name}` is in those paths, where it is not the language."""
    recipes: dict[str, Recipe]


def list_tasks(*names: str) -> list[TaskInfo]:
    """Return a description of each named task, or of all tasks."""
    return [
        TaskInfo(
            name=task.name,
            title=task.title,
            credit=task.credit,
            source=task.source,
            licence=task.licence,
            languages=list(task.languages),
            other_languages=list(task.other_languages),
            metric=task.scoring.main,
            layout={split: list(patterns) for split, patterns in task.files.items()},
            names=dict(task.names),
            recipes={"quick": task.quick, "published": task.published, "probe": task.probe},
        )
        for task in map(task_named, names or TASKS)
    ]


def language_of(task: Task, name: str) -> str:
    """Return a language's code, given that code or its name in the task's files."""
    codes = {spelling.lower(): lang for lang, spelling in task.names.items()}
    codes |= {lang: lang for lang in task.all_languages}
    if lang := codes.get(name.strip().lower()) or codes.get(wiki_code(name)):
        return lang
    raise InputError(
        f"{task.name} has no language {name!r}. Choose from {', '.join(task.all_languages)}."
    )


def score_task(
    task: str,
    lang: str,
    gold: str | Path,
    predictions: str | Path,
    *,
    split: str = "test",
    unfused: bool = False,
) -> dict[str, float]:
    """Return the official scores, from 0 to 100. `split` picks a member of a PAN-X archive."""
    chosen, file = task_named(task), Path(gold)
    part = LanguageSplit(language_of(chosen, lang), split, fused=not unfused)
    named_for = [code for code in chosen.all_languages if _is_named_for(file, chosen, code)]
    if named_for and part.lang not in named_for:
        log.warning(
            "%s: has the name of the %s file, but is scored as %s. Check --lang.",
            file,
            named_for[0],
            part.lang,
        )
    answers = (
        chosen.read_gold(file, part) if chosen.read_gold else gold_of(chosen.read([file], part))
    )
    if not answers:
        raise InputError(
            f"{file}: has no {split} examples in {part.lang}. Check --lang and --split."
        )
    predicted = chosen.scoring.read(Path(predictions), answers)
    return chosen.scoring.score(chosen.scoring.tally(answers, predicted, part.lang))


def _is_named_for(file: Path, task: Task, lang: str) -> bool:
    patterns = (p for split in ("test", "dev") for p in task.patterns(LanguageSplit(lang, split)))
    return any(file.absolute().match(option) for p in patterns for option in p.split("|"))
