"""Regenerate the facts about each Wikipedia that ship in the package.

Needs Debian's `mediawiki` package (with `php-cli`) and the `mwconstants` Python package.
"""

import argparse
import gzip
import json
import subprocess
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from mwconstants import WIKIPEDIA_LANGUAGES
from mwconstants.constants.c_namespaces import DEFAULT_NAMESPACES, NAMESPACE_ALIASES

from wikiweave.corpus.sites.site import FACTS_FILE, python_pattern, trail_pattern
from wikiweave.languages import language_code, wiki_code

NEWER_WIKIS = Path(__file__).with_name("newer_wikis.toml")
# Set in Wikimedia's configuration or in PHP classes, not in the message files.
CASE_SENSITIVE = {"jbo", "pwn", "szy", "tay", "tok"}
VARIANTS = {"ban", "crh", "gan", "iu", "kk", "ku", "sh", "shi", "sr", "tg", "uz", "wuu", "zh"}
# Wikis that accept another script's words without falling back on it.
OTHER_SCRIPTS = {"sr": ["sr-el"], "sh": ["sr-ec"]}
NAMESPACE_IDS = {"Media": -2, "Special": -1, "File": 6, "Template": 10, "Category": 14}
# The parser treats all other namespaces alike.
OTHER_NAMESPACE = 4

READ_MESSAGES = r"""
$defines = file_get_contents($argv[1] . '/includes/Defines.php');
preg_match_all("/'(NS_\w+)', (-?\d+)/", $defines, $constants, PREG_SET_ORDER);
foreach ($constants as $constant) define($constant[1], (int)$constant[2]);
require $argv[2];
echo json_encode(array_intersect_key(get_defined_vars(), array_flip([
    'fallback', 'namespaceNames', 'namespaceAliases', 'namespaceGenderAliases', 'magicWords',
    'linkTrail', 'linkPrefixExtension', 'linkPrefixCharset', 'separatorTransformTable', 'rtl',
    'digitTransformTable', 'digitGroupingPattern', 'minimumGroupingDigits',
])), JSON_FORCE_OBJECT | JSON_INVALID_UTF8_IGNORE);
"""


@cache
def php_variables(mediawiki: Path, file: Path) -> dict[str, Any]:
    command = ["php", "-r", READ_MESSAGES, str(mediawiki), str(file)]
    return dict(json.loads(subprocess.run(command, check=True, capture_output=True).stdout))


def messages(mediawiki: Path, language: str) -> dict[str, Any]:
    name = language.capitalize().replace("-", "_")
    file = mediawiki / "languages" / "messages" / f"Messages{name}.php"
    return php_variables(mediawiki, file) if file.exists() else {}


def fallback_codes(mediawiki: Path, wiki: str) -> list[str]:
    """The wiki's own language, then those that it falls back on, English last."""
    language = "en" if wiki == "simple" else language_code(wiki)
    fallbacks = (messages(mediawiki, language).get("fallback") or "").replace(",", " ").split()
    return [language, *fallbacks, *OTHER_SCRIPTS.get(language, []), "en"]


def first(chain: list[dict[str, Any]], setting: str) -> Any:
    return next(found[setting] for found in chain if setting in found)


def magic_words(chain: list[dict[str, Any]]) -> dict[str, set[str]]:
    words: dict[str, set[str]] = {}
    for found in chain:
        for name, spellings in found.get("magicWords", {}).items():
            # The first entry only says whether case matters.
            words.setdefault(name, set()).update(s.lower() for s in list(spellings.values())[1:])
    return words


def namespaces(chain: list[dict[str, Any]], wiki: str) -> dict[str, int]:
    named: list[tuple[str, int]] = []
    for canonical, aliases in DEFAULT_NAMESPACES.items():
        named += [(n, NAMESPACE_IDS.get(canonical, OTHER_NAMESPACE)) for n in [canonical, *aliases]]
    for name, entry in NAMESPACE_ALIASES.get(wiki, {}).items():
        number = NAMESPACE_IDS.get(entry.get("canonical"), OTHER_NAMESPACE)
        named += [(alias, number) for alias in [name, *entry.get("aliases", [])]]
    own: dict[str, str] = {}
    for found in reversed(chain):
        own |= found.get("namespaceNames", {})
        named += found.get("namespaceAliases", {}).items()
    named += [(name, int(number)) for number, name in own.items()]
    for number, by_gender in first(chain, "namespaceGenderAliases").items():
        named += [(name, int(number)) for name in by_gender.values()]
    return {
        name.replace("_", " ").lower(): n if n in NAMESPACE_IDS.values() else OTHER_NAMESPACE
        for name, n in named
        if name and n and "$1" not in name
    }


def wiki_facts(mediawiki: Path, wiki: str, listed_as: str) -> dict[str, Any]:
    chain = [messages(mediawiki, code) for code in fallback_codes(mediawiki, wiki)]
    words = magic_words(chain)
    prefixed = first(chain, "linkPrefixExtension")
    return {
        "namespaces": namespaces(chain, listed_as),
        "trail": trail_pattern(first(chain, "linkTrail")),
        "prefix": python_pattern(first(chain, "linkPrefixCharset")) if prefixed else "",
        "redirect_words": sorted(words["redirect"]),
        "switches": sorted(w for group in words.values() for w in group if w.startswith("__")),
        "capitalises": wiki not in CASE_SENSITIVE,
        "has_variants": wiki in VARIANTS,
    }


def differences(facts: dict[str, Any], default: dict[str, Any]) -> dict[str, Any]:
    """Only what a wiki adds to English, or changes, is stored."""
    changed = {name: value for name, value in facts.items() if value != default[name]}
    for name in ("redirect_words", "switches"):
        if name in changed:
            changed[name] = [word for word in facts[name] if word not in default[name]]
    if "namespaces" in changed:
        changed["namespaces"] = dict(facts["namespaces"].items() - default["namespaces"].items())
    return changed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mediawiki", type=Path, default=Path("/usr/share/mediawiki"))
    parser.add_argument("--interwikis", type=Path, required=True, help="one prefix per line")
    parser.add_argument(
        "--siteinfo",
        type=Path,
        required=True,
        help="any wiki's gzipped siteinfo, which tells the language prefixes from the others",
    )
    arguments = parser.parse_args()
    interwiki_map = json.loads(gzip.decompress(arguments.siteinfo.read_bytes()))["query"]
    languages = {entry["prefix"] for entry in interwiki_map["interwikimap"] if "language" in entry}
    newer = tomllib.loads(NEWER_WIKIS.read_text(encoding="utf-8"))
    languages |= {*WIKIPEDIA_LANGUAGES, *newer}
    prefixes = set(arguments.interwikis.read_text(encoding="utf-8").split())

    listed = {wiki_code(code): code for code in [*sorted(languages), *WIKIPEDIA_LANGUAGES]}
    default = wiki_facts(arguments.mediawiki, "en", "en")
    wikis = {
        wiki: differences(wiki_facts(arguments.mediawiki, wiki, listed_as), default)
        for wiki, listed_as in sorted(listed.items())
    }
    wikis |= {wiki: facts | wikis[wiki] for wiki, facts in newer.items()}
    default |= {"languages": sorted(languages), "interwikis": sorted(prefixes - languages)}
    # A line per wiki keeps the diffs readable.
    lines = (
        f"{json.dumps(name)}: {json.dumps(facts, ensure_ascii=False, sort_keys=True)}"
        for name, facts in {"*": default, **wikis}.items()
    )
    FACTS_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    print(f"Wrote the facts of {len(wikis)} wikis to {FACTS_FILE}")


if __name__ == "__main__":
    main()
