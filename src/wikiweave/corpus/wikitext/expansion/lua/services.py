"""What a module can ask of the wiki. Arguments are bytes and numbers, and results are lists."""

import html
import json
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import Any

from wikiweave.corpus.sites.language import Language, language_of
from wikiweave.corpus.sites.site import FILE_NAMESPACE, TEMPLATE_NAMESPACE, is_known_wiki
from wikiweave.corpus.wikitext.expansion.expander import Expander
from wikiweave.corpus.wikitext.expansion.frames import Frame
from wikiweave.corpus.wikitext.expansion.functions import name_of_language
from wikiweave.corpus.wikitext.expansion.library import MODULE_NAMESPACE
from wikiweave.corpus.wikitext.expansion.pages import PageName
from wikiweave.corpus.wikitext.expansion.times import OtherCalendarError, format_time, parse_time
from wikiweave.corpus.wikitext.expansion.tree import Argument, parse_tree
from wikiweave.corpus.wikitext.expansion.unknown import HOLE, SPACE, UNKNOWN, is_unknown
from wikiweave.corpus.wikitext.marks import GAP
from wikiweave.corpus.wikitext.tags import resolve_tags
from wikiweave.languages import language_code, wiki_code

Results = list[Any]
# Of the marks, only those that wikitext already holds when templates are expanded may come back.
_FORGED_MARKS = dict.fromkeys({*range(32)} - {*map(ord, f"\t\n\x05\x06{GAP}{UNKNOWN}{HOLE}")})


class NotInDumpError(Exception):
    """The module needs something that is unknown, so its result is too."""


def as_text(value: bytes) -> str:
    return value.decode(errors="replace").translate(_FORGED_MARKS)


class WikiServices:
    def __init__(self, expander: Expander) -> None:
        self._expander, self._pages = expander, expander.pages
        self.frames: list[Frame] = []
        """Lua knows a frame by its place here."""
        services: list[Callable[..., Results]] = [
            *(self.argument, self.argument_names, self.frame_title, self.child_frame),
            *(self.preprocess, self.call, self.source, self.title, self.page, self.exists),
            *(self.site, self.language, self.language_name, self.format_number, self.parse_number),
            *(self.format_date, self.plural_form, self.time, self.decode_entities),
            *(self.decode_json, self.not_in_dump),
        ]
        self.by_name = {service.__name__.encode(): service for service in services}

    def numbered(self, frame: Frame) -> int:
        self.frames.append(frame)
        return len(self.frames) - 1

    def argument(self, frame: float, name: bytes) -> Results:
        return [_known(self.frames[int(frame)].value(as_text(name)))]

    def argument_names(self, frame: float) -> Results:
        return [list(self.frames[int(frame)])]

    def frame_title(self, frame: float) -> Results:
        return [self._pages.spelled(self.frames[int(frame)].name or self._expander.page)]

    def child_frame(self, frame: float, title: bytes, *named: bytes) -> Results:
        self._expander.spend(1000)
        name, caller = self._pages.name(as_text(title)), self.frames[int(frame)]
        return [self.numbered(Frame(self._expander, name, _arguments(named), caller))]

    def preprocess(self, frame: float, text: bytes) -> Results:
        self._expander.spend(20 * len(text))
        tree = parse_tree(resolve_tags(as_text(text)), self._pages.site.has_variants)
        return [_known(self._expander.expand(tree, self.frames[int(frame)]))]

    def call(self, frame: float, name: bytes, is_template: bool, *named: bytes) -> Results:
        """A template that the wiki lacks is an error, which modules test for."""
        expander, written = self._expander, as_text(name)
        expander.spend(1000)
        if is_template:
            if self._pages.template(written) is None:
                raise ValueError(f"expandTemplate: template {written!r} does not exist")
            written = self._pages.spelled(
                self._pages.name(written, TEMPLATE_NAMESPACE) or PageName(0, "")
            )
        return [_known(expander.named_call(written, _arguments(named), self.frames[int(frame)]))]

    def source(self, name: bytes, namespace: float) -> Results:
        found = self._pages.name(as_text(name), int(namespace))
        source = found and self._pages.library.source(*found)
        if found and source is None and self._pages.library.has(*found):
            raise NotInDumpError("another page's text")
        return [source]

    def title(self, text: bytes, namespace: float) -> Results:
        return list(self._pages.name(as_text(text), int(namespace)) or ())

    def page(self) -> Results:
        return list(self._expander.page)

    def exists(self, namespace: float, title: bytes) -> Results:
        if namespace == FILE_NAMESPACE:
            raise NotInDumpError("a file")
        return [self._pages.library.has(int(namespace), as_text(title))]

    def site(self) -> Results:
        pages = self._pages
        english = {int(number): name for number, name in language_of("en").namespaces.items()}
        english |= {4: "Project", MODULE_NAMESPACE: "Module"}
        return [language_code(pages.site.lang), pages.namespace_names, english, pages.namespaces]

    def language(self, code: bytes) -> Results:
        wiki = wiki_code(as_text(code))
        return [
            is_known_wiki(wiki),
            _language(code).is_rtl,
            *map(html.unescape, _language(code).list_words),
        ]

    def language_name(self, code: bytes, into: bytes) -> Results:
        return [name_of_language(as_text(code), as_text(into))]

    def format_number(self, code: bytes, number: bytes, grouped: bool) -> Results:
        return [_language(code).format_numbers(as_text(number), grouped)]

    def parse_number(self, code: bytes, text: bytes) -> Results:
        return [_language(code).parse_number(as_text(text))]

    def format_date(self, code: bytes, pattern: bytes, written: bytes) -> Results:
        moment = parse_time(as_text(written), self._expander.today)
        try:
            return [format_time(as_text(pattern), moment, _language(code))]
        except OtherCalendarError:
            raise NotInDumpError("another calendar") from None

    def plural_form(self, code: bytes, number: float) -> Results:
        return [_language(code).plural_form(Decimal(repr(number)).normalize())]

    def time(self, *fields: float) -> Results:
        """Of the dump's day, or of a year, month, day, hour, minute and second."""
        if not fields:
            return [self._expander.today.timestamp()]
        year, month, day, hour, minute, second = map(int, fields)
        first = datetime(year + (month - 1) // 12, (month - 1) % 12 + 1, 1, tzinfo=UTC)
        return [(first + timedelta(day - 1, second, minutes=minute, hours=hour)).timestamp()]

    def decode_entities(self, text: bytes) -> Results:
        return [html.unescape(as_text(text))]

    def decode_json(self, text: bytes) -> Results:
        return [json.loads(text)]

    def not_in_dump(self, what: bytes) -> Results:
        raise NotInDumpError(as_text(what)[:50])


def _known(text: str | None) -> str | None:
    """A module may pass on a sentence with a hole in it, but cannot calculate with one."""
    if text and is_unknown(text) and not any(map(str.isalpha, text.strip(SPACE))):
        raise NotInDumpError("")
    return text


def _arguments(named: tuple[bytes, ...]) -> list[Argument]:
    """From names and values in turn. An empty name is a position."""
    pairs = zip(map(as_text, named[::2]), map(as_text, named[1::2]), strict=True)
    return [Argument(name or None, value) for name, value in pairs]


def _language(code: bytes) -> Language:
    wiki = wiki_code(as_text(code))
    return language_of(wiki if is_known_wiki(wiki) else "en")
