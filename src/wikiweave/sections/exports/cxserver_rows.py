"""The rows of cxserver's table, whichever database holds it."""

from collections.abc import Iterator
from typing import NamedTuple

from wikiweave.languages import language_code
from wikiweave.progress import progress
from wikiweave.sections.labels.cxserver_usage import exported_frequencies
from wikiweave.sections.titles.answers import trusted
from wikiweave.sections.titles.index import TitleIndex


class CxserverRow(NamedTuple):
    source_language: str
    target_language: str
    source_title: str
    target_title: str
    frequency: int


def trusted_rows(index: TitleIndex, top: int, min_probability: float) -> Iterator[CxserverRow]:
    """Yield each title's trusted candidates, under the language codes that cxserver asks for."""
    pairs = index.aligned_pairs()
    with progress("Exporting", len(pairs)) as advance:
        for pair in pairs:
            source, target = map(language_code, pair)
            for title in index.table(pair, 1)["source_title"].to_pylist():
                strong = trusted(index.candidates(pair, title))
                kept = [c for c in strong if c.probability >= min_probability][:top]
                for candidate, frequency in zip(kept, exported_frequencies(len(kept)), strict=True):
                    yield CxserverRow(source, target, title, candidate.title, frequency)
            advance(1)
