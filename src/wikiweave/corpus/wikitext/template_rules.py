"""The table that says which text a template shows. `templates.toml` explains its notation."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from wikiweave.corpus.wikitext.rules.writers import WRITERS
from wikiweave.errors import InputError
from wikiweave.languages import is_wiki_code, wiki_code
from wikiweave.tabular import read_toml

Rule = tuple[str, ...]
"""Patterns, of which the first that can be filled is shown."""
TemplateRules = Mapping[str, Mapping[str, Rule]]
"""Rules by template name, under a wiki's code or `all`."""

EVERY_WIKI = "all"
DISAMBIGUATION: Rule = ("@disambiguation",)
PLACEHOLDER = re.compile(r"\{([^{}\n]+)\}")


def template_key(name: str) -> str:
    return " ".join(name.replace("_", " ").lower().split())


def read_template_rules(path: str | Path) -> TemplateRules:
    tables = read_toml(path, 'Write rules as "name" = "{1}".')
    rules: dict[str, dict[str, Rule]] = {}
    for wiki, table in tables.items():
        if not isinstance(table, dict) or not is_wiki_code(wiki_code(wiki)):
            raise InputError(
                f"{path}: {wiki!r} is not a wiki's table. Put rules under [all] or [en]."
            )
        for names, value in table.items():
            rule = tuple(value) if isinstance(value, list) else (value,)
            if not _is_valid(rule):
                raise InputError(
                    f'{path}: the rule for {names!r} is not text such as "{{1}}", a list of such '
                    f"texts, or one of {', '.join([*WRITERS, *DISAMBIGUATION])}. Write it in one "
                    "of these forms."
                )
            keys = map(template_key, names.split("|"))
            rules.setdefault(wiki_code(wiki), {}).update(dict.fromkeys(keys, rule))
    return rules


def _is_valid(rule: Rule) -> bool:
    if rule == DISAMBIGUATION or any(rule == (name,) for name in WRITERS):
        return True
    return bool(rule) and all(
        isinstance(pattern, str) and not re.search(r"^@[\w-]+$|[\x00-\x08]", pattern)
        for pattern in rule
    )


@cache
def _bundled_rules() -> TemplateRules:
    return read_template_rules(Path(__file__).with_name("templates.toml"))


def rules_for(lang: str, added: TemplateRules) -> dict[str, Rule]:
    """Return a wiki's rules.

    A user's rules override the bundled ones, and rules for one wiki override those for all.
    """
    wikis = (EVERY_WIKI, "en", lang) if lang == "simple" else (EVERY_WIKI, lang)
    tables = (rules.get(wiki, {}) for rules in (_bundled_rules(), added) for wiki in wikis)
    return {name: rule for table in tables for name, rule in table.items()}
