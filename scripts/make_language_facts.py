"""Regenerate what templates need to know of each wiki's language: its words, digits and plurals.

Needs Debian's `mediawiki` package, with `php-cli`.
"""

import argparse
import json
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from scripts.make_site_facts import fallback_codes, first, messages, php_variables
from wikiweave.corpus.sites.language import LANGUAGES_FILE
from wikiweave.corpus.sites.site import FACTS_FILE

MONTHS = (
    "january february march april may_long june july august september october november december"
)
DAYS = "monday tuesday wednesday thursday friday saturday sunday"
NAMES = {
    "months": MONTHS.split(),
    "genitive_months": [f"{month.removesuffix('_long')}-gen" for month in MONTHS.split()],
    "short_months": [month[:3] for month in MONTHS.split()],
    "days": DAYS.split(),
    "short_days": [day[:3] for day in DAYS.split()],
    "list_words": ["comma-separator", "and", "word-separator"],
}
EXTENSIONS = "ParserFunctions/ParserFunctions.i18n.magic.php", "Scribunto/Scribunto.magic.php"
# Wikimedia's configuration turns their own digits off.
WESTERN_DIGITS = {"ar", "arz", "ary", "hi", "ur", "pnb"}


@cache
def translations(mediawiki: Path, code: str) -> dict[str, str]:
    file = mediawiki / "languages" / "i18n" / f"{code}.json"
    return json.loads(file.read_bytes()) if file.exists() else {}


@cache
def plural_rules(mediawiki: Path) -> dict[str, list[str]]:
    rules = {}
    for name in ("plurals.xml", "plurals-mediawiki.xml"):
        for group in ElementTree.parse(mediawiki / "languages" / "data" / name).iter("pluralRules"):
            tests = [" ".join((rule.text or "").partition("@")[0].split()) for rule in group]
            rules |= {code: list(filter(None, tests)) for code in group.get("locales", "").split()}
    return rules


def function_words(mediawiki: Path, codes: list[str]) -> dict[str, str]:
    """MediaWiki's name of each function and variable, by spelling. Lower case means any case."""
    extensions = [php_variables(mediawiki, mediawiki / "extensions" / e) for e in EXTENSIONS]
    words = {}
    for code in reversed(codes):
        groups = [("", messages(mediawiki, code).get("magicWords", {}))]
        groups += [("#", extension["magicWords"].get(code, {})) for extension in extensions]
        for mark, group in groups:
            for name, listed in group.items():
                case_matters, *spellings = listed.values()
                for word in (spelling.rstrip(":：") for spelling in spellings):
                    if not (
                        name.startswith("img_") or word.startswith(("_", "＿")) or "$1" in word
                    ):
                        hashed = "#" if mark or name in ("tag", "formatdate") else ""
                        written = hashed + word.removeprefix(hashed)
                        words[written if int(case_matters) else written.lower()] = name
    return words


def language_facts(mediawiki: Path, wiki: str) -> dict[str, Any]:
    codes = fallback_codes(mediawiki, wiki)
    chain = [messages(mediawiki, code) for code in codes]
    rules = plural_rules(mediawiki)
    texts = [translations(mediawiki, code) for code in codes]
    digits = {} if wiki in WESTERN_DIGITS else first(chain, "digitTransformTable") or {}
    separators = first(chain, "separatorTransformTable") or {}
    if wiki in WESTERN_DIGITS and wiki.startswith("ar"):
        separators = {}
    groups = first(chain, "digitGroupingPattern").partition(".")[0].split(",")[1:]
    namespaces = {
        n: name for own in reversed(chain) for n, name in own.get("namespaceNames", {}).items()
    }
    return {
        "words": function_words(mediawiki, codes),
        "digits": "".join(digits.get(digit, digit) for digit in "0123456789"),
        "thousands": separators.get(",", ","),
        "decimal": separators.get(".", "."),
        "groups": [len(groups[-1]), len(groups[0])] if groups else [3, 3],
        "min_grouping": first([*chain, {"minimumGroupingDigits": 1}], "minimumGroupingDigits"),
        "plural_rules": next(rules[code] for code in codes if code in rules),
        "namespaces": {
            n: name.replace("_", " ").replace("$1", "Wikipedia") for n, name in namespaces.items()
        },
        "is_rtl": bool(first(chain, "rtl")),
        **{field: [first(texts, key) for key in keys] for field, keys in NAMES.items()},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mediawiki", type=Path, default=Path("/usr/share/mediawiki"))
    mediawiki = parser.parse_args().mediawiki
    english, lines = language_facts(mediawiki, "en"), []
    for wiki in sorted(json.loads(FACTS_FILE.read_bytes())):
        facts = english
        if wiki != "*":
            facts = {k: v for k, v in language_facts(mediawiki, wiki).items() if v != english[k]}
            own = facts.pop("words", {}).items() - english["words"].items()
            facts["words"] = dict(own)
        text = json.dumps(facts, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
        lines.append(f"{wiki}\t{text}\n")
    LANGUAGES_FILE.write_text("".join(lines), encoding="utf-8")
    print(f"Wrote the facts of {len(lines) - 1} languages to {LANGUAGES_FILE}")


if __name__ == "__main__":
    main()
