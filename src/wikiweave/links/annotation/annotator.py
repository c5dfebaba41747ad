"""Finding the mentions in plain texts."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from wikiweave.errors import InputError
from wikiweave.links.mentions.finder import (
    MAX_CHARACTERS,
    Measured,
    MentionFinder,
    check_probability,
)
from wikiweave.links.mentions.ranker import probabilities
from wikiweave.links.mentions.wiki import Wiki
from wikiweave.links.mentions.words import Words
from wikiweave.links.suggestions.suggest import SuggestedLink

MIN_PROBABILITY = 0.5
CHARACTERS_PER_BATCH = 60_000
TEXTS_PER_BATCH = 2_000


class LinkAnnotator:
    """Keeps the model loaded, for many texts."""

    def __init__(self, run: str | Path, workspace: str | Path) -> None:
        self.finder = MentionFinder(run, workspace)

    def annotate(
        self, texts: Iterable[str], lang: str, *, min_probability: float | None = None
    ) -> Iterator[list[SuggestedLink]]:
        """Yield each text's mentions, which do not overlap. Texts are read a batch ahead."""
        check_probability(min_probability)
        least = MIN_PROBABILITY if min_probability is None else min_probability
        wiki = self.finder.wiki(lang)
        batches = _batches([texts] if isinstance(texts, str) else texts)
        return (links for batch in batches for links in self._annotated(batch, wiki, least))

    def _annotated(self, batch: list[Words], wiki: Wiki, least: float) -> list[list[SuggestedLink]]:
        measured = iter(self.finder.measure(self.finder.read(list(filter(None, batch))), wiki))
        return [_mentions(next(measured), least) if words else [] for words in batch]


def _mentions(measured: Measured, least: float) -> list[SuggestedLink]:
    links, taken = [], set[int]()
    likely = [(span, p) for span, p in probabilities(measured, "mention").items() if p >= least]
    for span, probability in sorted(likely, key=lambda scored: -scored[1]):
        if taken.isdisjoint(range(span.first, span.end)):
            taken.update(range(span.first, span.end))
            start, end = span.range_in(measured.words)
            links.append(
                SuggestedLink(
                    start=start,
                    end=end,
                    anchor=span.phrase,
                    concept=span.concept,
                    title=span.title,
                    probability=round(probability, 4),
                )
            )
    return sorted(links, key=lambda link: link.start)


def _batches(texts: Iterable[str]) -> Iterator[list[Words]]:
    batch, characters = list[Words](), 0
    try:
        for text in texts:
            if len(text) > MAX_CHARACTERS:
                raise InputError(f"A text is over {MAX_CHARACTERS:,} characters. Divide it.")
            batch.append(Words(text))
            characters += len(text)
            if characters >= CHARACTERS_PER_BATCH or len(batch) == TEXTS_PER_BATCH:
                yield batch
                batch, characters = [], 0
    except InputError:
        # The texts before a bad one still get their answers.
        yield batch
        raise
    if batch:
        yield batch
