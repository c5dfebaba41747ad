"""Random templates, modules and articles. None may crash the parser, or leave a mark of it."""

import argparse
import random
import re
import time
import traceback
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from wikiweave.corpus.sites.language import language_of
from wikiweave.corpus.sites.site import site_for
from wikiweave.corpus.wikitext.expansion.library import (
    Library,
    LibraryFile,
    LibraryPage,
    write_library,
)
from wikiweave.corpus.wikitext.parser import WikitextParser

NAMES = "ABCD"
ARTICLES = 40
WORDS = [
    *"{{ }} {{{ }}} { } [[ ]] | = -{ }- * # : '' {| |} == ! & ( ) / . , x é ٣".split(),
    *"0 1 -7 2.5 1e999 9999999999999999999".split(),
    *'round mod ^ e Y xr xg xh \\ " R #default 1902-08-09 @1 now subst:'.split(),
    *("\n", " ", "{{!}}", "{{{1}}}", "{{{a|b}}}", "[[a|b]]", "[[Category:A]]", "+ 9999999 years"),
    *("<noinclude>", "</noinclude>", "<onlyinclude>", "</onlyinclude>", "<nowiki>", "</nowiki>"),
    *("<!--", "-->", "<ref>a</ref>", '<div class="navbox">', "</div>", "<table>", "&#1;", "Talk:"),
]
LUA_VALUES = "nil true 0/0 1/0 -1 2^53 '' 'é' '\\255' '\\1' '%b' '(' 'A' 'Y'".split()
LUA_VALUES += "{} {{}} frame mw frame.args[1] type".split()
LUA_FUNCTIONS = [
    *(
        f"mw.ustring.{n}"
        for n in "find match gsub gmatch sub char codepoint upper toNFC byteoffset".split()
    ),
    *(
        f"mw.text.{n}"
        for n in "split trim nowiki decode encode tag jsonDecode truncate listToText".split()
    ),
    *"mw.title.new mw.title.makeTitle mw.uri.encode mw.loadData mw.loadJsonData mw.clone".split(),
    *"require error os.time os.date string.rep table.insert mw.language.fetchLanguageName".split(),
    *(
        f"frame:{n}"
        for n in "preprocess expandTemplate callParserFunction extensionTag newChild".split()
    ),
    *(
        f"mw.getContentLanguage():{n}"
        for n in "formatNum formatDate plural parseFormattedNumber".split()
    ),
]


def random_wikitext(chance: random.Random, functions: list[str], depth: int = 0) -> str:
    def piece() -> str:
        if depth > 3 or chance.random() < 0.65:
            return chance.choice(WORDS)
        heads = (
            f"{chance.choice(NAMES)}|",
            f"{chance.choice(functions)}:",
            f"#invoke:{chance.choice(NAMES)}|f|",
        )
        arguments = (
            random_wikitext(chance, functions, depth + 1) for _ in range(chance.randint(1, 3))
        )
        return "{{" + chance.choice([*heads, "convert|", "#property:"]) + "|".join(arguments) + "}}"

    return "".join(piece() for _ in range(chance.randint(0, 6 if depth == 0 else 2)))


def random_module(chance: random.Random) -> str:
    def call() -> str:
        values = chance.choices(LUA_VALUES, k=chance.randint(0, 3))
        return f"{chance.choice(LUA_FUNCTIONS)}({', '.join(values)})"

    tries = "".join(f"pcall(function() {call()} end) " for _ in range(20))
    return f"return {{f = function(frame) {tries} return {call()} end}}"


def faults_of(seed: int, folder: Path) -> Iterator[str]:
    chance = random.Random(seed)
    site = site_for(chance.choice(["en", "zh", "bn", "ru"]))
    functions = [*language_of("en").words, *["#expr", "#time", "#switch", "#if", "plural"] * 15]
    pages = [LibraryPage(10, name, random_wikitext(chance, functions)) for name in NAMES]
    pages += [LibraryPage(828, name, random_module(chance)) for name in NAMES]
    write_library(path := folder / f"{seed}.sqlite", pages)
    library = Library(LibraryFile(path, datetime(2026, 1, 1, tzinfo=UTC)))
    parser = WikitextParser(site, {}, library)
    for wikitext in (random_wikitext(chance, functions) for _ in range(ARTICLES)):
        try:
            sections = parser.parse(wikitext, "A").sections
        except Exception:
            yield f"seed {seed}, {wikitext!r}: {traceback.format_exc(-2)}"
            continue
        if any(re.search("[\x00-\x08\x0b-\x1f]", s.heading + s.text) for s in sections):
            yield f"seed {seed}, {wikitext!r}: a mark is left"
        if any(not s.text[link.start : link.end].strip() for s in sections for link in s.links):
            yield f"seed {seed}, {wikitext!r}: a link is misplaced"
    library.close()
    path.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wikis", type=int, default=2000)
    wikis, faults, slowest = parser.parse_args().wikis, 0, 0.0
    with TemporaryDirectory() as folder:
        for seed in range(wikis):
            started = time.process_time()
            for fault in faults_of(seed, Path(folder)):
                faults += 1
                print(fault)
            slowest = max(slowest, time.process_time() - started)
    print(f"{wikis * ARTICLES:,} articles of {wikis:,} wikis: {faults} faults")
    print(f"The slowest wiki took {slowest:.1f} s")


if __name__ == "__main__":
    main()
