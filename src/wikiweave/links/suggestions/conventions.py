"""What style guides say not to link, however often editors do: dates, and units after a number."""

import re
from functools import cache

from wikiweave.corpus.wikitext.rules.locales import locale_of
from wikiweave.links.mentions.candidates import LinkCandidate
from wikiweave.links.mentions.words import Words
from wikiweave.vectors.words import words_of

_NUMBER = re.compile(r"\d+(?:[^\W\d\u2e80-\U0010ffff]{1,3}\b)?|\b[IVX]+(?:e|er|ème)?\b")
# As after 平成 in 平成3年.
_YEAR_OF_AN_ERA = re.compile(r"(?:\d\d?|元)年")
_PERIODS = "century", "decade", "year", "month", "day"
_AFTER_A_NUMBER = re.compile(r"\d[万億千百]?[ \xa0\u202f-]?\Z")


def is_date(span: LinkCandidate, words: Words, lang: str, english_title: str | None) -> bool:
    """Whether the words, or the title of what they name, are only numbers and calendar words."""
    if _YEAR_OF_AN_ERA.match(words.text, span.range_in(words)[1]):
        return True
    names = (span.phrase, lang), (span.title, lang), (english_title, "en")
    return any(_is_date(name, code) for name, code in names if name)


def is_unit(span: LinkCandidate, words: Words, lang: str, english_title: str | None) -> bool:
    phrase = span.phrase.lstrip("0123456789., ")
    names = [(phrase, lang), (phrase, "en"), (span.title, lang), (english_title, "en")]
    if phrase == span.phrase and not _follows_a_number(words, span.first):
        # As in `100 degrees Celsius`.
        is_second = span.first > 0 and _follows_a_number(words, span.first - 1)
        names = [(words.between(span.first - 1, span.end), lang)] if is_second else []
    return any(_key(name) in _unit_names(code) for name, code in names if name)


def _follows_a_number(words: Words, word: int) -> bool:
    start = words.spans[word][0]
    return bool(_AFTER_A_NUMBER.search(words.text, max(start - 3, 0), start))


def _is_date(name: str, lang: str) -> bool:
    named, beside_numbers = _calendar_words(lang)
    rest, numbers = _NUMBER.subn(" ", name)
    words = set(words_of(rest))
    return words <= (named | beside_numbers if numbers else named) and bool(numbers or words)


@cache
def _calendar_words(lang: str) -> tuple[frozenset[str], frozenset[str]]:
    """Return the names of months and days, and the other words of dates, from Unicode's CLDR."""
    if (locale := locale_of(lang)) is None:
        return frozenset(), frozenset()
    forms = (
        table[use]["wide"]
        for table in (locale.months, locale.days)
        for use in ("format", "stand-alone")
    )
    named = " ".join(name for form in forms for name in form.values())
    patterns = (locale.date_formats["long"].pattern, *locale.eras["abbreviated"].values())
    others = " ".join(
        [*patterns, *(name for unit in _PERIODS for name in _names(lang, f"duration-{unit}"))]
    )
    return frozenset(words_of(_NUMBER.sub(" ", named))) - {"月"}, frozenset(
        words_of(re.sub(r"\b[dMy]+\b|[dMy]+(?=[^\x00-\u2e7f])", " ", others))
    )


@cache
def _unit_names(lang: str) -> frozenset[str]:
    if (locale := locale_of(lang)) is None:
        return frozenset()
    names = {_key(name) for unit in locale.unit_display_names for name in _names(lang, str(unit))}
    names |= {_key(name) for name in locale.currencies.values()}
    # CLDR's English is American, and Wikipedia's titles are not.
    british = {name.replace("meter", "metre").replace("liter", "litre") for name in names}
    return frozenset(names | (british | {"tonne", "tonnes"} if lang == "en" else set()))


def _names(lang: str, unit: str) -> list[str]:
    from babel.units import UnknownUnitError, format_unit

    try:
        shown = (
            format_unit(n, unit, length, locale=locale_of(lang))
            for n in (1, 2, 5)
            for length in ("long", "short")
        )
        return [re.sub(r"^\W*\d\s*", "", name) for name in shown]
    except UnknownUnitError:
        return []


def _key(name: str) -> str:
    return name.partition(" (")[0].casefold().replace(" ", "").replace("\xa0", "")
