"""Link prediction on the held-out articles."""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from wikiweave.errors import InputError, require_neural_extra
from wikiweave.links.data.paragraphs import Kind, ParagraphReader, Split
from wikiweave.links.hits import HitCounter, LinkScores
from wikiweave.links.run_folder import open_run
from wikiweave.links.scoring import LinkPrediction, predict_links
from wikiweave.progress import progress
from wikiweave.storage import replacing
from wikiweave.workspace.folder import open_workspace


@dataclass(frozen=True, kw_only=True)
class LinkEvaluation:
    """Each field is by language, and leaves out those with no such links."""

    languages: dict[str, LinkScores]
    """The scored links: in prose of 80 characters or more, with no digit in the anchor."""
    dates: dict[str, LinkScores]
    """Links with a digit in the anchor."""
    list_items: dict[str, LinkScores]
    unscored: dict[str, dict[str, int]]
    """The held-out articles' other resolved links, by reason."""


def evaluate_links(
    run: str | Path,
    workspace: str | Path,
    *,
    languages: str | Sequence[str] | None = None,
    predictions: str | Path | None = None,
    untrained: bool = False,
) -> LinkEvaluation:
    """Return hit@1 and hit@10 by language. `untrained` scores the model before its first step.

    The file `predictions` gets a JSON line for each scored link. A run that was trained with
    `validation` is scored on the validation articles instead.
    """
    require_neural_extra("Evaluating a link model")
    record, ws = open_run(run), open_workspace(workspace)
    record.require_link_head()
    reader = ParagraphReader(ws, Split.scoring(record.config.validation), record.labels())
    skipped = {lang: Counter[str]() for lang in ws.chosen_languages(languages)}
    counters = {kind: {lang: HitCounter() for lang in skipped} for kind in get_args(Kind)}
    total = sum(
        len(paragraph.anchors)
        for lang, reasons in skipped.items()
        for paragraph in reader.by_kind(lang, reasons)
    )
    if not total:
        raise InputError(
            f"{ws.root}: no held-out article in {', '.join(skipped)} links to a concept that "
            f"{run} knows. Choose other --languages, or the workspace that it was trained on."
        )
    from wikiweave.links.model.checkpoints import load_model

    model, concepts = load_model(record, untrained=untrained), list(reader.labels)
    with ExitStack() as stack:
        scratch = stack.enter_context(replacing(Path(predictions))) if predictions else None
        lines = stack.enter_context(scratch.open("w", encoding="utf-8")) if scratch else None
        advance = stack.enter_context(progress("Predicting links", total))
        for lang in skipped:
            for predicted in predict_links(model, reader.by_kind(lang, Counter())):
                counters[predicted.kind][lang].add(
                    predicted.label, predicted.visible, predicted.masked
                )
                if lines and predicted.kind == "prose":
                    lines.write(_prediction_line(lang, predicted, concepts))
                advance(1)
    prose, dates, list_items = (
        {lang: scores for lang, counter in of_kind.items() if (scores := counter.scores()).links}
        for of_kind in counters.values()
    )
    unscored = {lang: dict(reasons) for lang, reasons in skipped.items() if reasons}
    return LinkEvaluation(languages=prose, dates=dates, list_items=list_items, unscored=unscored)


def _prediction_line(lang: str, predicted: LinkPrediction, concepts: Sequence[str]) -> str:
    prediction = {
        "lang": lang,
        "article": predicted.article,
        "anchor": predicted.anchor,
        "concept": concepts[predicted.label],
        "visible": [concepts[label] for label in predicted.visible],
        "masked": [concepts[label] for label in predicted.masked],
    }
    return json.dumps(prediction, ensure_ascii=False) + "\n"
