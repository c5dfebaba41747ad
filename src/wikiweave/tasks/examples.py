"""What the readers give. Each example has an `id` and its `gold` answer."""

from dataclasses import dataclass
from typing import NamedTuple

Span = tuple[int, int]


class LanguageSplit(NamedTuple):
    """Which part of a file to read, for files that hold several."""

    lang: str
    split: str = "test"
    fused: bool = True
    """Whether UD's multiword tokens count as one word."""


@dataclass(frozen=True)
class TextPair:
    id: str
    first: str
    second: str
    gold: str


@dataclass(frozen=True)
class WordPair(TextPair):
    first_spans: list[Span]
    second_spans: list[Span]
    """In characters. A word may be in several pieces."""


@dataclass(frozen=True)
class TaggedSentence:
    id: str
    words: list[str]
    gold: list[str]


@dataclass(frozen=True)
class QAExample:
    id: str
    question: str
    context: str
    gold: list[str]
    start: int
    """Of the first answer."""


@dataclass(frozen=True)
class SenseInstance:
    id: str
    words: list[str]
    """The same list for all of a sentence's instances."""
    index: int
    entry: str
    """As in `bank#n`."""
    gold: list[str]


@dataclass(frozen=True)
class MinedSentence:
    id: str
    text: str
    is_english: bool
    gold: list[str]
    """The ids of its English translations."""


@dataclass(frozen=True)
class Document:
    id: str
    header: list[str]
    """Its comment lines."""
    words: list[str]
    notes: list[str]
    """The MISC column."""
    mentions: list[Span]
    """In words."""
    gold: list[str]
    """Each word's link, or `_`."""
