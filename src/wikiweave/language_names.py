"""What the Wikipedias' languages are called."""

import tomllib
from functools import cache
from pathlib import Path

from babel import Locale, localedata

from wikiweave.languages import language_code


@cache
def language_name(code: str, reader: str = "en") -> str:
    """Return a wiki's name in the reader's language, or else in English, or else its code."""
    standard = _table()["standard_codes"].get(code, language_code(code))
    name: str = (
        Locale(reader).languages.get(standard)
        or _table()["english"].get(code)
        or Locale("en").languages.get(standard, "")
    )
    return name[0].upper() + name[1:] if name else code


def own_name(code: str) -> str:
    """Return what a wiki's readers call its language."""
    if name := _table()["own"].get(code):
        return name
    # CLDR may know the language of a wiki that is newer than our table.
    return (localedata.exists(code) and Locale(code).language_name) or language_name(code)


@cache
def _table() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
