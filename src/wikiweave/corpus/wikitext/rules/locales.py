"""Unicode's CLDR data for a wiki's language."""

from functools import cache
from typing import TYPE_CHECKING

from wikiweave.languages import language_code

if TYPE_CHECKING:
    from babel import Locale


@cache
def locale_of(lang: str) -> "Locale | None":
    # Many runs of the parser meet no date, and need not wait for this import.
    from babel import Locale, localedata

    code = "en" if lang == "simple" else language_code(lang)
    locale = Locale.parse(code) if localedata.exists(code) else None
    # A language whose data is only a stub has months named M01 to M12.
    return locale if locale and locale.months["format"]["wide"][1] != "M01" else None
