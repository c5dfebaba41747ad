"""The numbers in titles, which name years, centuries, seasons and volumes."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wikiweave.vectors.arrays import Indices

_DIGITS = re.compile(r"\d{1,9}")
# `XVIIIe` has an ending. A single letter is a numeral only after a word, as in `Henry V`.
_ROMAN = re.compile(r"\b[IVX]{2,}(?=[a-zè]{0,3}\b)|(?<=\w )[IVX]$")
_ROMAN_VALUES = {"I": 1, "V": 5, "X": 10}


class TitleNumbers:
    def __init__(self, titles: Sequence[str]) -> None:
        found = list(map(numbers_in, titles))
        self.codes = np.array(list(map(hash, found)), np.int64)
        """Equal for titles that hold the same numbers."""
        self.has_any = np.array(list(map(bool, found)), np.bool_)
        # Wikis write both `1980s` and `'80s`.
        self._endings = [{number % 100 for number in numbers} for numbers in found]

    def exclude(self, rows: Indices, other: "TitleNumbers", theirs: Indices) -> NDArray[np.bool_]:
        """For each pair, whether both have numbers and share none, as `2000` and `2001` do."""
        is_excluded = self.has_any[rows] & other.has_any[theirs]
        pairs = zip(rows[is_excluded].tolist(), theirs[is_excluded].tolist(), strict=True)
        is_excluded[is_excluded] = [
            self._endings[a].isdisjoint(other._endings[b]) for a, b in pairs
        ]
        return is_excluded


def numbers_in(title: str) -> tuple[int, ...]:
    """In any script's digits, and then in Roman numerals."""
    return (*map(int, _DIGITS.findall(title)), *map(_roman_value, _ROMAN.findall(title)))


def _roman_value(numeral: str) -> int:
    values = [_ROMAN_VALUES[letter] for letter in numeral]
    return sum(-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True))
