"""A rule and a call's arguments become text. `templates.toml` explains the notation."""

from collections.abc import Mapping
from functools import lru_cache

from wikiweave.corpus.sites.site import Site
from wikiweave.corpus.wikitext.marks import BLOCK, GAP, literal
from wikiweave.corpus.wikitext.rules.arguments import given, positions
from wikiweave.corpus.wikitext.rules.lists import is_list
from wikiweave.corpus.wikitext.rules.quantities import number_text
from wikiweave.corpus.wikitext.rules.writers import WRITERS
from wikiweave.corpus.wikitext.template_rules import DISAMBIGUATION, PLACEHOLDER, Rule


def rule_text(rule: Rule, arguments: Mapping[str, str], site: Site, title: str) -> str | None:
    """Return the wikitext that a call shows, or None if it is to be dropped and counted."""
    if rule == DISAMBIGUATION:
        return ""
    if writer := WRITERS.get(rule[0]):
        shown = writer(arguments, site)
        return _set_apart(shown) if shown else None
    for pattern in rule:
        pieces = list(_pieces(pattern))
        if len(pieces) == 1:
            return pattern
        for index in range(1, len(pieces), 2):
            pieces[index] = _value(pieces[index], arguments, site, title)
            if not pieces[index]:
                break
        else:
            return _set_apart("".join(pieces))
    return None


@lru_cache(maxsize=1 << 12)
def _pieces(pattern: str) -> tuple[str, ...]:
    return tuple(PLACEHOLDER.split(pattern))


def _value(placeholder: str, arguments: Mapping[str, str], site: Site, title: str) -> str:
    for name in placeholder.removeprefix("#").split("|"):
        if name == "pagename":
            value = literal(title)
        elif name in ("*", "last"):
            values = list(filter(None, (given(arguments, at) for at in positions(arguments))))
            value = " ".join(values if name == "*" else values[-1:])
        else:
            value = given(arguments, name)
        if value and placeholder[0] == "#":
            return number_text(value, site)
        if value:
            # Stripping took the line break before a list's first item.
            return f"\n{value}\n" if "\n" in value and is_list(value) else value
    return ""


def _set_apart(shown: str) -> str:
    """Keep a call's italics apart from those around it, and its line breaks from being stripped.

    A gap on a line of its own could be taken for the end of a table.
    """
    return (BLOCK if shown[0] == "\n" else GAP) + shown + (BLOCK if shown[-1] == "\n" else GAP)
