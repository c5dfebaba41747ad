"""Finding the rule for a template's name, and applying it."""

from collections.abc import Mapping
from functools import lru_cache

from wikiweave.corpus.sites.site import TEMPLATE_NAMESPACE, Site
from wikiweave.corpus.wikitext.rules.lists import list_text
from wikiweave.corpus.wikitext.rules.text import rule_text
from wikiweave.corpus.wikitext.template_rules import (
    DISAMBIGUATION,
    EVERY_WIKI,
    Rule,
    TemplateRules,
    rules_for,
    template_key,
)

SILENT: Rule = ("",)
DISAMBIGUATION_SWITCH = "__DISAMBIG__"


class HandRules:
    """They stand in for templates that the dump lacks, or that cannot be expanded."""

    def __init__(self, site: Site, added: TemplateRules) -> None:
        self._site, self._rules = site, rules_for(site.lang, added)
        self._added = {name for wiki in (EVERY_WIKI, site.lang) for name in added.get(wiki, ())}
        self._families = [name for name in self._rules if "*" in name and len(name) > 1]
        self._entry = lru_cache(1 << 14)(self._find_entry)

    def key(self, name: str) -> str:
        """What a template is counted and looked up as."""
        prefix, colon, rest = name.partition(":")
        is_prefix = self._site.namespaces.get(template_key(prefix)) == TEMPLATE_NAMESPACE
        return template_key(rest if colon and is_prefix else prefix + colon)

    def rule(self, name: str) -> Rule | None:
        return self._rules.get(self._entry(name))

    def overrides(self, name: str) -> bool:
        """Whether the user gave a rule, which comes before the wiki's own template."""
        return self._entry(name) in self._added

    def text(self, name: str, arguments: Mapping[str, str], title: str) -> str | None:
        if (rule := self.rule(name)) is None:
            return list_text(arguments)
        if rule == DISAMBIGUATION:
            return DISAMBIGUATION_SWITCH
        return rule_text(rule, arguments, self._site, title)

    def _find_entry(self, name: str) -> str:
        if (key := self.key(name)) in self._rules or key.endswith(":"):
            return key
        for family in reversed(self._families):
            first, _, last = family.partition("*")
            if key.startswith(first) and key.endswith(last):
                return family
        return key
