"""The parser functions that choose among their arguments, and expand only the one they choose."""

import re
from collections.abc import Callable
from decimal import Decimal

from wikiweave.corpus.sites.site import CATEGORY_NAMESPACE, FILE_NAMESPACE
from wikiweave.corpus.sites.titles import decode_entities
from wikiweave.corpus.wikitext.expansion.expressions import evaluate
from wikiweave.corpus.wikitext.expansion.frames import FunctionCall
from wikiweave.corpus.wikitext.expansion.unknown import (
    ERROR,
    HOLE,
    SPACE,
    UNKNOWN,
    decided,
    has_error,
    is_unknown,
)

MEDIA_NAMESPACE = -2
_NUMERIC = re.compile(
    r"[-+]?(?:[0-9]{1,300}+(?:\.[0-9]{0,300}+)?|\.[0-9]{1,300}+)(?:[eE][-+]?[0-9]{1,2})?"
)


def _if(call: FunctionCall) -> str:
    if is_unknown(call.first) and not call.first.strip(SPACE + UNKNOWN + HOLE):
        return _either(call, 0, 1)
    return call.text(0 if call.first else 1)


def _ifeq(call: FunctionCall) -> str:
    one, other = decided(call.first), decided(call.text(0))
    if one is None or other is None:
        return _either(call, 1, 2)
    return call.text(1 if _comparable(one) == _comparable(other) else 2)


def _ifexpr(call: FunctionCall) -> str:
    if decided(call.first) is None:
        return _either(call, 0, 1)
    try:
        return call.text(0 if evaluate(call.first) else 1)
    except ValueError:
        return call.expander.failed("#ifexpr")


def _iferror(call: FunctionCall) -> str:
    if has_error(call.first):
        return call.text(0)
    if is_unknown(call.first):
        return UNKNOWN
    return call.text(1) if call.arguments[1:] else call.first


def _ifexist(call: FunctionCall) -> str:
    pages = call.expander.pages
    name = None if is_unknown(call.first) else pages.name(call.first)
    # Most files are on Commons, and an empty category's page is seldom in a dump of articles.
    if name and name.namespace not in (FILE_NAMESPACE, MEDIA_NAMESPACE, CATEGORY_NAMESPACE):
        if (exists := pages.library.has(*name)) is not None:
            return call.text(0 if exists else 1)
    elif name is None and not is_unknown(call.first):
        return call.text(1)
    if is_unknown(shown := _either(call, 0, 1)):
        call.expander.unknown("#ifexist")
    return shown


def _switch(call: FunctionCall) -> str:
    if (first := decided(call.first)) is None:
        return UNKNOWN
    wanted, default, last = _comparable(first), None, ""
    is_found = is_default_next = False
    for name, value in call.arguments:
        if not is_found:
            last = call.expanded(value if name is None else name)
            if is_unknown(last):
                return UNKNOWN
            is_found = _comparable(last) == wanted
            is_default_next |= last[:1] == "#" and call.expander.word(last) == "default"
        if name is not None:
            if is_found:
                return call.expanded(value)
            default, is_default_next = value if is_default_next else default, False
    if call.arguments and call.arguments[-1].name is None:
        return call.text(len(call.arguments) - 1) if is_found else last
    return "" if default is None else call.expanded(default)


def _plural(call: FunctionCall) -> str:
    if is_unknown(call.first):
        return UNKNOWN
    found = _NUMERIC.match(call.expander.language.parse_number(call.first))
    number, forms = Decimal(found[0] if found else 0).normalize(), []
    for place in range(len(call.arguments)):
        exact, equals, form = (text := call.text(place)).partition("=")
        if not (equals and exact.isdecimal()):
            forms.append(text)
        elif Decimal(exact) == number:
            return form
    return forms[min(call.expander.language.plural_form(number), len(forms) - 1)] if forms else ""


def _either(call: FunctionCall, *places: int) -> str:
    """Many conditions only choose a category, or whether to link, so the answer does not matter."""
    texts = [call.text(place) for place in places]
    is_same = len({call.expander.visible(text) for text in texts}) == 1
    return texts[-1] if is_same and ERROR not in texts[-1] else UNKNOWN


def _comparable(text: str) -> str | Decimal:
    text = decode_entities(text).strip(SPACE)
    return Decimal(text) if text[:1] < ":" and _NUMERIC.fullmatch(text) else text


CONDITIONS: dict[str, Callable[[FunctionCall], str]] = {
    "if": _if,
    "ifeq": _ifeq,
    "ifexpr": _ifexpr,
    "iferror": _iferror,
    "ifexist": _ifexist,
    "switch": _switch,
    "plural": _plural,
}
