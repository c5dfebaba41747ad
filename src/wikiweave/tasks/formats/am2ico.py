"""AM2iCo: does a word mean the same as an English one, each in its own context?"""

import re
from collections.abc import Sequence
from pathlib import Path

from wikiweave.tasks.examples import LanguageSplit, Span, WordPair
from wikiweave.tasks.formats.lines import malformed, named_columns
from wikiweave.tasks.formats.text_pairs import YES_NO, label_in

_MARKED = re.compile(r"(.*?)<word>(.+?)</word>(.*)", re.DOTALL)


def read_am2ico(paths: Sequence[Path], part: LanguageSplit) -> list[WordPair]:
    (path,), pairs = paths, list[WordPair]()
    for line, (*contexts, label) in named_columns(path, ("context1", "context2", "label")):
        (first, one), (second, other) = (_unmarked(path, line, text) for text in contexts)
        gold = label_in(path, (line, label), YES_NO)
        pairs.append(WordPair(str(len(pairs)), first, second, gold, [one], [other]))
    return pairs


def _unmarked(path: Path, line: int, context: str) -> tuple[str, Span]:
    if not (found := _MARKED.fullmatch(context)):
        raise malformed(path, line, "a context has no <word>…</word>")
    before, word, after = found.groups()
    # The files put a second space before the mark.
    before = before.removesuffix(" ") if before.endswith("  ") else before
    return before + word + after, (len(before), len(before) + len(word))
