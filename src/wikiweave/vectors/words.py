"""Dividing text into words, also where a script has no spaces."""

from itertools import accumulate

from icu4py.breakers import WordBreaker

from wikiweave.languages import title_key


def words_of(text: str) -> list[str]:
    """Return the words, case-folded.

    ICU chooses its dictionary by script, so no language is needed.
    """
    # ICU keeps `l'histoire` whole.
    parts = WordBreaker(title_key(text).replace("'", " ").replace("’", " "), "und")
    return [part for part in parts if part[0].isalnum()]


def word_spans(text: str) -> list[tuple[int, int]]:
    """Return where each word starts and ends."""
    parts = list(WordBreaker(text.replace("'", " ").replace("’", " "), "und"))
    ends = accumulate(map(len, parts))
    return [(end - len(p), end) for p, end in zip(parts, ends, strict=True) if p[0].isalnum()]
