"""The settings of a wiki that change how its wikitext is parsed."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from wikiweave.errors import InputError
from wikiweave.languages import wiki_code

FACTS_FILE = Path(__file__).with_name("facts.json")

FILE_NAMESPACE = 6
TEMPLATE_NAMESPACE = 10
CATEGORY_NAMESPACE = 14


@dataclass(frozen=True, kw_only=True)
class Site:
    """All words and prefixes are in lower case."""

    lang: str
    namespaces: Mapping[str, int]
    languages: frozenset[str]
    """Prefixes that make an interlanguage link."""
    interwikis: frozenset[str]
    trail: str
    """A pattern for the letters after `]]` that join the anchor."""
    prefix: str
    """The letters before `[[` that join the anchor, as the inside of a character class."""
    redirect_words: frozenset[str]
    switches: frozenset[str]
    capitalises: bool
    has_variants: bool
    function_words: Mapping[str, str] = field(default_factory=dict)
    """Those of a siteinfo file, which add to the language's."""

    def redirect_in(self, wikitext: str) -> str | None:
        """Return the target as written if the page is a redirect, or else None."""
        found = _redirect_pattern(self.redirect_words).match(wikitext)
        return found[1] if found else None

    def with_namespaces(self, names: Mapping[str, int]) -> "Site":
        added = {name.replace("_", " ").lower(): number for name, number in names.items() if name}
        return replace(self, namespaces={**self.namespaces, **added})


@cache
def _redirect_pattern(redirect_words: frozenset[str]) -> re.Pattern[str]:
    # Lowering İ leaves a separate dot, which IGNORECASE would not match back.
    words = "|".join(map(re.escape, sorted(redirect_words))).replace("i\u0307", "i")
    return re.compile(
        rf"\s*+(?:{words})\s*+:?\s*+\[\[([^\]|\n]++)(?:\|[^\]\n]*+)?\]\]", re.IGNORECASE
    )


@cache
def _facts() -> dict[str, dict[str, Any]]:
    return dict(json.loads(FACTS_FILE.read_bytes()))


def is_known_wiki(code: str) -> bool:
    return code != "*" and code in _facts()


def known_wiki(name: str) -> str:
    """Return the code of the Wikipedia that a user named, or raise `InputError`."""
    if not is_known_wiki(wiki_code(name)):
        raise unknown_wiki(name)
    return wiki_code(name)


def unknown_wiki(name: str) -> InputError:
    return InputError(f"Unknown Wikipedia language {name!r}. Give a wiki's code, such as en.")


@cache
def site_for(lang: str) -> Site:
    """Return a wiki's settings. One that is newer than the bundled facts gets the defaults."""
    default, specific = _facts()["*"], _facts().get(lang, {})
    facts = default | specific

    def words(name: str) -> frozenset[str]:
        return frozenset([*default[name], *specific.get(name, [])])

    return Site(
        lang=lang,
        namespaces=default["namespaces"] | specific.get("namespaces", {}),
        languages=words("languages"),
        interwikis=words("interwikis"),
        trail=facts["trail"],
        prefix=facts["prefix"],
        redirect_words=words("redirect_words"),
        switches=words("switches"),
        capitalises=facts["capitalises"],
        has_variants=facts["has_variants"],
    )


def python_pattern(php_pattern: str) -> str:
    return re.sub(r"\\x\{(\w+)\}", lambda code: f"\\U{int(code[1], 16):08x}", php_pattern)


def trail_pattern(php_pattern: str) -> str:
    """Return `[a-z]+` for MediaWiki's link trail `/^([a-z]+)(.*)$/sD`."""
    return python_pattern(php_pattern.partition("^(")[2].rpartition(")(.*)$")[0])
