"""Templates for numbers with units, exponents, ranges and uncertainties."""

import re
from collections.abc import Mapping

from wikiweave.corpus.sites.language import language_of
from wikiweave.corpus.sites.site import Site
from wikiweave.corpus.wikitext.marks import GAP
from wikiweave.corpus.wikitext.numbers import measurement
from wikiweave.corpus.wikitext.rules.arguments import given, plain_values, positions

MAX_PARTS = 12

# Authors also write thousands as 21.088, so that form stays as it is.
_PLAIN_NUMBER = re.compile(r"[-−+]?(?![1-9]\d{0,2}\.\d{3}(?!\d))\d{1,30}+(?:\.\d++)?(?= [^\d]|$)")
_SCIENTIFIC = re.compile(r"([-−+]?[\d.,]++)[eE]\+?([-−]?\d++)(?= |$)")
_INTEGER = re.compile(r"[-−+]?\d++")
_CHARGE = re.compile(r"\d*+[-−+]")
_RANGE_WORDS = {
    **{word: f" {word} " for word in ("to", "and", "or", "by", "à", "et", "ou")},
    **dict.fromkeys(("-", "–"), "–"),
    **dict.fromkeys(("x", "×"), " × "),
    **dict.fromkeys(("±", "+-", "+/-"), " ± "),
    ",": ", ",
    "/": "/",
}


def number_text(value: str, site: Site) -> str:
    """Return a value with the wiki's separators, if it starts with a number that has none."""
    found = _PLAIN_NUMBER.match(value)
    return (
        language_of(site.lang).format_numbers(found[0]) + value[found.end() :] if found else value
    )


def converted(arguments: Mapping[str, str], site: Site) -> str | None:
    """Return the text of `{{convert|12|km|mi}}`."""
    values = plain_values(arguments, min(len(positions(arguments)), MAX_PARTS))
    return measurement(values, language_of(site.lang)) if values and values[0] else None


def uncertain_value(arguments: Mapping[str, str], site: Site) -> str | None:
    """Return the text of `{{val|12.4|0.3|e=6|u=L}}`."""
    values = plain_values(arguments, MAX_PARTS)
    if values is None or _lost(arguments, "e"):
        return None
    number, *others = [value for value in values if value] or [""]
    exponent = given(arguments, "e")
    if not exponent and (found := _SCIENTIFIC.fullmatch(number)):
        number, exponent = found.groups()
    if not others or (len(others) == 1 and others[0].startswith("(")):
        shown = number + "".join(others)
    else:
        if len(others) % 2 == 0 and all(word in _RANGE_WORDS for word in others[::2]):
            shown = number + "".join(_RANGE_WORDS.get(part, part) for part in others)
        elif len(others) == 1:
            shown = f"{number}±{others[0].lstrip('±')}"
        elif len(others) == 2:
            shown = f"{number} +{others[0].lstrip('+')} −{others[1].lstrip('-−')}"
        else:
            return None
        shown = f"({shown})" if exponent else shown
    shown = given(arguments, "p") + _times_ten(shown, exponent)
    unit, per = given(arguments, "u", "ul"), given(arguments, "up", "upl")
    space = "" if unit in ("", "%", "°", "‰") else " "
    return f"{shown}{space}{unit}{per and '/'}{per}{given(arguments, 's')}".strip()


def with_units(arguments: Mapping[str, str], site: Site) -> str | None:
    """Return the text of `{{unité|2.5|e=6|m|3|s|-1}}`, where a power may follow each unit."""
    values = plain_values(arguments, MAX_PARTS)
    if values is None or _lost(arguments, "e", *_RANGE_WORDS):
        return None
    number, *units = values
    if found := _SCIENTIFIC.match(number):
        shown = _times_ten(number_text(found[1], site), found[2]) + number[found.end() :]
    else:
        shown = number_text(number, site)
    for name, word in _RANGE_WORDS.items():
        if other := given(arguments, name):
            shown += word + number_text(other, site)
    shown = _times_ten(shown, given(arguments, "e"))
    for index, unit in enumerate(units):
        is_power = index % 2 and units[index - 1] and _INTEGER.fullmatch(unit)
        if is_power:
            shown += f"<sup>{unit}</sup>"
        elif unit:
            shown += f" {unit}"
    return shown.strip()


def fraction(arguments: Mapping[str, str], site: Site) -> str | None:
    """Return the text of `{{frac|2|1|2}}`. Its tags keep it apart from a number before it."""
    parts = list(filter(None, plain_values(arguments, 3) or []))
    if not parts:
        return None
    *whole, above, below = parts if len(parts) > 1 else ["1", *parts]
    above, below = (f"({part})" if re.search(r".[-−+ ]", part) else part for part in (above, below))
    return f"{''.join(whole)}{' ' * len(whole)}<sup>{above}</sup>/<sub>{below}</sub>"


def formula(arguments: Mapping[str, str], site: Site) -> str | None:
    """Return the text of `{{chem|S|O|4|2-}}`, whose charge must not join the count before it."""
    parts = plain_values(arguments, len(positions(arguments))) or []
    return "".join(f"<sup>{part}</sup>" if _CHARGE.fullmatch(part) else part for part in parts)


def _lost(arguments: Mapping[str, str], *names: str) -> bool:
    return any(GAP in arguments[n] and not given(arguments, n) for n in names if n in arguments)


def _times_ten(number: str, exponent: str) -> str:
    return f"{number}{number and '×'}10^{exponent}" if exponent else number
