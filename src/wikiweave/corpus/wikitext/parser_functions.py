"""The parser functions that turn up in running text."""

from collections.abc import Callable, Sequence

from wikiweave.corpus.sites.site import Site
from wikiweave.corpus.wikitext.braces import Argument
from wikiweave.corpus.wikitext.marks import GAP
from wikiweave.corpus.wikitext.numbers import format_numbers

Expand = Callable[[str], str]

_OF_ONE_ARGUMENT: dict[str, Callable[[str], str]] = {
    "lc": str.lower,
    "uc": str.upper,
    "lcfirst": lambda text: text[:1].lower() + text[1:],
    "ucfirst": lambda text: text[:1].upper() + text[1:],
    "#dateformat": str,
    "#formatdate": str,
}
_NAMES = {*_OF_ONE_ARGUMENT, "#if", "#ifeq", "#switch", "plural", "grammar"}


def is_parser_function(name: str, site: Site) -> bool:
    return name in _NAMES or name in site.formatnum_words


def call_function(name: str, arguments: Sequence[Argument], expand: Expand, site: Site) -> str:
    def value(position: int) -> str:
        return expand(arguments[position].text).strip() if position < len(arguments) else ""

    if name in site.formatnum_words:
        return value(0) if value(1) in ("R", "NOSEP") else format_numbers(value(0), site.separators)
    if name == "#if":
        return value(1 if value(0).strip(GAP) else 2)
    if name == "#ifeq":
        return value(2 if value(0) == value(1) else 3)
    if name == "#switch":
        return expand(_chosen_case(value(0), arguments[1:])).strip()
    if name == "plural":
        return value(1 if value(0) == "1" else max(len(arguments) - 1, 1))
    if name == "grammar":
        return value(1)
    return _OF_ONE_ARGUMENT[name](value(0))


def _chosen_case(wanted: str, cases: Sequence[Argument]) -> str:
    default = ""
    matched = False
    for text, equals in cases:
        label = (text if equals < 0 else text[:equals]).strip()
        matched = matched or label == wanted
        if equals >= 0 and matched:
            return text[equals + 1 :]
        if equals >= 0 and label == "#default":
            default = text[equals + 1 :]
    return cases[-1].text if cases and cases[-1].equals < 0 else default
