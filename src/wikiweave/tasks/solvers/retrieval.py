"""Tatoeba and BUCC: a sentence's vector is the mean of one layer's states."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from wikiweave.tasks.examples import LanguageSplit, MinedSentence, TextPair
from wikiweave.tasks.job import Predictions, Predictor, SolverInput
from wikiweave.tasks.mining import best_threshold, mine
from wikiweave.tasks.solvers.encoding import TaskEncoder
from wikiweave.vectors.arrays import Vectors, unit_length


class SentenceEncoder:
    def __init__(self, job: SolverInput) -> None:
        self._encoder, self._task = TaskEncoder(job.model, job.recipe.max_length), job.task.name
        self._layer = -1 if job.recipe.layer is None else job.recipe.layer
        self._encoder.layer_number(self._layer)

    def vectors(self, texts: Sequence[str], part: LanguageSplit, counts: Counter[str]) -> Vectors:
        """Return a unit vector for each text. Special tokens count in the mean, as in XTREME."""
        encoder, items = self._encoder, []
        for tokens, _ in encoder.subwords(texts):
            counts["sentences shortened to fit"] += len(tokens) > encoder.token_budget(1)
            items.append(encoder.with_special_tokens(tokens[: encoder.token_budget(1)])[0])
            items[-1].groups = [list(range(len(items[-1].tokens)))]
        vectors = np.zeros((len(texts), encoder.width), np.float32)
        for row, means in encoder.read(items, f"{self._task}, {part.lang}", [self._layer]):
            vectors[row] = means[0].cpu().numpy()
        return unit_length(vectors)


def retrieval(job: SolverInput) -> Predictor:
    encoder = SentenceEncoder(job)

    def predict(part: LanguageSplit, pairs: Sequence[TextPair]) -> Predictions:
        counts, texts = Counter[str](), [p.first for p in pairs] + [p.second for p in pairs]
        english, others = np.split(encoder.vectors(texts, part, counts), 2)
        nearest = (english @ others.T).argmax(1)
        return Predictions(
            {p.id: pairs[row].id for p, row in zip(pairs, nearest, strict=True)}, counts
        )

    return predict


def mining(job: SolverInput) -> Predictor:
    encoder = SentenceEncoder(job)

    def mined(
        part: LanguageSplit, sentences: Sequence[MinedSentence], counts: Counter[str]
    ) -> list[tuple[float, MinedSentence, str]]:
        """Return the mined pairs with their margins, without those whose text occurs twice."""
        copies = Counter((sentence.is_english, sentence.text) for sentence in sentences)
        distinct = {(sentence.is_english, sentence.text): sentence for sentence in sentences}
        others, english = (
            [s for s in distinct.values() if s.is_english == e] for e in (False, True)
        )
        vectors = encoder.vectors([sentence.text for sentence in others + english], part, counts)
        return [
            (margin, others[row], english[column].id)
            for margin, row, column in mine(vectors[: len(others)], vectors[len(others) :])
            if copies[False, others[row].text] == copies[True, english[column].text] == 1
        ]

    def predict(part: LanguageSplit, scored: Sequence[MinedSentence]) -> Predictions:
        """`scored` is the test set, or half the sample, whose other half sets the threshold."""
        counts, sample_part = Counter[str](), part._replace(split="dev")
        sample = job.data.required(sample_part)
        found = mined(sample_part, sample, counts)
        ids = {sentence.id for sentence in scored} if part.split == "dev" else set()
        tuning = [pair for pair in found if pair[1].id not in ids]
        threshold = best_threshold(
            [margin for margin, _, _ in tuning],
            [english in sentence.gold for _, sentence, english in tuning],
            sum(len(sentence.gold) for sentence in sample if sentence.id not in ids),
        )
        tested = (
            [pair for pair in found if pair[1].id in ids] if ids else mined(part, scored, counts)
        )
        return Predictions({s.id: [e] for margin, s, e in tested if margin >= threshold}, counts)

    return predict
