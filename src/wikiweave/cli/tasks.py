"""`tasks …`"""

from pathlib import Path
from typing import Annotated, Any, Literal

from cyclopts import App, Parameter

import wikiweave
from wikiweave.cli import task_printing
from wikiweave.cli.options import DeviceFlag, JsonFlag, listed
from wikiweave.cli.printing import print_json, print_table

app = App(name="tasks", help="Test an encoder zero-shot: train on English, score every language.")


@app.command(name="list")
def list_(*tasks: str, as_json: JsonFlag = False) -> None:
    """Show each task's source, licence and expected files.

    Parameters
    ----------
    tasks
        Show only these tasks.
    """
    for task in wikiweave.list_tasks(*tasks):
        print_json(task) if as_json else task_printing.print_task(task)


@app.command
def run(
    *tasks: str,
    model: str,
    data: Path,
    out: Path = Path("task-results"),
    recipe: Literal["quick", "published", "probe"] = "quick",
    languages: str | None = None,
    split: Literal["dev", "test"] | None = None,
    seed: int = 0,
    epochs: int | None = None,
    rate: float | None = None,
    batch_size: int | None = None,
    max_length: int | None = None,
    max_train: int | None = None,
    max_test: int | None = None,
    layer: int | None = None,
    device: DeviceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Train on English and score every language. Repeat the command to resume.

    Parameters
    ----------
    tasks
        Names from `tasks list`, or `xtreme` for its seven.
    model
        A Hugging Face encoder's name or folder, or the folder of a link run.
    data
        A folder with the tasks' downloads, as archives or unpacked.
    out
        Where predictions and results go.
    recipe
        `quick` suits a laptop. `published` needs a GPU. `probe` trains nothing, and compares
        a word's two uses by their cosine.
    languages
        Score only these, as in en,de.
    split
        What to score. By default test.
    seed
        The random seed for the head, the order of examples and dropout.
    epochs
        The number of epochs. Overrides the recipe.
    rate
        The learning rate. Overrides the recipe.
    batch_size
        Examples in a batch. Overrides the recipe.
    max_length
        The most tokens in an input. Overrides the recipe.
    max_train
        Train on a sample of this many examples.
    max_test
        Score only this many examples of each language.
    layer
        For Tatoeba, BUCC and the probes. 0 is the embeddings, and -1 the last.
    """
    wikiweave.use_device(device)
    flags: dict[str, Any] = {
        "epochs": epochs,
        "rate": rate,
        "batch_size": batch_size,
        "max_length": max_length,
        "max_train": max_train,
        "max_test": max_test,
        "layer": layer,
    }
    results = wikiweave.run_tasks(
        tasks,
        model,
        data,
        out,
        recipe=recipe,
        languages=listed(languages),
        split=split,
        seed=seed,
        settings={name: value for name, value in flags.items() if value is not None},
    )
    for result in results:
        print_json(result) if as_json else task_printing.print_result(result)


@app.command
def score(
    task: str,
    /,
    *,
    lang: str,
    gold: Path,
    predictions: Path,
    split: Literal["train", "dev", "test"] = "test",
    unfused: bool = False,
    as_json: JsonFlag = False,
) -> None:
    """Score a file of predictions by the official metric, from 0 to 100.

    Parameters
    ----------
    task
        A name from `tasks list`.
    lang
        The language of the gold data.
    gold
        The official file with the answers.
    predictions
        In the task's official format.
    split
        The member of a PAN-X archive.
    unfused
        Keep the parts of UD's multiword tokens apart.
    """
    figures = wikiweave.score_task(task, lang, gold, predictions, split=split, unfused=unfused)
    print_json(figures) if as_json else print_table(list(figures), [list(figures.values())], 2)


@app.command
def study(
    file: str,
    /,
    *,
    data: Path | None = None,
    workspace: Annotated[Path | None, Parameter(name=["--workspace", "-w"])] = None,
    out: Path | None = None,
    dry_run: bool = False,
    device: DeviceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Compare models on tasks over seeds, with intervals. Repeat the command to resume.

    Parameters
    ----------
    file
        A TOML file, or `paper` for the hyperlink paper's whole grid.
    data
        The folder with the tasks' downloads. Overrides the study file.
    workspace
        The workspace that link runs are trained on. Overrides the study file.
    out
        The folder for the results. Overrides the study file.
    dry_run
        List the jobs, and the data that is missing.
    """
    wikiweave.use_device(device)
    if dry_run:
        plan = wikiweave.plan_study(file, data=data, workspace=workspace, out=out)
        print_json(plan) if as_json else task_printing.print_plan(plan)
    else:
        result = wikiweave.run_study(file, data=data, workspace=workspace, out=out)
        print_json(result) if as_json else task_printing.print_study(result)
