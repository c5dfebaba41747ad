"""Which solver a task gets."""

from collections.abc import Callable
from functools import partial

from wikiweave.tasks.job import Predictor, SolverInput
from wikiweave.tasks.solvers import answer_spans, classifiers, linking, probes, retrieval, senses
from wikiweave.tasks.solvers.fine_tuning import fine_tuned
from wikiweave.tasks.solvers.subword_matches import subword_matches
from wikiweave.tasks.task import Kind


def _text_pairs(job: SolverInput) -> Predictor:
    if job.recipe.pair_head == "subword-matches":
        return subword_matches(job)
    return fine_tuned(classifiers.text_pairs, job)


def _word_pairs(job: SolverInput) -> Predictor:
    if job.recipe.pair_head == "cosine":
        return probes.word_cosines(job)
    return fine_tuned(classifiers.word_pairs, job)


SOLVERS: dict[Kind, Callable[[SolverInput], Predictor]] = {
    "senses": senses.senses,
    "word pairs": _word_pairs,
    "titles": probes.nearest_titles,
    "text pairs": _text_pairs,
    "tagging": partial(fine_tuned, classifiers.tagging),
    "questions": partial(fine_tuned, answer_spans.questions),
    "retrieval": retrieval.retrieval,
    "mining": retrieval.mining,
    "linking": linking.linking,
}
