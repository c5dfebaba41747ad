"""The examples that the task readers return. Each has an `id` and a `gold` answer."""

from dataclasses import dataclass
from typing import NamedTuple

Span = tuple[int, int]


class LanguageSplit(NamedTuple):
    """One language's train, dev or test data. Some files hold several."""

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
    """Character offsets of the target word, which may be in several pieces."""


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
    """The character offset of the first answer."""


@dataclass(frozen=True)
class SenseInstance:
    id: str
    words: list[str]
    """The same list for all of a sentence's instances."""
    index: int
    entry: str
    """The lemma and part of speech, such as `bank#n`."""
    gold: list[str]


@dataclass(frozen=True)
class Mention:
    id: str
    text: str
    span: Span
    lemma: str
    gold: list[str]
    """Wikipedia titles, in lower case and with underscores."""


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
    """Word offsets."""
    gold: list[str]
    """Each word's link, or `_`."""
