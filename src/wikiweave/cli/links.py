"""`links …`"""

import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from cyclopts import App, Parameter

import wikiweave
from wikiweave.cli.options import DeviceFlag, JsonFlag, WorkspaceFlag, listed
from wikiweave.cli.printing import counted, print_json, print_table
from wikiweave.errors import InputError
from wikiweave.links.config import (
    PAPER_CONCEPTS,
    Head,
    Objective,
    Preset,
    TrainConfig,
)
from wikiweave.progress import log

app = App(name="links", help="Adapt an encoder by predicting hyperlinks.")


@app.command
def train(
    *,
    workspace: WorkspaceFlag,
    model: str,
    out: Path,
    preset: Preset | None = None,
    config: Path | None = None,
    head: Head | None = None,
    objective: Objective | None = None,
    section_pairs: Path | None = None,
    leave_out: Path | None = None,
    languages: str | None = None,
    concepts: int | None = None,
    steps: int | None = None,
    max_minutes: float | None = None,
    seed: int | None = None,
    memory: str | None = None,
    device: DeviceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Train an encoder's top layers to predict links. Repeat the command to resume.

    Parameters
    ----------
    model
        A Hugging Face encoder's name or folder.
    out
        The folder for the run.
    preset
        `paper` is the hyperlink paper's method, and `authors-code` what its authors' code does.
    config
        A TOML file of settings. Flags override it, and it overrides the preset.
    head
        What the concept is predicted from. By default `token`.
    objective
        What is predicted: links (the default), masked words, or both in turn.
    section_pairs
        A file from `sections corpus`. The encoder then also learns to find a section's counterpart.
    leave_out
        A benchmark's text file or folder. The paragraphs that it quotes are not trained on.
    languages
        Train only on these, as in en,de, or on the set 15 or 100.
    concepts
        Predict this many of the most linked concepts. By default 20,000.
    steps
        By default 1,000, or as many as --max-minutes allows, up to five passes.
    max_minutes
        Finish training within this many minutes.
    seed
        The random seed for batches, masks and dropout. By default 0.
    memory
        The most memory for preparing examples, as in 6GB. The model needs memory in addition.
    """
    wikiweave.use_device(device)
    flags = {
        "preset": preset,
        "head": head,
        "objective": objective,
        "section_pairs": section_pairs,
        "leave_out": leave_out,
        "languages": languages,
        "concepts": concepts,
        "steps": steps,
        "max_minutes": max_minutes,
        "seed": seed,
    }
    given: dict[str, Any] = {name: value for name, value in flags.items() if value is not None}
    settings = (
        wikiweave.read_train_config(config, **given) if config else TrainConfig.from_preset(**given)
    )
    run = wikiweave.train_links(workspace, model, out, settings, memory=memory)
    # Under a launcher, each process gets here.
    if os.environ.get("RANK", "0") == "0":
        print_json(run) if as_json else print_run(run)


def print_run(run: "wikiweave.LinkRun") -> None:
    links = f"{sum(run.links.values()):,} links to {run.concepts:,} concepts"
    data = links if run.config.has_link_head else f"{sum(run.examples.values()):,} windows of text"
    if run.section_pairs:
        data += f", and {run.section_pairs:,} pairs of sections"
    print(f"Trained for {len(run.losses):,} steps on {data}: {run.folder}")
    if run.config.leave_out:
        print(f"Paragraphs left out for overlap: {counted(run.overlapping)}")
    sample = f"{'validation' if run.config.validation else 'held-out'} sample"
    if run.held_out:
        _print_scores(sample, run.held_out)
    if words := [check.words for check in run.checks if check.words is not None]:
        print(f"Masked words right in the {sample}: {words[0]:.3f} before, {words[-1]:.3f} after")


@app.command
def evaluate(
    run: Path,
    /,
    *,
    workspace: WorkspaceFlag,
    languages: str | None = None,
    predictions: Path | None = None,
    untrained: bool = False,
    device: DeviceFlag = None,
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
    wikiweave.use_device(device)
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
def suggest(
    run: Path,
    text: Annotated[str, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    workspace: WorkspaceFlag,
    lang: str,
    title: str | None = None,
    min_probability: float | None = None,
    wikitext: bool = False,
    device: DeviceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Find the words worth linking in plain text or wikitext.

    Parameters
    ----------
    run
        A training run's folder.
    text
        The text, a file that holds it, or - for standard input.
    lang
        The wiki that it is for.
    title
        The article that it is in, so that it does not link to itself.
    min_probability
        By default 0.5. Raise it for fewer and more reliable links.
    wikitext
        Print the text with the links added.
    """
    wikiweave.use_device(device)
    found = wikiweave.suggest_links(
        run, _text_of(text), lang, workspace, title=title, min_probability=min_probability
    )
    if found.unplaced:
        log.info("Left out, because markup prevents a link: %d", found.unplaced)
    if as_json:
        print_json(found)
    elif wikitext:
        print(found.wikitext, end="\n" if sys.stdout.isatty() else "")
    elif found.links:
        rows = ((k.anchor, k.title or "", k.concept, k.probability) for k in found.links)
        print_table(("words", "title", "concept", "probability"), rows)
    else:
        log.info("No link is likely enough. A lower --min-probability gives more.")


@app.command
def annotate(
    run: Path,
    file: Annotated[str, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    workspace: WorkspaceFlag,
    lang: str,
    out: Path | None = None,
    min_probability: float | None = None,
    device: DeviceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Find every mention in many texts, with its concept. It prints a JSON line for each.

    Parameters
    ----------
    run
        A training run's folder.
    file
        A text on each line, or JSON lines with `text`. Or - for standard input.
    lang
        The texts' language.
    out
        Write to this file instead. Repeating the command then resumes.
    min_probability
        By default 0.5. Raise it for fewer and more reliable mentions.
    """
    from wikiweave.links.annotation.files import annotated_lines

    wikiweave.use_device(device)

    if out:
        lines = wikiweave.annotate_file(
            run, file, lang, workspace, out, min_probability=min_probability
        )
        print_json({"file": out, "lines": lines}) if as_json else print(
            f"{out} has {lines:,} lines."
        )
        return
    for _, line in annotated_lines(
        wikiweave.LinkAnnotator(run, workspace), file, lang, min_probability
    ):
        print(line, flush=True)


def _text_of(argument: str) -> str:
    from wikiweave.corpus.parsing import read_wikitext

    if argument == "-":
        return read_wikitext(sys.stdin.buffer)
    # Unlike Path.is_file, this does not fail on text that is too long to be a name.
    if not os.path.isfile(argument):  # noqa: PTH113
        if re.fullmatch(r"[\w./~-]+\.(txt|md|wiki|wikitext)", argument):
            raise InputError(f"{argument}: no such file. Check the path.")
        return argument
    with Path(argument).open("rb") as file:
        return read_wikitext(file, argument)


@app.command
def stats(
    *,
    workspace: WorkspaceFlag,
    concepts: int = PAPER_CONCEPTS,
    languages: str | None = None,
    as_json: JsonFlag = False,
) -> None:
    """Count each language's training links, and its coverage of the vocabulary.

    Parameters
    ----------
    concepts
        The size of the vocabulary, at most.
    languages
        Count only these, as in en,de, or the set 15 or 100.
    """
    result = wikiweave.link_statistics(workspace, concepts=concepts, languages=listed(languages))
    if as_json:
        print_json(result)
        return
    print_table(
        ("wiki", "articles", "text bytes", "links", "concepts", "linked 10 times", "coverage"),
        ((lang, *vars(counts).values()) for lang, counts in result.languages.items()),
    )
    print(
        f"\nThe vocabulary has {result.concepts:,} concepts. Coverage is the share linked 10 times."
    )


@app.command
def export(
    run: Path,
    /,
    *,
    out: Path,
    workspace: Annotated[Path | None, Parameter(name=["--workspace", "-w"])] = None,
    as_json: JsonFlag = False,
) -> None:
    """Write the adapted encoder, with a model card, for `AutoModel.from_pretrained`.

    Parameters
    ----------
    run
        A training run's folder.
    out
        A new or empty folder.
    workspace
        Also evaluate on this workspace, for the card.
    """
    folder = wikiweave.export_encoder(run, out, workspace=workspace)
    print_json({"folder": folder}) if as_json else print(f"Wrote the encoder to {folder}")
