"""Entity linking: a link model names the concept of each gold mention."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from wikiweave.tasks.examples import Document, LanguageSplit, Span
from wikiweave.tasks.formats.hipe import NIL, NO_LINK
from wikiweave.tasks.job import Predictions, Predictor, SolverInput

# This threshold is not tuned, since the English set has no training split.
MIN_PROBABILITY = 0.5
BROKEN_WORD = "¬"


def linking(job: SolverInput) -> Predictor:
    assert job.model.load_linker
    linker = job.model.load_linker()

    def predict(part: LanguageSplit, documents: Sequence[Document]) -> Predictions:
        guesses = iter(linker.link([_text_with_mentions(document) for document in documents]))
        answers, linked, known, right = {}, 0, 0, 0
        for document in documents:
            answers[document.id] = links = [NO_LINK] * len(document.words)
            for (start, end), (concept, probability) in zip(
                document.mentions, guesses, strict=False
            ):
                links[start:end] = [concept if probability >= MIN_PROBABILITY else NIL] * (
                    end - start
                )
                gold = document.gold[start]
                linked += gold not in (NIL, NO_LINK)
                known += gold in linker.concepts
                right += gold == concept
        figures = {
            "vocabulary_coverage": 100 * known / max(linked, 1),
            "accuracy_in_vocabulary": 100 * right / max(known, 1),
        }
        return Predictions(answers, figures=figures)

    return predict


def _text_with_mentions(document: Document) -> tuple[str, list[Span]]:
    pieces = list(_pieces(document))
    starts = [0, *accumulate(map(len, pieces))]
    spans = [(starts[a], starts[b - 1] + len(pieces[b - 1].rstrip())) for a, b in document.mentions]
    return "".join(pieces), spans


def _pieces(document: Document) -> Iterator[str]:
    """Yield each word with the space after it. Words that a line break split are joined again."""
    for word, note in zip(document.words, document.notes, strict=True):
        yield "" if word == BROKEN_WORD else word if "NoSpaceAfter" in note else f"{word} "
