"""Answering one language's queries without any label that involves it."""

from collections.abc import Sequence

from wikiweave.progress import log
from wikiweave.sections.evaluation.metrics import Ranking
from wikiweave.sections.labels import Answers
from wikiweave.sections.ranking.model import SHIPPED_LANGUAGES, Model
from wikiweave.sections.ranking.scores import Scores
from wikiweave.sections.settings import LOCAL, Settings
from wikiweave.sections.training import (
    ENOUGH_ANSWERS,
    LabelledWikis,
    fit_model,
    right_answers,
    with_learned_rules,
)
from wikiweave.workspace.pairs import Pair

Rankings = dict[Pair, dict[str, Ranking]]
"""By the key of a source title."""


def model_without(
    lang: str, sets: Sequence[LabelledWikis], settings: Settings
) -> tuple[Model, str]:
    """The model, and how it was made."""
    start = None
    if lang not in SHIPPED_LANGUAGES:
        sets, start = sets[:1], Model.shipped(settings)
    answers = right_answers(sets, lang)
    if start is not None:
        how = f"shipped, which never saw {lang}"
        how += f", and tuned on {answers:,} answers" if answers else ""
    elif answers >= ENOUGH_ANSWERS:
        how = f"trained on {answers:,} answers without {lang}"
    else:
        log.warning("Too few labels without %s to train on. Its scores are not zero-shot.", lang)
        return Model.shipped(settings), f"shipped, whose training labels include {lang}"
    model = fit_model(sets, without=lang, start=start)
    return with_learned_rules(model, sets, settings.inference, without=lang, start=start), how


def rankings_from(
    lang: str, labelled: LabelledWikis, model: Model, inference: str, queries: Answers
) -> Rankings:
    """For the queries of one source language."""
    scores = {
        pair: Scores.joined(map(model.translations.scores, labelled.rows_of(pair, keys)))
        for pair, keys in queries.items()
        if pair[0] == lang
    }
    if inference != LOCAL:
        inferred = labelled.graph(model, inference).inferred(model.rules[inference])
        scores = {pair: local.revised(inferred[pair]) for pair, local in scores.items()}
    rankings: Rankings = {pair: {} for pair in scores}
    for pair, found in scores.items():
        source, target = map(labelled.wikis.lexicon, pair)
        for key in queries[pair].keys() & source.index.keys():
            own = found.of_source(source.index[key])
            keys = [target.keys[row] for row in own.target]
            rankings[pair][key] = list(zip(keys, own.probability.tolist(), strict=True))
    return rankings
