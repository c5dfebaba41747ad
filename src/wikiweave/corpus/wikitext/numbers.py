"""Measurements, as `convert` writes them."""

import re
from collections.abc import Sequence

from wikiweave.corpus.sites.language import Language

_AMOUNT = re.compile(r"[-−+]?[\d.,]")
_RANGE_WORDS = {
    **{word: f" {word} " for word in ("to", "and", "or", "by", "±")},
    **dict.fromkeys(("-", "–"), "–"),
    **dict.fromkeys(("x", "×"), " × "),
    "to(-)": " to ",
    "and(-)": " and ",
    "+/-": " ± ",
}
_SCALES = {"e3": "thousand ", "e6": "million ", "e9": "billion "}
_UNITS = {
    "C": "°C",
    "F": "°F",
    "C-change": "°C",
    "F-change": "°F",
    "kph": "km/h",
    "kn": "knots",
    "km2": "km²",
    "m2": "m²",
    "cm2": "cm²",
    "km3": "km³",
    "m3": "m³",
    "m3/s": "m³/s",
    "sqmi": "sq mi",
    "sqft": "sq ft",
    "sqkm": "km²",
    "cuft": "cu ft",
    "acre": "acres",
}


def measurement(values: Sequence[str], language: Language) -> str:
    """Return text such as `400 to 670 mm` or `5 ft 6 in`, without the converted value."""
    shown = ""
    for amount, word in zip(values[::2], [*values[1::2], ""], strict=False):
        # After the last unit come the units to convert to, or a precision on its own.
        if shown.endswith("\xa0") and not (word and _AMOUNT.match(amount) and word[0].isalpha()):
            break
        shown += amount if "," in amount else language.format_numbers(amount)
        shown += _RANGE_WORDS.get(word) or f" {_unit(word)}\xa0"
    return shown.strip()


def _unit(code: str) -> str:
    """Return a unit's text: `million km²` for `e6km2`."""
    unit = code[2:] if code[:2] in _SCALES else code
    return _SCALES.get(code[:2], "") + _UNITS.get(unit, unit)
