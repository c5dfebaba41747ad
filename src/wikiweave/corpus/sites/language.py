"""How a wiki's language writes numbers, dates and plurals, and what it calls parser functions."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path

import orjson

LANGUAGES_FILE = Path(__file__).with_name("languages.tsv")
"""A wiki's code and its JSON on each line, so that only one is decoded. `*` is English."""
_NUMBER = re.compile(r"(-?)(?:([0-9]+)(\.[0-9]*)?|(\.[0-9]+))")


@dataclass(frozen=True, kw_only=True)
class Language:
    words: Mapping[str, str]
    """MediaWiki's name of each function and variable, by spelling. Lower case means any case."""
    digits: str
    thousands: str
    decimal: str
    groups: Sequence[int]
    """The size of the last group of digits, and of the others."""
    min_grouping: int
    """How many digits must stand before the first separator."""
    plural_rules: Sequence[str]
    namespaces: Mapping[str, str]
    is_rtl: bool
    months: Sequence[str]
    genitive_months: Sequence[str]
    short_months: Sequence[str]
    days: Sequence[str]
    short_days: Sequence[str]
    list_words: Sequence[str]
    """A comma, `and`, and the space after it."""

    def format_numbers(self, text: str, grouped: bool = True) -> str:
        """Write each number in the text as `formatnum` does."""

        def formatted(number: re.Match[str]) -> str:
            sign, whole, fraction = number[1], number[2] or "", number[3] or number[4] or ""
            if grouped:
                # A full stop after the last digit ends a sentence.
                is_stop = fraction == "." and number[0] != text
                whole = self._grouped(whole)
                fraction = fraction if is_stop else fraction.replace(".", self.decimal)
            is_minus = sign and not text[number.start() - 1 : number.start()].isalnum()
            return ("−" if is_minus else sign) + self.in_own_digits(whole + fraction)

        return _NUMBER.sub(formatted, text)

    def parse_number(self, text: str) -> str:
        """The reverse of `format_numbers`."""
        western = dict(zip(map(ord, self.digits), "0123456789", strict=False))
        marks = {self.thousands: ",", self.decimal: ".", "−": "-"}
        plain = text.translate(western | {ord(own): m for own, m in marks.items() if len(own) == 1})
        return plain.replace(",", "")

    def in_own_digits(self, text: str) -> str:
        return text if self.digits[0] == "0" else text.translate(self._own_digits)

    def plural_form(self, number: Decimal) -> int:
        """Its place among the forms that `plural` is given."""
        tests = self._plural_tests
        return next((n for n, test in enumerate(tests) if test(number) != "other"), len(tests))

    def _grouped(self, whole: str) -> str:
        last, others = self.groups
        if len(whole) < last + self.min_grouping:
            return whole
        edges = [0, *reversed(range(len(whole) - last, 0, -others)), len(whole)]
        return self.thousands.join(whole[a:b] for a, b in pairwise(edges))

    @cached_property
    def _own_digits(self) -> dict[int, str]:
        return dict(zip(map(ord, "0123456789"), self.digits, strict=False))

    @cached_property
    def _plural_tests(self) -> list[Callable[[Decimal], str]]:
        from babel.plural import PluralRule

        return [PluralRule({"one": rule}) for rule in self.plural_rules]


@lru_cache(512)
def language_of(lang: str) -> Language:
    """A wiki that is newer than the bundled facts writes as English does."""
    lines = b"\n" + LANGUAGES_FILE.read_bytes()

    def facts(code: str) -> bytes:
        return lines.partition(f"\n{code}\t".encode())[2].partition(b"\n")[0] or b"{}"

    english, own = (orjson.loads(facts(code)) for code in ("*", lang))
    return Language(**english | own | {"words": english["words"] | own.get("words", {})})
