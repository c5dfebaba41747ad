"""The interface's messages, numbers and names of languages, in one language."""

import tomllib
import unicodedata
from collections.abc import Iterable
from functools import cache
from math import floor
from pathlib import Path
from typing import Any

from babel import Locale
from babel.numbers import format_decimal, format_percent
from markupsafe import Markup

from wikiweave.language_names import language_name, own_name

INTERFACE_LANGUAGES = ("en", "ar", "es", "fr", "ja", "ru")


@cache
def messages(lang: str) -> dict[str, Any]:
    """A message with a `count` has a text for each of the language's plural forms."""
    return tomllib.loads((Path(__file__).parent / "messages" / f"{lang}.toml").read_text("utf-8"))


class Wording:
    """In a template, `say.compare` is a plain message, and `say("words", count=3)` fills one in."""

    def __init__(self, lang: str) -> None:
        self._lang, self._locale = lang, Locale(lang)

    def __getitem__(self, key: str) -> Any:
        return messages(self._lang)[key]

    def __call__(self, key: str, /, **fields: Any) -> Markup:
        if isinstance(text := self[key], dict):
            text = text.get(self._locale.plural_form(fields["count"]), text["other"])
        shown = {
            name: self.number(value) if isinstance(value, int) else _isolated(value)
            for name, value in fields.items()
        }
        return Markup.escape(text).format(**shown)

    def number(self, value: int) -> str:
        return format_decimal(value, locale=self._locale)

    def percent(self, share: float, origin: str | None = None) -> str:
        """Rounded down, so that it never seems to pass a threshold. Only a label is certain."""
        hundredths = min(floor(round(100 * share, 6)), 100 if origin == "label" else 99)
        return format_percent(hundredths / 100, locale=self._locale)

    def language(self, code: str) -> str:
        return language_name(code, self._lang)

    def choices(self, codes: Iterable[str]) -> list[tuple[str, str]]:
        """Each code and its names, in the order of those. People look for their own name too."""
        names = {}
        for code in codes:
            name, own = self.language(code), own_name(code)
            # An option holds no markup, so control characters isolate the other direction.
            is_same = name.casefold() == own.casefold()
            names[code] = name if is_same else f"{name} · \u2068{own}\u2069"
        return sorted(names.items(), key=lambda item: unicodedata.normalize("NFD", item[1]))


def _isolated(text: object) -> Markup:
    """Plain text may run in the other direction. Markup sees to that itself."""
    return text if isinstance(text, Markup) else Markup("<bdi>{}</bdi>").format(text)
