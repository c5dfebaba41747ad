"""Evaluating a tree of calls."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from wikiweave.corpus.sites.language import language_of
from wikiweave.corpus.sites.site import Site
from wikiweave.corpus.wikitext.expansion.budget import CALL_COST, MAX_DEPTH, LimitError
from wikiweave.corpus.wikitext.expansion.conditions import CONDITIONS
from wikiweave.corpus.wikitext.expansion.frames import Frame, FunctionCall
from wikiweave.corpus.wikitext.expansion.functions import FUNCTIONS
from wikiweave.corpus.wikitext.expansion.library import Library
from wikiweave.corpus.wikitext.expansion.pages import PageName, Template, WikiPages
from wikiweave.corpus.wikitext.expansion.times import format_time
from wikiweave.corpus.wikitext.expansion.tree import Argument, Call, Parameter, Tree
from wikiweave.corpus.wikitext.expansion.unknown import (
    DROPPED_ERROR,
    ERROR,
    HOLE,
    SPACE,
    UNKNOWN,
    is_unknown,
)
from wikiweave.corpus.wikitext.expansion.variables import (
    CONSTANTS,
    OF_A_PAGE,
    TIME_FORMATS,
    page_variable,
)
from wikiweave.corpus.wikitext.expansion.visible import VisibleText
from wikiweave.corpus.wikitext.rules.hand_rules import HandRules
from wikiweave.languages import language_code

if TYPE_CHECKING:
    from wikiweave.corpus.wikitext.expansion.lua.sandbox import LuaModules

_PREFIXES = {"subst", "safesubst", "msg", "raw"}
_BLOCK_STARTS = ("{|", ":", ";", "#", "*")
MAX_PHRASE_CHARACTERS = 300
_SILENT = {"#coordinates", "#babel", "#related", "noexternallanglinks", "shortdesc", "#assessment"}
# Words that MediaWiki knows only as other functions' options.
_OPTIONS = ("url_", "pagesincategory_", "displaytitle_", "rawsuffix", "nocommafysuffix", "default")


class Expander:
    def __init__(self, site: Site, library: Library, rules: HandRules) -> None:
        self.pages, self.rules, self.today = WikiPages(site, library), rules, library.today
        self.language = language_of(site.lang)
        self.visible: VisibleText = VisibleText(site)
        self._words = {**self.language.words, **site.function_words}
        self.word = lru_cache(1 << 14)(self._find_word)
        self.article = Frame(self)
        self._title = ""
        self.work_left = 0
        self.read_title = False
        """Whether a result depends on the article that it is in."""
        self.used_templates = False
        """Whether any of it is the wiki's own text, and not a rule's or the article's."""
        self.causes: list[str] = []
        """Of the unknown values and errors so far."""
        self.dropped: list[str] = []
        """The article's own calls that left a hole."""

    def start_page(self, title: str) -> None:
        self._title = title
        if "lua" in vars(self):
            self.lua.start_page()

    def start_call(self, work: int) -> None:
        self.work_left, self.causes, self.dropped = work, [], []
        self.read_title = self.used_templates = False

    @property
    def page(self) -> PageName:
        self.read_title = True
        return PageName(0, self._title)

    @cached_property
    def lua(self) -> "LuaModules":
        from wikiweave.corpus.wikitext.expansion.lua.sandbox import LuaModules

        return LuaModules(self)

    def unknown(self, cause: str) -> str:
        self.causes.append(cause)
        return UNKNOWN

    def failed(self, cause: str) -> str:
        self.causes.append(cause)
        return ERROR

    def spend(self, work: int) -> None:
        self.work_left -= work
        if self.work_left < 0:
            raise LimitError("too large")

    def expand(self, tree: Tree, frame: Frame) -> str:
        if isinstance(tree, str):
            return tree
        texts = []
        for node in tree:
            if not isinstance(node, str):
                if isinstance(node, Call):
                    node = self._call(node, frame)
                else:
                    node = self._parameter(node, frame)
                self.work_left -= CALL_COST
            # Checked piece by piece, so that no text of more than the limit is ever joined.
            self.work_left -= len(node)
            if self.work_left < 0:
                raise LimitError("too large")
            texts.append(node)
        return "".join(texts)

    def _parameter(self, parameter: Parameter, frame: Frame) -> str:
        name = self.expand(parameter.name, frame).strip(SPACE)
        if (text := frame.value(name)) is not None:
            return text
        if parameter.default is not None:
            return self.expand(parameter.default, frame)
        # MediaWiki shows the braces. Conditions see them too, and they are removed at the end.
        return "{{{" + name + "}}}"

    def _call(self, call: Call, frame: Frame) -> str:
        name, causes = self.expand(call.name, frame).strip(SPACE), len(self.causes)
        self.spend(len(call.arguments) * CALL_COST // 4)
        text = self.named_call(name, call.arguments, frame)
        if frame is self.article and UNKNOWN in text:
            text = self._without_unknown(text, name, call, causes)
        return "\n" + text if text.startswith(_BLOCK_STARTS) and not call.starts_line else text

    def named_call(self, name: str, arguments: Sequence[Argument], frame: Frame) -> str:
        head, colon, rest = name.partition(":")
        while colon and self.word(head) in _PREFIXES:
            head, colon, rest = (name := rest.lstrip(SPACE)).partition(":")
        if (colon or not arguments) and (word := self.word(head)):
            call = FunctionCall(self, rest.strip(SPACE), arguments, frame)
            if (text := self._function(word, call) if colon else self._variable(word)) is not None:
                return text
        if head.lower() in _SILENT and (colon or not self.pages.template(name)):
            return ""
        if head.startswith("#") or is_unknown(name):
            return (
                UNKNOWN
                if is_unknown(head) or not head.startswith("#")
                else self.unknown(head.lower()[:50])
            )
        return self._transclude(name, arguments, frame)

    def _function(self, word: str, call: FunctionCall) -> str | None:
        if function := CONDITIONS.get(word):
            return function(call)
        if word == "invoke":
            self.used_templates = True
            return self.lua.invoke(call) if self.pages.library.file else self.unknown("#invoke")
        if word in OF_A_PAGE and not is_unknown(call.first):
            name = self.pages.name(call.first)
            return page_variable(word, self.pages, name) if name else ""
        if (function := FUNCTIONS.get(word)) is None:
            return None if word.startswith(_OPTIONS) else self.unknown(word.upper())
        if is_unknown(call.first) and word not in ("defaultsort", "displaytitle"):
            return ERROR if ERROR in call.first else UNKNOWN
        return function(call)

    def _variable(self, word: str) -> str | None:
        if word in CONSTANTS:
            return CONSTANTS[word]
        if word in OF_A_PAGE:
            return page_variable(word, self.pages, self.page)
        if word in TIME_FORMATS:
            return format_time(TIME_FORMATS[word], self.today, self.language)
        if word in ("contentlanguage", "pagelanguage"):
            return language_code(self.pages.site.lang)
        return self.unknown(word.upper()) if word.startswith(("numberof", "revision")) else None

    def _transclude(self, name: str, arguments: Sequence[Argument], caller: Frame) -> str:
        template: Template | None = (
            None if self.rules.overrides(name) else self.pages.template(name)
        )
        if caller.depth >= MAX_DEPTH:
            raise LimitError(f"nested over {MAX_DEPTH} deep")
        if template is None:
            if (text := self._by_rule(name, arguments, caller)) is None:
                self.dropped.append(self.rules.key(name))
                return HOLE
            return text
        if caller.is_inside(template.name):
            return self.failed("loop")
        self.used_templates = True
        return self.expand(template.body, Frame(self, template.name, arguments, caller))

    def _by_rule(self, name: str, arguments: Sequence[Argument], caller: Frame) -> str | None:
        rule = self.rules.rule(name)
        title = self.page.title if rule and "pagename" in "".join(rule) else ""
        return self.rules.text(name, Frame(self, None, arguments, caller), title)

    def _without_unknown(self, text: str, name: str, call: Call, first_cause: int) -> str:
        """A phrase with a part missing can mislead, so it goes whole. A passage stays."""
        shown = self.visible(text)
        if UNKNOWN not in shown:
            return text.replace(UNKNOWN, "")
        if self.rules.rule(name) and (
            stand_in := self._by_rule(name, call.arguments, self.article)
        ):
            return stand_in
        own = self.rules.key(name).removesuffix(":")
        causes = self.causes[first_cause:]
        self.dropped.append(
            f"{own} ({causes[-1]})" if causes and causes[-1].lower() != own else own
        )
        is_long = "\n" in text.strip() and len(shown) > MAX_PHRASE_CHARACTERS
        has_structure = "{|" in text or "|}" in text or "\n=" in f"\n{text}"
        if is_long or has_structure:
            return text.replace(ERROR, HOLE).replace(UNKNOWN, HOLE)
        return DROPPED_ERROR if ERROR in text else HOLE

    def _find_word(self, written: str) -> str | None:
        return self._words.get(written) or self._words.get(written.lower())
