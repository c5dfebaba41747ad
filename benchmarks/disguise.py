"""Real wikis in languages that no encoder knows: each word is replaced, the same way each time."""

import bz2
import gzip
import hashlib
import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

from anyascii import anyascii

_SYLLABLES = [c + v for c in "bdfghjklmnprstvwz" for v in "aeiou"]
_SOUND_CHANGES = str.maketrans("ocvey", "ukbis")
_WORD = r"(?P<word>[^\W\d_]+)"
_WORDS = re.compile(_WORD)
# Markup comes first, so that its words are passed over. The text is still escaped as XML.
_WORDS_AMONG_MARKUP = re.compile(
    r"&lt;/?\w+|&(?:amp;)?#?\w+;|https?://[^\s|\]}]+|\{\{[^|{}\n]*|\[\[:?[^\W\d_]+:"
    rf"|^#\w+|__\w+__|ISBN|{_WORD}"
)
_TEXTS = re.compile(r'(<title>|<redirect title="|<text[^>]*(?<!/)>)([^<]*?)(?=</t|" ?/>)')
_HEADING = re.compile(r"^(=+ *)([^=\n]+?)( *=+ *)$", re.MULTILINE)


class Disguise:
    """A made-up language. Digits, punctuation, markup and capitals stay as they are."""

    def __init__(self, seed: str, related: float = 0) -> None:
        """`related` is the share of words that only change their sounds, as in a dialect."""
        self._seed, self._related, self._word = seed, related, cache(self._made_up)

    def __call__(self, text: str) -> str:
        return _WORDS.sub(self._replaced, text)

    def wikitext(self, text: str) -> str:
        return _WORDS_AMONG_MARKUP.sub(self._replaced, text)

    def _replaced(self, found: re.Match[str]) -> str:
        return self._word(found[0]) if found["word"] else found[0]

    def _made_up(self, word: str) -> str:
        drawn = hashlib.sha256(f"{self._seed} {word.casefold()}".encode()).digest()
        if drawn[0] < 256 * self._related:
            new = anyascii(word).lower().translate(_SOUND_CHANGES)
            new = re.sub("[^a-z]", "", new).rstrip("aius") + ("", "a", "je", "is")[drawn[1] % 4]
        else:
            new = ""
        syllables = drawn[2 : 5 + (len(word) > 7)]
        new = new or "".join(_SYLLABLES[byte % len(_SYLLABLES)] for byte in syllables)
        return new.capitalize() if word[0].isupper() else new


def disguised_dump(
    xml: str, disguise: Disguise, heading: Callable[[str], str] | None = None
) -> str:
    """`heading` may name each disguised heading anew."""

    def disguised(found: re.Match[str]) -> str:
        text = disguise.wikitext(found[2]) if "<text" in found[1] else _title(found[2], disguise)
        if heading:
            text = _HEADING.sub(lambda line: line[1] + heading(line[2]) + line[3], text)
        return found[1] + text

    return _TEXTS.sub(disguised, xml)


def write_disguised_dump(dump: Path, folder: Path, disguise: Disguise) -> None:
    xml = bz2.decompress(dump.read_bytes()).decode()
    (folder / dump.stem).write_text(disguised_dump(xml, disguise), encoding="utf-8")


def write_disguised_concepts(
    table: Path,
    folder: Path,
    disguises: Mapping[str, Disguise | None],
    is_kept: Callable[[str, str], bool] = lambda concept, lang: True,
) -> None:
    with (
        gzip.open(table, "rt", encoding="utf-8") as rows,
        (folder / "concepts.tsv").open("w", encoding="utf-8") as out,
    ):
        out.write(next(rows))
        for concept, lang, title in (row.split("\t") for row in rows):
            if is_kept(concept, lang):
                out.write(f"{concept}\t{lang}\t{(disguises.get(lang) or str)(title)}")


def _title(escaped: str, disguise: Disguise) -> str:
    pieces = re.split(r"(&#?\w+;)", escaped)
    return "".join(piece if at % 2 else disguise(piece) for at, piece in enumerate(pieces))
