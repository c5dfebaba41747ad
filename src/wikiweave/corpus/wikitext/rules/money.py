"""Amounts of money. Conversions and inflation need the wiki's own tables, and are left out."""

from collections.abc import Mapping

from wikiweave.corpus.sites.site import Site
from wikiweave.corpus.wikitext.rules.arguments import given
from wikiweave.corpus.wikitext.rules.locales import locale_of
from wikiweave.corpus.wikitext.rules.quantities import number_text

_INDIAN_SCALES = {
    "k": " thousand",
    "l": " lakh",
    "m": " million",
    "c": " crore",
    "b": " billion",
    "t": " trillion",
    "lc": " lakh crore",
}


def amount_in_currency(arguments: Mapping[str, str], site: Site) -> str | None:
    """Return the text of `{{currency|420|EUR}}`."""
    if not (amount := number_text(given(arguments, "amount", "1"), site)):
        return None
    code, locale = given(arguments, "code", "2"), locale_of(site.lang)
    symbol = locale.currency_symbols.get(code.upper(), code) if locale else code
    if symbol == "$" and code.upper() == "USD":
        symbol = "US$"
    if locale and locale.currency_formats["standard"].pattern[0] == "¤" and not symbol.isalpha():
        return symbol + amount
    return f"{amount} {symbol}".strip()


def rupees(arguments: Mapping[str, str], site: Site) -> str | None:
    """Return the text of `{{INRConvert|5|c}}`."""
    amount, scale = given(arguments, "1"), given(arguments, "2").lower()
    if not amount or (scale.isalpha() and scale not in _INDIAN_SCALES):
        return None
    return f"₹{amount}{_INDIAN_SCALES.get(scale, '')}"
