"""Reading a study's TOML file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wikiweave.errors import InputError
from wikiweave.links.config import TrainConfig, resolve_paths
from wikiweave.links.fitting import fitted
from wikiweave.pipeline.task_runs import task_names
from wikiweave.settings import NonNegativeInt, by_setting_name, check_names, checked_value
from wikiweave.tabular import read_toml
from wikiweave.tasks.recipes import RecipeName

BUNDLED_STUDIES = {"paper": Path(__file__).with_name("paper.toml")}
KEYS = (
    "title",
    "tasks",
    "seeds",
    "recipe",
    "baseline",
    "data",
    "workspace",
    "out",
    "models",
    "settings",
)


@dataclass(frozen=True)
class StudyModel:
    model: str
    train: dict[str, Any] | None
    """The settings of a link run to train from it."""

    def config(self, seed: int) -> TrainConfig | None:
        if self.train is None:
            return None
        return fitted(TrainConfig.from_preset(**{"seed": seed, **self.train}), self.model)


@dataclass(frozen=True, kw_only=True)
class Study:
    title: str
    models: dict[str, StudyModel]
    baseline: str
    tasks: dict[str, dict[str, Any]]
    """For each task: its changes to the recipe, and optionally `languages` and `split`."""
    seeds: list[int]
    recipe: str
    data: Path
    workspace: Path
    out: Path


def read_study(file: str | Path, overrides: dict[str, str | Path | None]) -> Study:
    """Return the study.

    `overrides` replace the file's `data`, `workspace` and `out`, which are relative to the file.
    """
    path = Path(file) if Path(file).is_file() else BUNDLED_STUDIES.get(str(file), Path(file))
    written = by_setting_name(read_toml(path, "docs/tasks.md has an example."))
    file_folder = Path() if path in BUNDLED_STUDIES.values() else path.parent
    defaults = {"data": "tasks", "workspace": "ws", "out": f"{path.stem}-results"}
    try:
        check_names(written, KEYS)
        folders = {
            name: Path(overrides[name] or _relative_to(file_folder, written.get(name, default)))
            for name, default in defaults.items()
        }
        models = {
            name: _study_model(name, table, file_folder)
            for name, table in _table(written, "models").items()
        }
        if not models:
            raise InputError('has no models. Add [models.NAME], with model = "…".')
        if (baseline := str(written.get("baseline", next(iter(models))))) not in models:
            raise InputError(
                f"the baseline {baseline!r} is unknown. Choose from {', '.join(models)}."
            )
        seeds = [
            checked_value("seeds", n, NonNegativeInt) for n in _listed(written.get("seeds", 0))
        ]
        if not seeds:
            raise InputError("`seeds` is empty. Give a list such as [1, 2, 3].")
        return Study(
            title=str(written.get("title", path.stem)),
            models=models,
            baseline=baseline,
            tasks=_tasks(written),
            seeds=list(dict.fromkeys(seeds)),
            recipe=checked_value("recipe", written.get("recipe", "quick"), RecipeName),
            **folders,
        )
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _relative_to(file_folder: Path, written: object) -> Path:
    return file_folder / Path(str(written)).expanduser()


def _study_model(name: str, written: Any, file_folder: Path) -> StudyModel:
    table = by_setting_name(written) if isinstance(written, dict) else {"model": written}
    for key, inner in table.items():
        if key != "train" and isinstance(inner, dict):
            raise InputError(f'a name with a dot needs quotes, as in [models."{name}.{key}"].')
    check_names(table, ("model", "train"))
    if not isinstance(model := table.get("model"), str):
        raise InputError(f'the model {name!r} needs model = "…", a name or a folder.')
    train = (
        resolve_paths(file_folder, by_setting_name(_table(table, "train")))
        if "train" in table
        else None
    )
    entry = StudyModel(
        str(folder) if (folder := _relative_to(file_folder, model)).is_dir() else model, train
    )
    entry.config(seed=0)
    return entry


def _tasks(written: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """Return each task's settings. A setting outside a task's table applies to every task."""
    names = task_names(list(map(str, _listed(written.get("tasks", [])))))
    settings = _table(written, "settings")
    by_task: dict[str, dict[str, Any]] = {}
    # A task's own table overrides that of `xtreme`.
    for key in sorted(settings, key=lambda key: key.lower() != "xtreme"):
        for name in task_names(key) if isinstance(settings[key], dict) else ():
            by_task[name] = by_task.get(name, {}) | by_setting_name(settings[key])
    shared = by_setting_name({k: v for k, v in settings.items() if not isinstance(v, dict)})
    for name in by_task.keys() - set(names):
        raise InputError(
            f"has settings for {name}, which is not in `tasks`. Add it, or remove them."
        )
    return {name: shared | by_task.get(name, {}) for name in names}


def _table(written: dict[str, Any], key: str) -> dict[str, Any]:
    if not isinstance(table := written.get(key, {}), dict):
        raise InputError(f"`{key}` must be a table. Write its entries under [{key}].")
    return table


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
