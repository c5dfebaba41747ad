"""Template calls. Those that carry text keep it, and the rest are dropped and counted."""

import re
from collections import Counter
from functools import cache, lru_cache

from wikiweave.corpus.sites.site import TEMPLATE_NAMESPACE, Site
from wikiweave.corpus.wikitext.braces import outermost_calls, split_arguments
from wikiweave.corpus.wikitext.marks import GAP
from wikiweave.corpus.wikitext.parser_functions import call_function, is_parser_function
from wikiweave.corpus.wikitext.rules.arguments import Arguments
from wikiweave.corpus.wikitext.rules.lists import list_text, may_hold_list
from wikiweave.corpus.wikitext.rules.text import rule_text
from wikiweave.corpus.wikitext.template_rules import (
    DISAMBIGUATION,
    Rule,
    TemplateRules,
    rules_for,
    template_key,
)

MAX_NESTING = 100
"""MediaWiki's own limit. A call that is nested deeper is dropped."""
TOO_DEEP = f"(nested over {MAX_NESTING} deep)"
# A rule that shows an argument twice would double the text at each level of nesting.
MAX_GROWTH = 1000

_NAME = re.compile(r"[^|{}:]{0,255}+:?")
_FUNCTION: Rule = ("@function",)
_PREFIX: Rule = ("@prefix",)
_SILENT: Rule = ("",)
_NOT_RUNNING_TEXT = re.compile(rf"[ \t*#:;{GAP}]*+(?:$|[|!]|\{{\||\[\[[^\]|:]{{1,30}}:)")


class TemplateExpander:
    def __init__(self, site: Site, added_rules: TemplateRules) -> None:
        self._site = site
        self._rules = rules_for(site.lang, added_rules)
        self._families = [name for name in self._rules if "*" in name and len(name) > 1]
        self._rule_for = lru_cache(maxsize=1 << 16)(self._find_rule)
        self._title = ""
        self.saw_disambiguation = False
        self.dropped: Counter[str] = Counter()
        """Templates without a rule that stood in running text, over all pages so far."""

    def expand_page(self, text: str, title: str) -> str:
        self._title, self.saw_disambiguation = title, False
        return self._expand(text)

    def _expand(self, text: str) -> str:
        if "{{" not in text:
            return text
        kept: list[str] = []
        copied = 0
        in_running_text = False
        for start, end, depth in outermost_calls(text):
            before = text[copied:start]
            line = before.rfind("\n")
            if line >= 0 or not copied:
                in_running_text = not _NOT_RUNNING_TEXT.match(before, line + 1)
            elif before.strip() and kept[-2].endswith("\n"):
                # The line starts with a call, and words follow.
                in_running_text = True
            name, shown = (
                self._call(text, start + 2, end - 2) if depth <= MAX_NESTING else ("", None)
            )
            if shown is None and (in_running_text or depth > MAX_NESTING):
                self.dropped[name or TOO_DEEP] += 1
            kept += before, shown or GAP
            copied = end
        kept.append(text[copied:])
        return "".join(kept)

    def _call(self, text: str, start: int, end: int) -> tuple[str, str | None]:
        """Return the template's name, and its text if there is a rule for it."""
        rule: Rule | None = _PREFIX
        while rule is _PREFIX:
            written = _NAME.match(text, start, end)[0]  # type: ignore[index]
            name, rule = self._rule_for(written)
            start += len(written)
        if rule is None or rule == _SILENT:
            if not written and text[start] == "{" == text[start - 1] and text[end - 1] == "}":
                return name, self._parameter_default(text[start + 1 : end - 1])
            if rule is None and may_hold_list(call := text[start:end]):
                return name, list_text(self._arguments(call))
            return name, None if rule is None else ""
        if rule == DISAMBIGUATION:
            self.saw_disambiguation = True
            return name, ""
        arguments = text[start:end]
        if rule is _FUNCTION:
            expand = cache(self._expand)
            split = split_arguments(arguments, self._site.has_variants)
            return name, call_function(name, split, expand, self._site)
        shown = rule_text(rule, self._arguments(arguments), self._site, self._title)
        return name, shown if len(shown or "") <= 2 * len(arguments) + MAX_GROWTH else None

    def _find_rule(self, written: str) -> tuple[str, Rule | None]:
        name = template_key(written.removesuffix(":")) or "(computed name)"
        if written.endswith(":"):
            is_prefix = self._site.namespaces.get(name) == TEMPLATE_NAMESPACE
            if is_prefix or name in ("subst", "safesubst"):
                return name, _PREFIX
            if is_parser_function(name, self._site):
                return name, _FUNCTION
            return name + ":", self._rules.get(name + ":")
        if name in self._rules:
            return name, self._rules[name]
        for family in reversed(self._families):
            first, _, last = family.partition("*")
            if name.startswith(first) and name.endswith(last):
                return name, self._rules[family]
        return name, None

    def _parameter_default(self, parameter: str) -> str:
        """Return the default of `{{{name|default}}}`, since an article is given no parameters."""
        return "".join(self._expand(default.text) for default in split_arguments(parameter)[1:2])

    def _arguments(self, written: str) -> Arguments:
        return Arguments(split_arguments(written, self._site.has_variants)[1:], self._expand)
