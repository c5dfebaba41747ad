"""The titles of a wiki's pages on days and years, which every large wiki has and bots write."""

from datetime import date, timedelta

from babel import Locale, localedata
from babel.dates import format_skeleton

from wikiweave.languages import title_key

YEARS = range(1, 2101)
DAYS = [date(2000, 1, 1) + timedelta(days) for days in range(366)]


def calendar_keys(lang: str) -> set[str]:
    keys = set(map(str, YEARS))
    if localedata.exists(lang):
        locale = Locale.parse(lang)
        keys.update(format_skeleton("MMMMd", day, locale=locale) for day in DAYS)
        keys.update(format_skeleton("y", date(year, 1, 1), locale=locale) for year in YEARS)
    return set(map(title_key, keys))
