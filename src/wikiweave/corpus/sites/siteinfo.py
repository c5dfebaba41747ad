"""A wiki's siteinfo, from the API or a dump run. It overrides the bundled facts."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from wikiweave.corpus.files import InputFile
from wikiweave.corpus.sites.language import language_of
from wikiweave.corpus.sites.site import Site, python_pattern, site_for, trail_pattern
from wikiweave.errors import InputError

MAX_SITEINFO_BYTES = 16 << 20


@dataclass(frozen=True)
class Siteinfo:
    file: InputFile
    lang: str
    namespaces: dict[str, int]
    facts: dict[str, Any]
    """Those fields of `Site` that the file gives."""

    def applied_to(self, site: Site) -> Site:
        return replace(site.with_namespaces(self.namespaces), **self.facts)


def read_siteinfo(file: InputFile, lang: str | None) -> Siteinfo:
    with file.open() as stream:
        content = stream.read(MAX_SITEINFO_BYTES)
    try:
        query = json.loads(content)["query"]
        lang = file.language(query.get("general", {}).get("wikiid", ""), lang)
        return Siteinfo(file, lang, _namespaces(query), _facts(query, site_for(lang)))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, re.error) as error:
        raise InputError(
            f"{file.location}: is not a wiki's siteinfo ({error!r}). Save the answer to "
            "action=query&meta=siteinfo&format=json unchanged."
        ) from error


def _namespaces(query: dict[str, Any]) -> dict[str, int]:
    entries = [*query.get("namespaces", {}).values(), *query.get("namespacealiases", [])]
    # The API's two format versions name the keys differently.
    keys = ("name", "canonical", "alias", "*")
    return {str(e[key]): int(e["id"]) for e in entries for key in keys if e.get(key) and e["id"]}


def _function_words(listed: Iterable[dict[str, Any]]) -> dict[str, str]:
    english = language_of("en").words
    marks = {name: "#" * word.startswith("#") for word, name in english.items()}
    spellings = {}
    for word in (word for word in listed if word["name"] in marks):
        # The API's first format gives an empty text for true, and leaves out false.
        ignores_case = word.get("case-sensitive", False) is False
        for alias in word["aliases"]:
            spelled = (mark := marks[word["name"]]) + alias.removeprefix(mark).rstrip(":：")
            spellings[spelled.lower() if ignores_case else spelled] = word["name"]
    return spellings


def _facts(query: dict[str, Any], bundled: Site) -> dict[str, Any]:
    general, facts = query.get("general", {}), dict[str, Any]()
    if "linktrail" in general:
        facts["trail"] = trail_pattern(general["linktrail"])
        if re.compile(facts["trail"]).groups:
            raise ValueError("the link trail captures groups")
    if "linkprefixcharset" in general:
        facts["prefix"] = python_pattern(general["linkprefixcharset"])
        re.compile(f"[{facts['prefix'] or 'a'}]")
    if "case" in general:
        facts["capitalises"] = general["case"] != "case-sensitive"
        facts["has_variants"] = len(general.get("variants", ())) > 1
    words = {
        word["name"]: frozenset(map(str.lower, word["aliases"]))
        for word in query.get("magicwords", ())
    }
    if words.get("redirect"):
        facts["redirect_words"] = words["redirect"]
    facts["function_words"] = _function_words(query.get("magicwords", ()))
    switches = (word for group in words.values() for word in group if word.startswith("__"))
    facts["switches"] = bundled.switches.union(switches)
    if prefixes := query.get("interwikimap"):
        languages = frozenset(p["prefix"].lower() for p in prefixes if "language" in p)
        others = frozenset(p["prefix"].lower() for p in prefixes) - languages
        facts |= {"languages": languages, "interwikis": others}
    return facts
