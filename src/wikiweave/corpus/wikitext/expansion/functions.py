"""The parser functions that work on their arguments' text."""

import re
from collections.abc import Callable
from urllib.parse import quote, quote_plus

from wikiweave.corpus.sites.language import language_of
from wikiweave.corpus.sites.site import is_known_wiki
from wikiweave.corpus.sites.titles import decode_entities
from wikiweave.corpus.wikitext.expansion.expressions import as_php_writes, evaluate
from wikiweave.corpus.wikitext.expansion.frames import FunctionCall
from wikiweave.corpus.wikitext.expansion.times import OtherCalendarError, format_time, parse_time
from wikiweave.corpus.wikitext.expansion.unknown import ERROR, UNKNOWN, is_unknown
from wikiweave.corpus.wikitext.marks import GAP
from wikiweave.corpus.wikitext.tags import resolve_tags
from wikiweave.languages import is_wiki_code, wiki_code

MAX_PADDED = 500
_INTEGER = re.compile(r"[-+]?[0-9]{1,9}")
_FOOTNOTES = {"ref", "references"}


def _expr(call: FunctionCall) -> str:
    try:
        value = evaluate(call.first)
    except ValueError:
        return call.expander.failed("#expr")
    return "" if value is None else as_php_writes(value)


def _time(call: FunctionCall) -> str:
    expander, written, code = call.expander, call.text(0), call.text(1)
    if is_unknown(written):
        return ERROR if ERROR in written else UNKNOWN
    language = language_of(code) if is_known_wiki(code := wiki_code(code)) else expander.language
    try:
        return format_time(call.first, parse_time(written, expander.today), language)
    except ValueError:
        return expander.failed("#time")
    except OtherCalendarError:
        return expander.unknown("#time in another calendar")


def _formatnum(call: FunctionCall) -> str:
    language, option = call.expander.language, call.expander.word(call.text(0))
    if option == "rawsuffix":
        return language.parse_number(call.first)
    return language.format_numbers(call.first, grouped=option != "nocommafysuffix")


def _padding(call: FunctionCall) -> str:
    filler, length = call.text(1) if call.arguments[1:] else "0", call.text(0)
    if is_unknown(filler + length):
        return UNKNOWN
    lacking = min(_integer(length), MAX_PADDED) - len(call.first)
    return (filler[:MAX_PADDED] * lacking)[:lacking] if lacking > 0 else ""


def _titleparts(call: FunctionCall) -> str:
    pages, count, start = call.expander.pages, _integer(call.text(0)), _integer(call.text(1))
    if (name := pages.name(call.first)) is None:
        return call.first
    parts = pages.spelled(name).split("/", 24)[start - (start > 0) :]
    return "/".join(parts[: count or None])


def _namespace(call: FunctionCall) -> str:
    pages = call.expander.pages
    number = pages.namespaces.get(call.first.replace("_", " ").lower(), _integer(call.first))
    return pages.namespace_names.get(number, "")


def _url(call: FunctionCall) -> str:
    page, query = quote(call.first.replace(" ", "_"), safe=":/"), call.text(0)
    host = f"//{call.expander.pages.site.lang}.wikipedia.org"
    return f"{host}/w/index.php?title={page}&{query}" if query else f"{host}/wiki/{page}"


def name_of_language(code: str, into: str) -> str:
    """In itself, if `into` is empty. Empty for an unknown code."""
    # Few pages ask, and Babel is slow to import.
    from babel import localedata

    from wikiweave.language_names import language_name, own_name

    code, into = wiki_code(code), wiki_code(into)
    if not is_wiki_code(code):
        return ""
    reader = into if is_wiki_code(into) and localedata.exists(into) else "en"
    name = language_name(code, reader) if into else own_name(code)
    return "" if name == code else name


def _tag(call: FunctionCall) -> str:
    if (name := call.first.lower()) in _FOOTNOTES:
        return GAP
    attributes = "".join(f" {call.text(place)}" for place in range(1, len(call.arguments)))
    return resolve_tags(f"<{name}{attributes}>{call.text(0)}</{name}>")


def _grammar(call: FunctionCall) -> str:
    """MediaWiki declines little but a site's name."""
    return call.text(0)


def _integer(text: str) -> int:
    return int(found[0]) if (found := _INTEGER.match(text)) else 0


FUNCTIONS: dict[str, Callable[[FunctionCall], str]] = {
    "expr": _expr,
    "time": _time,
    "timel": _time,
    "formatnum": _formatnum,
    "padleft": lambda call: _padding(call) + call.first,
    "padright": lambda call: call.first + _padding(call),
    "lc": lambda call: call.first.lower(),
    "uc": lambda call: call.first.upper(),
    "lcfirst": lambda call: call.first[:1].lower() + call.first[1:],
    "ucfirst": lambda call: call.first[:1].upper() + call.first[1:],
    "urlencode": lambda call: quote_plus(call.first),
    "anchorencode": lambda call: "_".join(
        decode_entities(call.expander.visible(call.first)).split()
    ),
    "formatdate": lambda call: call.first,
    "titleparts": _titleparts,
    "language": lambda call: name_of_language(call.first, call.text(0)) or call.first,
    "grammar": _grammar,
    "tag": _tag,
    "special": lambda call: f"Special:{call.first}",
    "gender": lambda call: call.text(2) or call.text(0),
    "bidi": lambda call: call.first,
    **dict.fromkeys(("ns", "nse"), _namespace),
    **dict.fromkeys(("fullurl", "fullurle", "localurl", "localurle"), _url),
    **dict.fromkeys(("canonicalurl", "canonicalurle"), lambda call: f"https:{_url(call)}"),
    **dict.fromkeys(("defaultsort", "displaytitle"), lambda call: ""),
    **dict.fromkeys(("protectionlevel", "protectionexpiry", "cascadingsources"), lambda call: ""),
}
