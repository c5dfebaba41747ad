"""How sure an answer is, in the same word on every page."""

from collections.abc import Mapping
from typing import Literal

from wikiweave.languages import title_key
from wikiweave.sections.matching.matcher import MIN_CERTAINLY_PRESENT
from wikiweave.sections.titles.answers import MIN_CONFIDENT, Candidate
from wikiweave.sections.titles.index import TitleIndex

Confidence = Literal["confirmed", "very_likely", "uncertain", "weak_guess"]


def confidence(probability: float, origin: str | None = None) -> Confidence:
    """Return the key of a message."""
    if origin == "label":
        return "confirmed"
    if probability >= MIN_CERTAINLY_PRESENT:
        return "very_likely"
    return "uncertain" if probability >= MIN_CONFIDENT else "weak_guess"


def best_support(
    index: TitleIndex, lang: str, title: str, headings: Mapping[str, str]
) -> Candidate | None:
    """Return a suggested title as the likeliest answer to any of its headings in other wikis."""
    answers = (c for other, own in headings.items() for c in index.candidates((other, lang), own))
    same = (candidate for candidate in answers if title_key(candidate.title) == title_key(title))
    return max(same, key=lambda candidate: candidate.probability, default=None)
