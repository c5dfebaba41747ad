"""A text as words, with the phrases that they form and the kinds of gap between them."""

import unicodedata
from collections.abc import Iterator
from functools import cache, cached_property

from wikiweave.vectors.words import word_spans

MAX_WORDS = 6


class Words:
    def __init__(self, text: str) -> None:
        self.text, self.spans = text, word_spans(text)
        self.words = [text[start:end] for start, end in self.spans]

    def __len__(self) -> int:
        return len(self.spans)

    def between(self, first: int, end: int) -> str:
        return self.text[self.spans[first][0] : self.spans[end - 1][1]]

    def phrases_from(self, first: int) -> Iterator[str]:
        """Yield the phrases that start at a word, shortest first."""
        start = self.spans[first][0]
        return (self.text[start:end] for _, end in self.spans[first : first + MAX_WORDS])

    @cached_property
    def gaps(self) -> list[str]:
        """What stands before each word, and after the last. A line break stands at both ends."""
        ends, starts = (
            [0, *(e for _, e in self.spans)],
            [*(s for s, _ in self.spans), len(self.text)],
        )
        gaps = [self.text[end:start] for end, start in zip(ends, starts, strict=True)]
        gaps[0] = "\n" + gaps[0]
        gaps[-1] += "\n"
        return gaps

    def boundary(self, word: int) -> str:
        """Return the kind of boundary before a word, such as a space between two capitals."""
        if "\n" in (gap := self.gaps[word]):
            return "\n"
        left, right = self.words[word - 1], self.words[word]
        return f"\n{shape(left[-1] if not gap else left[0])}|{gap[:2]}|{shape(right[0])}"


@cache
def shape(character: str) -> str:
    """Return `digit`, `upper`, `lower`, or the script of a letter that has no case."""
    if character.isdigit():
        return "digit"
    if character.isupper() or character.islower():
        return "upper" if character.isupper() else "lower"
    return unicodedata.name(character, "").replace("-", " ").partition(" ")[0]
