"""Answering one language's queries without any label that involves it."""

from collections.abc import Sequence

from wikiweave.languages import title_key
from wikiweave.progress import log
from wikiweave.sections.alignment.setup import RankingSetup
from wikiweave.sections.evaluation.metrics import Ranking
from wikiweave.sections.labels.files import Answers
from wikiweave.sections.ranking.ranker import Ranker
from wikiweave.sections.ranking.scores import KEPT_CANDIDATES, Scores
from wikiweave.sections.ranking.training import (
    MIN_ANSWERS,
    LabelledWikis,
    count_answers,
    train_ranker,
    with_learned_rules,
)
from wikiweave.sections.settings import LOCAL
from wikiweave.sections.titles.answers import Candidate
from wikiweave.sections.titles.on_demand import as_guesses
from wikiweave.workspace.pairs import Pair

# Those of the labels that the bundled rankers were trained on.
TRAINED_LANGUAGES = ("ar", "en", "es", "fr", "ja", "ru")

Rankings = dict[Pair, dict[str, Ranking]]
"""By the key of a source title."""


def ranker_without(
    lang: str, sets: Sequence[LabelledWikis], setup: RankingSetup
) -> tuple[Ranker, str]:
    """A ranker that saw no label with this language, if one can be had, and how it was made."""
    start = None if lang in TRAINED_LANGUAGES else setup.bundled_ranker()
    sets = sets[:1] if start else sets
    if (answers := count_answers(sets, lang)) >= MIN_ANSWERS:
        ranker = train_ranker(sets, without=lang, start=start)
        inference = setup.settings.inference
        ranker = with_learned_rules(ranker, sets, inference, without=lang, start=start)
        if start:
            return ranker, f"shipped, which never saw {lang}, and tuned on {answers:,} answers"
        return ranker, f"trained on {answers:,} answers without {lang}"
    if start:
        return start, f"shipped, which never saw {lang}"
    log.warning("Too few labels without %s to train on. Its scores are not zero-shot.", lang)
    return setup.bundled_ranker(), f"shipped, whose training labels include {lang}"


def rankings_from(
    lang: str, labelled: LabelledWikis, ranker: Ranker, inference: str, queries: Answers
) -> Rankings:
    """What `lookup` would answer to this language's queries, with this ranker and no labels."""
    scores = {
        pair: Scores.joined(ranker.score(pair, rows) for rows in labelled.rows_of(pair, keys))
        for pair, keys in queries.items()
        if pair[0] == lang
    }
    if inference != LOCAL:
        inferred = labelled.graph(ranker, inference).inferred(ranker.rules[inference])
        scores = {pair: local.revised(inferred[pair]) for pair, local in scores.items()}
    rankings: Rankings = {pair: {} for pair in scores}
    for pair, found in scores.items():
        source, target = map(labelled.wikis.lexicon, pair)
        for key in queries[pair].keys() & source.index.keys():
            guesses = as_guesses(found.of_source(source.index[key]), target)
            rankings[pair][key] = as_ranking(guesses)
    return rankings


def as_ranking(candidates: Sequence[Candidate]) -> Ranking:
    return [(title_key(c.title), c.probability) for c in candidates[:KEPT_CANDIDATES]]
