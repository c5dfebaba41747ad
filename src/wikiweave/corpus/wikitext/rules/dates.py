"""Date templates. An age is never shown, since it depends on the day of reading."""

import re
from collections.abc import Mapping
from datetime import date
from functools import cache

from wikiweave.corpus.sites.site import Site
from wikiweave.corpus.wikitext.rules.arguments import given, is_set, plain_values
from wikiweave.corpus.wikitext.rules.locales import locale_of

_ISO = re.compile(r"(\d{3,4})-(\d\d?)(?:-(\d\d?))?")
_DAY_FIRST = re.compile(r"(\d\d?)[./-](\d\d?)[./-](\d{3,4})")
_NUMBER = re.compile(r"\d{1,4}")
_ENGLISH = ("en", "simple")
_FIRST_DAY = {"fr": "1er", "it": "1º"}
# CLDR's abbreviation of "year", which the wikis leave out.
_YEAR_WORD = re.compile(r"\s[гр]\.$")
_LEAP_YEAR = 2000


def year_first(arguments: Mapping[str, str], site: Site) -> str | None:
    """Return the text of `{{birth date|1921|3|4}}`."""
    if (values := plain_values(arguments, 3)) is None:
        return None
    year, month, day = (
        value or given(arguments, name)
        for value, name in zip(values, ("year", "month", "day"), strict=True)
    )
    is_day_first = is_set(arguments, "df") or given(arguments, "format") == "dmy"
    if year and not _NUMBER.fullmatch(year):
        # Numbers after it would be a month and a day, which cannot be joined to it.
        return None if month.isdecimal() else _written_date(year, site.lang, is_day_first)
    if _is_year(day) and not _is_year(year):
        year, day = day, year
    return _date_text(year, month, day, site.lang, is_day_first) if year else None


def day_first(arguments: Mapping[str, str], site: Site) -> str | None:
    """Return the text of `{{date|4|3|1921}}`, or of a date in one argument."""
    if (values := plain_values(arguments, 3)) is None:
        return None
    day, month, year = values
    is_day_first = month.lower() != "mdy"
    if _month_number(day, site.lang) and _is_year(month):
        day, month, year = "", day, month
    elif _is_year(day):
        day, year = (year, day) if month.isdecimal() else ("", day)
        month = month if _month_number(month, site.lang) else ""
    elif len(day) > len("1er") and not _month_number(month, site.lang):
        return _written_date(day, site.lang, is_day_first)
    elif day and not month:
        return None if year else day
    return _date_text(year, month, day, site.lang, is_day_first)


def as_of(arguments: Mapping[str, str], site: Site) -> str | None:
    if alternative := given(arguments, "alt"):
        return alternative
    if not (values := plain_values(arguments, 3)) or not values[0]:
        return None
    year, month, day = values
    is_day_first = given(arguments, "df").lower() not in ("us", "mdy")
    if not (when := _date_text(year, month, day, site.lang, is_day_first)):
        return None
    start = "Since" if is_set(arguments, "since") else "As of"
    start = "" if is_set(arguments, "bare") else start.lower() if is_set(arguments, "lc") else start
    return " ".join(filter(None, (start, given(arguments, "pre"), when))) + given(arguments, "post")


def _is_year(value: str) -> bool:
    return bool(_NUMBER.fullmatch(value)) and int(value) > 31


def _written_date(written: str, lang: str, is_day_first: bool) -> str:
    if found := _ISO.fullmatch(written):
        year, month, day = found.groups("")
    elif lang not in _ENGLISH and (found := _DAY_FIRST.fullmatch(written)):
        day, month, year = found.groups()
    else:
        return written
    return _date_text(year, month, day, lang, is_day_first) or written


def _date_text(year: str, month: str, day: str, lang: str, is_day_first: bool) -> str | None:
    """Return the date as the language writes it, or None if it is no date."""
    if not month:
        return year or None
    number = _month_number(month, lang)
    if number and all(_NUMBER.fullmatch(part) for part in (year, day) if part):
        try:
            when = date(int(year or _LEAP_YEAR), number, int(day or 1))
        except ValueError:
            return None
        return _formatted(when, bool(year), bool(day), lang, is_day_first)
    if month.isdecimal():
        if not (number and locale_of(lang)):
            return None
        month = _formatted(date(_LEAP_YEAR, number, 1), False, False, lang, is_day_first)
    return " ".join(filter(None, (day, month, year)))


def _formatted(when: date, has_year: bool, has_day: bool, lang: str, is_day_first: bool) -> str:
    from babel.dates import format_date

    if (locale := locale_of(lang)) is None:
        return when.isoformat()[0 if has_year else 5 : 10 if has_day else 7]
    if lang in _ENGLISH and is_day_first and has_day:
        pattern = "d MMMM y" if has_year else "d MMMM"
    elif has_year and has_day:
        pattern = "long"
    elif has_year or has_day:
        skeletons, (wide, short) = locale.datetime_skeletons, ("yMMMM", "yMMM")
        if has_day:
            wide, short = "MMMMd", "MMMd"
        found = skeletons.get(wide) or skeletons[short]
        pattern = re.sub(r"M{3,}|L{3,}", lambda letters: letters[0][0] * 4, found.pattern)
    else:
        pattern = "LLLL"
    shown = _YEAR_WORD.sub("", format_date(when, pattern, locale))
    if has_day and when.day == 1 and lang in _FIRST_DAY:
        return _FIRST_DAY[lang] + shown.removeprefix("1")
    return shown


def _month_number(month: str, lang: str) -> int | None:
    if _NUMBER.fullmatch(month):
        return int(month) if 1 <= int(month) <= 12 else None
    return _month_numbers(lang).get(month.lower().rstrip("."))


@cache
def _month_numbers(lang: str) -> dict[str, int]:
    return {
        name.lower().rstrip("."): number
        for locale in filter(None, (locale_of("en"), locale_of(lang)))
        for context in ("format", "stand-alone")
        for width in ("abbreviated", "wide")
        for number, name in locale.months[context][width].items()
    }
