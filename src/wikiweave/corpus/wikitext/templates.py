"""An article's template calls. Those that can reach its text are expanded, and the rest dropped."""

import re
from collections import Counter
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from wikiweave.corpus.sites.site import CATEGORY_NAMESPACE, TEMPLATE_NAMESPACE, Site
from wikiweave.corpus.wikitext.braces import outermost_calls
from wikiweave.corpus.wikitext.expansion.boxes import hide_boxes
from wikiweave.corpus.wikitext.expansion.budget import (
    MAX_CALL_WORK,
    MAX_DEPTH,
    MAX_PAGE_CHARACTERS,
    MAX_PAGE_WORK,
    LimitError,
)
from wikiweave.corpus.wikitext.expansion.expander import Expander
from wikiweave.corpus.wikitext.expansion.library import Library
from wikiweave.corpus.wikitext.expansion.survey import Kind, Survey
from wikiweave.corpus.wikitext.expansion.tree import parse_tree
from wikiweave.corpus.wikitext.expansion.unknown import DROPPED_ERROR, HOLE, UNKNOWN
from wikiweave.corpus.wikitext.marks import GAP
from wikiweave.corpus.wikitext.rules.hand_rules import DISAMBIGUATION_SWITCH, SILENT, HandRules
from wikiweave.corpus.wikitext.rules.lists import may_hold_list
from wikiweave.corpus.wikitext.template_rules import DISAMBIGUATION, TemplateRules

TOO_DEEP = f"(nested over {MAX_DEPTH} deep)"
RESULTS_IN_MEMORY = 20_000
MAX_REMEMBERED_CHARACTERS = 1000

_BLANK = f" \t{GAP}"
_NOT_RUNNING_TEXT = re.compile(rf"[ \t*#:;{GAP}]*+(?:$|[|!]|\{{\||\[\[[^\]|:]{{1,30}}:)")
_LINE_ENDS = re.compile(rf"[{_BLANK}]*+(?:\n|\Z|\{{\{{|\[\[[^\]|:]{{1,30}}:)")
_PREFIXED_LINK = re.compile(r"\[\[([^\[\]|:\n]{1,50}+):[^\[\]\n]*+\]\]")
_UNFILLED = re.compile(r"\{\{\{[^{}\n]*+\}\}\}")


class _Plan(Enum):
    """What is done with a call, as far as its name tells."""

    DROP = auto()
    DROP_AND_COUNT = auto()
    MARK_DISAMBIGUATION = auto()
    EXPAND_AMONG_WORDS = auto()
    EXPAND_OUTSIDE_TABLES = auto()
    EXPAND = auto()


_PLANS = {
    Kind.SILENT: _Plan.DROP,
    Kind.NOTICE: _Plan.EXPAND_AMONG_WORDS,
    Kind.TEXT: _Plan.EXPAND_OUTSIDE_TABLES,
    Kind.STRUCTURE: _Plan.EXPAND,
}


class _Result(NamedTuple):
    text: str
    dropped: tuple[str, ...]
    is_over_limit: bool = False


class TemplateExpander:
    def __init__(self, site: Site, added_rules: TemplateRules, library: Library) -> None:
        self._site, self._rules = site, HandRules(site, added_rules)
        self._expander = Expander(site, library, self._rules)
        self._survey = Survey(self._expander)
        prefixes = "|".join(
            re.escape(name) for name, n in site.namespaces.items() if n == TEMPLATE_NAMESPACE
        )
        self._name = re.compile(rf"(?i:\s*+(?:{prefixes}) *+:)?[^|{{}}:]{{0,255}}+:?")
        self._plan = lru_cache(1 << 16)(self._make_plan)
        self._results: dict[tuple[str, bool], _Result] = {}
        self._work_left = self._characters_left = 0
        self.saw_disambiguation = False
        self.dropped: Counter[str] = Counter()
        """The calls that left a hole in running text, or passed a limit, over all pages so far."""

    def expand_page(self, text: str, title: str) -> str:
        self.saw_disambiguation = False
        if "{{" not in text:
            return text
        self._expander.start_page(title)
        self._work_left, self._characters_left = MAX_PAGE_WORK, MAX_PAGE_CHARACTERS + len(text)
        kept: list[str] = []
        copied = 0
        in_running_text = in_row = has_words = False
        for start, end, depth in outermost_calls(text):
            before = text[copied:start]
            line = before.rfind("\n") + 1
            if line or not copied:
                in_running_text = not _NOT_RUNNING_TEXT.match(before, line)
                in_row, has_words = before[line : line + 1] == "|", len(before) > line
            elif before.strip(_BLANK):
                # The line starts with a call, and words follow.
                in_running_text, has_words = in_running_text or not has_words, True
            name, plan = self._plan(self._name.match(text, start + 2, end - 2)[0])  # type: ignore[index]
            shown, copied = GAP, end
            if depth > MAX_DEPTH:
                self.dropped[TOO_DEEP] += 1
            elif plan is _Plan.DROP or (in_row and plan is not _Plan.EXPAND):
                pass
            elif plan is _Plan.MARK_DISAMBIGUATION:
                self.saw_disambiguation = True
            elif plan is _Plan.DROP_AND_COUNT and not may_hold_list(text[start:end]):
                if in_running_text:
                    self.dropped[name] += 1
            elif (
                plan is not _Plan.EXPAND_AMONG_WORDS or has_words or not _LINE_ENDS.match(text, end)
            ):
                result = self._result(text[start:end], text[start - 1] == "\n", name)
                shown = result.text or GAP
                if result.dropped and (
                    plan is not _Plan.DROP_AND_COUNT or shown != GAP or in_running_text
                ):
                    self.dropped.update(result.dropped)
            kept += before, shown
        kept.append(text[copied:])
        return "".join(kept)

    def _make_plan(self, written: str) -> tuple[str, _Plan]:
        name, rule = self._rules.key(written) or "(computed name)", self._rules.rule(written)
        if rule == DISAMBIGUATION:
            return name, _Plan.MARK_DISAMBIGUATION
        if self._rules.overrides(written):
            return name, _Plan.DROP if rule == SILENT else _Plan.EXPAND
        try:
            if template := self._expander.pages.template(written):
                return name, _PLANS[self._survey.kind(template)]
        except (LimitError, RecursionError):
            return name, _Plan.EXPAND_OUTSIDE_TABLES
        if rule is not None:
            return name, _Plan.DROP if rule == SILENT else _PLANS[_kind_of_rule(rule)]
        is_plain = (
            written.strip() and ":" not in written and not self._expander.word(written.strip())
        )
        return name, _Plan.DROP_AND_COUNT if is_plain else _Plan.EXPAND_OUTSIDE_TABLES

    def _result(self, call: str, starts_line: bool, name: str) -> _Result:
        if (result := self._results.get((call, starts_line))) is None:
            result = self._expanded(call, starts_line, name)
            is_small = len(call) + len(result.text) < MAX_REMEMBERED_CHARACTERS
            if is_small and not (self._expander.read_title or result.is_over_limit):
                if len(self._results) >= RESULTS_IN_MEMORY:
                    self._results.clear()
                self._results[call, starts_line] = result
        self._characters_left -= len(result.text)
        return result if self._characters_left > 0 else _over_limit(name, "too large")

    def _expanded(self, call: str, starts_line: bool, name: str) -> _Result:
        expander, allowed = self._expander, min(MAX_CALL_WORK, self._work_left)
        expander.start_call(allowed)
        try:
            tree = parse_tree("\n" + call if starts_line else call, self._site.has_variants)
            if isinstance(tree, str):
                return _Result(GAP, (name,))
            text = expander.expand(tree, expander.article)[starts_line:].replace(
                DROPPED_ERROR, HOLE
            )
        except LimitError as limit:
            return _over_limit(name, str(limit))
        except RecursionError:
            return _over_limit(name, TOO_DEEP.strip("()"))
        finally:
            self._work_left -= allowed - max(expander.work_left, 0)
        if DISAMBIGUATION_SWITCH in text and expander.used_templates:
            text = self._tidied(text) + DISAMBIGUATION_SWITCH
        elif expander.used_templates:
            text = self._tidied(text)
        if not expander.dropped:
            return _Result(text, ())
        is_seen = HOLE in text and (text == HOLE or HOLE in expander.visible(text))
        return _Result(
            text.replace(HOLE, GAP).replace(UNKNOWN, GAP), tuple(expander.dropped) * is_seen
        )

    def _tidied(self, output: str) -> str:
        """Without boxes, unfilled parameters, and categories with the space before them."""
        text = hide_boxes(output).replace(UNKNOWN, GAP)
        if "{{{" in text:
            text = _UNFILLED.sub(GAP, text)
        kept, copied = [], 0
        for link in _PREFIXED_LINK.finditer(text) if "[[" in text else ():
            if self._site.namespaces.get(link[1].strip().lower()) == CATEGORY_NAMESPACE:
                kept.append(text[copied : link.start()].rstrip())
                copied = link.end()
        return "".join([*kept, text[copied:]])


def _kind_of_rule(rule: tuple[str, ...]) -> Kind:
    return Kind.STRUCTURE if "|}" in rule[0] or "{|" in rule[0] else Kind.TEXT


def _over_limit(name: str, limit: str) -> _Result:
    return _Result(GAP, (f"{name} ({limit})",), is_over_limit=True)
