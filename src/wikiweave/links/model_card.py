"""The README of an exported encoder."""

import json
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path

from wikiweave.links.evaluate import LinkEvaluation
from wikiweave.links.run_folder import LinkRun
from wikiweave.templates import render
from wikiweave.vectors.models import model_file

OBJECTIVES = {
    "links": "the concept that each link points to",
    "mlm": "masked words",
    "links+mlm": "masked words, and the concept that each link points to",
}


def model_card(run: LinkRun, evaluation: LinkEvaluation | None, layers: int) -> str:
    from_hub = not Path(run.model).is_absolute()
    measured = [check for check in run.checks if check.figures()]
    settings = {name: value for name, value in asdict(run.config).items() if value is not None}
    if run.config.section_pairs:
        settings["section_pairs"] = Path(run.config.section_pairs).name
    settings["leave_out"] = [Path(path).name for path in run.config.leave_out]
    return render(
        "links/model_card.md.jinja",
        {"share": "{:.3f}".format},
        run=run,
        layers=layers,
        # A card gets published, and a path on this machine should not be.
        base=run.model if from_hub else Path(run.model).name,
        from_hub=from_hub,
        licence=_licence_of(run.model),
        version=version("wikiweave"),
        aim=OBJECTIVES[run.config.objective],
        split="validation" if run.config.validation else "held-out",
        checks=measured[:1] + measured[1:][-1:],
        evaluation=evaluation,
        settings={name: json.dumps(value) for name, value in settings.items()},
    )


def _licence_of(model: str) -> str | None:
    """Return the licence in the base model's card, if it has a card that can be read."""
    from huggingface_hub.repocard import metadata_load

    card = model_file(model, "README.md")
    return (metadata_load(card) or {}).get("license") if card else None
