"""What each section holds, as terms."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

import pyarrow as pa

from wikiweave.sections.evidence.terms import TERMS, number_terms, term_of, word_terms

# A section's start says most about its topic, and reading more would cost more than it tells.
CHARACTERS_FOR_WORDS = 700
CHARACTERS_FOR_NUMBERS = 4_000
CHARACTERS_OF_LEAD = 200
MAX_TERMS = 200
KINDS = ("words", "numbers", "links")
CONTENT_SCHEMA = pa.schema(
    {"concept": pa.string(), "section": pa.int32(), "level": pa.int32(), "key": pa.string()}
    | {"characters": pa.int64()}
    | dict.fromkeys(KINDS, TERMS)
)


class SectionText(NamedTuple):
    section: int
    level: int
    key: str
    text: str


def article_contents(
    concept: str | None, sections: Sequence[SectionText], links: Mapping[int, Sequence[str]]
) -> Iterator[tuple[object, ...]]:
    """A row for the lead, and for each section of level 2 or 3 with its subsections counted in.

    `links` has the concepts that each section links to.
    """
    own = [_own_terms(section, links.get(section.section, ())) for section in sections]
    for start, section in enumerate(sections):
        if section.level == 0 or (section.level in (2, 3) and section.key):
            end = start + 1
            while section.level and end < len(sections) and sections[end].level > section.level:
                end += 1
            characters = sum(len(part.text) for part in sections[start:end])
            terms = map(_joined, zip(*own[start:end], strict=True))
            yield concept, section.section, section.level, section.key, characters, *terms


def _own_terms(section: SectionText, links: Sequence[str]) -> tuple[list[int], ...]:
    """By kind. Of the lead, only the start, which says what kind of subject the article has."""
    if section.level == 0:
        return word_terms(section.text[:CHARACTERS_OF_LEAD]), [], list(map(term_of, links[:4]))
    return (
        word_terms(section.text[:CHARACTERS_FOR_WORDS]),
        number_terms(section.text[:CHARACTERS_FOR_NUMBERS]),
        list(map(term_of, links)),
    )


def _joined(parts: Iterable[list[int]]) -> list[int]:
    """Each part gets an equal share of the limit."""
    filled = [part for part in parts if part]
    each = max(MAX_TERMS // max(len(filled), 1), 1)
    return list(islice(dict.fromkeys(chain.from_iterable(p[:each] for p in filled)), MAX_TERMS))
