"""`links …`"""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from cyclopts import App

import wikiweave
from wikiweave.cli.options import JsonFlag, WorkspaceFlag, listed
from wikiweave.cli.printing import counted, print_json, print_table
from wikiweave.links.config import TrainConfig

app = App(name="links", help="Adapt an encoder by predicting hyperlinks.")


@app.command
def train(
    *,
    workspace: WorkspaceFlag,
    model: str,
    out: Path,
    head: Literal["token"] = "token",
    objective: Literal["links"] = "links",
    languages: str | None = None,
    concepts: int = TrainConfig.concepts,
    steps: int | None = None,
    max_minutes: float | None = None,
    seed: int = 0,
    as_json: JsonFlag = False,
) -> None:
    """Train an encoder's last two layers to predict links. Repeat the command to resume.

    Parameters
    ----------
    model
        A Hugging Face encoder's name or folder.
    out
        The folder for the run.
    head
        What the concept is predicted from.
    objective
        What is predicted.
    languages
        Train only on these, as in en,de.
    concepts
        Predict this many of the most linked concepts.
    steps
        By default 400, or five passes over a corpus too small for that many.
    max_minutes
        Wind training down within this time.
    seed
        Fixes the batches, the masks and dropout.
    """
    config = TrainConfig(
        languages=tuple(listed(languages)),
        concepts=concepts,
        steps=steps,
        max_minutes=max_minutes,
        seed=seed,
    )
    run = wikiweave.train_links(workspace, model, out, config)
    print_json(run) if as_json else print_run(run)


def print_run(run: "wikiweave.LinkRun") -> None:
    print(
        f"Trained for {len(run.losses):,} steps on {sum(run.links.values()):,} links "
        f"to {run.concepts:,} concepts: {run.folder}"
    )
    if run.held_out:
        _print_scores("held-out sample", run.held_out)


@app.command
def evaluate(
    run: Path,
    /,
    *,
    workspace: WorkspaceFlag,
    languages: str | None = None,
    predictions: Path | None = None,
    untrained: bool = False,
    as_json: JsonFlag = False,
) -> None:
    """Score link prediction on the held-out articles of each language.

    Parameters
    ----------
    run
        A training run's folder.
    languages
        Score only these, as in en,de.
    predictions
        Write a JSON line for each scored link to this file.
    untrained
        Score the model as it was before its first step.
    """
    result = wikiweave.evaluate_links(
        run, workspace, languages=listed(languages), predictions=predictions, untrained=untrained
    )
    if as_json:
        print_json(result)
        return
    kinds = {"prose": result.languages, "dates": result.dates, "list items": result.list_items}
    for kind, scores in kinds.items():
        if scores:
            _print_scores(kind, scores)
            print()
    for lang, reasons in result.unscored.items():
        print(f"Not scored in {lang}: {counted(reasons)}")


def _print_scores(heading: str, scores: Mapping[str, "wikiweave.LinkScores"]) -> None:
    print_table(
        (heading, "links", "visible hit@1", "hit@10", "masked hit@1", "hit@10"),
        (
            (name, s.links, *vars(s.visible).values(), *vars(s.masked).values())
            for name, s in scores.items()
        ),
    )


@app.command
def export(run: Path, /, *, out: Path, as_json: JsonFlag = False) -> None:
    """Write the adapted encoder as a folder that `AutoModel.from_pretrained` loads.

    Parameters
    ----------
    run
        A training run's folder.
    out
        A new or empty folder.
    """
    folder = wikiweave.export_encoder(run, out)
    print_json({"folder": folder}) if as_json else print(f"Wrote the encoder to {folder}")
