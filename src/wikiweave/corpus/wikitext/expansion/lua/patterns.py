"""Lua's patterns as regular expressions, which know Unicode and can be stopped."""

from functools import lru_cache
from typing import NamedTuple

import regex

MAX_PATTERN_CHARACTERS = 10_000
_ASCII = {
    "a": "A-Za-z",
    "c": r"\x00-\x1f\x7f",
    "d": "0-9",
    "l": "a-z",
    "p": r"!-/:-@\[-`\{-~",
    "s": r"\t-\r ",
    "u": "A-Z",
    "w": "0-9A-Za-z",
    "x": "0-9A-Fa-f",
    "z": r"\x00",
}
_UNICODE = _ASCII | {
    "a": r"\p{L}",
    "c": r"\p{Cc}",
    "d": r"\p{Nd}",
    "l": r"\p{Ll}",
    "p": r"\p{P}",
    "s": r"\t-\r\p{Z}",
    "u": r"\p{Lu}",
    "w": r"\p{L}\p{Nd}",
    "x": "0-9A-Fa-f０-９Ａ-Ｆａ-ｆ",
}
_REPEATS = {"*": "*", "+": "+", "-": "*?", "?": "?"}
_ITEM = regex.compile(
    r"%b(?P<pair>..)|(?P<frontier>%f)?\[(?P<set>\^?+(?:%.|.)(?:%.|[^\]%])*+)\]|%.|.", regex.DOTALL
)
_IN_SET = regex.compile(r"%(.)|(.)-(.)|(.)", regex.DOTALL)


class Pattern(NamedTuple):
    compiled: "regex.Pattern[str]"
    is_anchored: bool
    is_position: tuple[bool, ...]
    """For each capture, whether it is `()`."""


@lru_cache(1024)
def translated(pattern: str, is_unicode: bool, may_anchor: bool = True) -> Pattern:
    """Raises `ValueError` for a malformed one. Capture n is the group `cn`."""
    if len(pattern) > MAX_PATTERN_CHARACTERS:
        raise ValueError("pattern too long")
    classes, is_anchored = _UNICODE if is_unicode else _ASCII, may_anchor and pattern[:1] == "^"
    pieces, is_position, at = [], [], int(is_anchored)
    while found := _ITEM.match(pattern, at):
        item, at = found[0], found.end()
        if item == "(":
            is_position.append(pattern[at : at + 1] == ")")
            pieces.append(f"(?P<c{len(is_position)}>")
        elif item == ")" or (item == "$" and at == len(pattern)):
            pieces.append(")" if item == ")" else r"\Z")
        elif found["pair"]:
            opening, closing = map(_escaped, found["pair"])
            pieces.append(_balanced(opening, closing, f"b{at}"))
        elif found["frontier"]:
            pieces.append(_frontier(_set(found["set"], classes)))
        elif item[0] == "%" and item[1:].isdecimal():
            pieces.append(f"(?P=c{item[1]})")
        elif item in ("%", "[", "%b", "%f"):
            raise ValueError("malformed pattern")
        else:
            repeat = _REPEATS.get(pattern[at : at + 1], "")
            pieces.append(_single(item, found["set"], classes) + repeat)
            at += bool(repeat)
    try:
        compiled = regex.compile("".join(pieces), regex.DOTALL | regex.VERSION1)
    except (regex.error, RecursionError) as error:
        raise ValueError("malformed pattern") from error
    return Pattern(compiled, is_anchored, tuple(is_position))


def _single(item: str, members: str | None, classes: dict[str, str]) -> str:
    if members:
        return _set(members, classes)
    return "." if item == "." else _class(item[1], classes) if item[0] == "%" else _escaped(item)


def _class(letter: str, classes: dict[str, str]) -> str:
    if (members := classes.get(letter.lower())) is None:
        return _escaped(letter)
    return f"[{'^' * letter.isupper()}{members}]"


def _set(members: str, classes: dict[str, str]) -> str:
    negation = "^" * (members[0] == "^")
    inside = "".join(
        _class(letter, classes) if letter else _escaped(single) if single else _range(low, high)
        for letter, low, high, single in _IN_SET.findall(members[len(negation) :])
    )
    return f"[{negation}{inside}]" if inside else "." if negation else r"[^\x00-\U0010ffff]"


def _range(low: str, high: str) -> str:
    return f"{_escaped(low)}-{_escaped(high)}" if low <= high else ""


def _balanced(opening: str, closing: str, name: str) -> str:
    nested = f"|(?&{name})" * (opening != closing)
    return f"(?P<{name}>{opening}(?:[^{opening}{closing}]++{nested})*+{closing})"


def _frontier(members: str) -> str:
    """Both ends of the text count as the character 0."""
    if regex.match(members, "\0", regex.VERSION1):
        return rf"(?<=.)(?<!{members})(?={members}|\Z)"
    return f"(?<!{members})(?={members})"


def _escaped(character: str) -> str:
    return f"\\U{ord(character):08x}"
