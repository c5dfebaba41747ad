"""Baseline predictions, which need no model. A trained model should beat them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from wikiweave.tasks.examples import LanguageSplit, TaggedSentence
from wikiweave.tasks.formats.scoring import Answers
from wikiweave.tasks.job import SolverInput

NAMES = {
    "senses": "first sense",
    "titles": "the lemma",
    "word pairs": "commonest label",
    "text pairs": "commonest label",
    "tagging": "word's commonest tag",
    "questions": "whole passage",
}


def predict(job: SolverInput, part: LanguageSplit, examples: Sequence[Any]) -> Answers:
    """Return the baseline's answers, or none for a task that is not trained."""
    match job.task.kind:
        case "senses":
            senses = job.data.inventory(part.lang).senses
            return {example.id: senses.get(example.entry, [])[:1] for example in examples}
        case "titles":
            return {example.id: [example.lemma.lower().replace(" ", "_")] for example in examples}
        case "word pairs" | "text pairs":
            known = job.training or [example for dev in job.tuning.values() for example in dev]
            ((label, _),) = Counter(example.gold for example in known).most_common(1)
            return {example.id: label for example in examples}
        case "tagging":
            return _commonest_tags(job.training, examples)
        case "questions":
            return {example.id: example.context for example in examples}
    return {}


def _commonest_tags(
    training: Sequence[TaggedSentence], examples: Sequence[TaggedSentence]
) -> Answers:
    seen, overall = defaultdict[str, Counter[str]](Counter), Counter[str]()
    for sentence in training:
        overall.update(sentence.gold)
        for word, tag in zip(sentence.words, sentence.gold, strict=True):
            seen[word][tag] += 1
    return {e.id: [seen.get(w, overall).most_common(1)[0][0] for w in e.words] for e in examples}
