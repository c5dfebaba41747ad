"""`-{…}-`, which tells a wiki with several scripts how to convert a passage."""

import re

_EDGES = re.compile(r"(-\{|\}-)")
_FLAGS = re.compile(r"([A-Za-z; -]{0,80}+)\|")
_HIDING_FLAGS = {"H", "T", "-"}
_LANGUAGES = "zh|sr|sh|kk|ku|uz|tg|gan|wuu|crh|iu|shi|ban"
_VARIANT = rf"\s{{0,9}}+(?:[^;:=\s]{{1,40}}+=>\s?)?(?:{_LANGUAGES})(?:-[A-Za-z-]{{1,12}}+)?\s?:"
_FIRST_VARIANT = re.compile(_VARIANT)
_NEXT_VARIANT = re.compile(f";{_VARIANT}")
MAX_NESTING = 10
"""MediaWiki's own limit. Deeper markers are text."""


def resolve_variants(text: str) -> str:
    if "-{" not in text:
        return text
    open_passages: list[list[str]] = [[]]
    for piece in _EDGES.split(text):
        if piece == "-{" and len(open_passages) <= MAX_NESTING:
            open_passages.append([])
        elif piece == "}-" and len(open_passages) > 1:
            passage = "".join(open_passages.pop())
            open_passages[-1].append(_shown(passage))
        else:
            open_passages[-1].append(piece)
    return "-{".join(map("".join, open_passages))


def _shown(passage: str) -> str:
    """Return the text that a passage shows. Of several variants, that is the first."""
    if found := _FLAGS.match(passage):
        flags, passage = set(found[1].replace(" ", "").split(";")), passage[found.end() :]
        if flags & _HIDING_FLAGS:
            return ""
        if "R" in flags:
            return passage
    if first := _FIRST_VARIANT.match(passage):
        following = _NEXT_VARIANT.search(passage, first.end())
        return passage[first.end() : following.start() if following else None].strip("; ")
    return passage
