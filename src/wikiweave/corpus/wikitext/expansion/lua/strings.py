"""The string functions that Lua leaves to Python: those on Unicode, and those that may be slow."""

import time
import unicodedata
from collections.abc import Iterator
from typing import Literal

import regex

from wikiweave.corpus.wikitext.expansion.budget import LimitError
from wikiweave.corpus.wikitext.expansion.lua.patterns import Pattern, translated

MATCH_SECONDS = 2
MAX_MATCHES = 200_000
Value = bytes | int | None


def find(
    text: bytes, pattern: bytes, start: float, is_plain: bool, is_unicode: bool
) -> list[Value]:
    """The match's first and last place, and its captures. Then the whole of it."""
    subject, wanted, encoding = *_decoded(is_unicode, text, pattern), _encoding(is_unicode)
    at = min(max(int(start) - 1 if start >= 0 else len(subject) + int(start), 0), len(subject))
    if is_plain:
        at = subject.find(wanted, at)
        return [at + 1, at + len(wanted), pattern] if at >= 0 else []
    own = translated(wanted, is_unicode)
    if (found := _next_match(own, subject, at)) is None:
        return []
    return [
        found.start() + 1,
        found.end(),
        *_captures(own, found, encoding),
        found[0].encode(encoding),
    ]


def matches(
    text: bytes, pattern: bytes, most: float, is_unicode: bool, may_anchor: bool
) -> list[Value]:
    """The number of captures. For each match the text before it, itself and those. The rest."""
    subject, wanted, encoding = *_decoded(is_unicode, text, pattern), _encoding(is_unicode)
    own = translated(wanted, is_unicode, may_anchor)
    values: list[Value] = [len(own.is_position)]
    copied = count = 0
    for found in _all_matches(own, subject, most):
        if (count := count + 1) > MAX_MATCHES:
            raise LimitError("a module is too slow")
        values += subject[copied : found.start()].encode(encoding), found[0].encode(encoding)
        values += _captures(own, found, encoding)
        copied = found.end()
    return [*values, subject[copied:].encode(encoding)]


def _all_matches(pattern: Pattern, subject: str, most: float) -> Iterator["regex.Match[str]"]:
    at, deadline = 0, time.process_time() + MATCH_SECONDS
    while most >= 1 and at <= len(subject) and (found := _next_match(pattern, subject, at)):
        yield found
        if time.process_time() > deadline:
            raise LimitError("a module is too slow")
        at, most = found.end() + (not found[0]), 0 if pattern.is_anchored else most - 1


def _next_match(pattern: Pattern, subject: str, at: int) -> "regex.Match[str] | None":
    search = pattern.compiled.match if pattern.is_anchored else pattern.compiled.search
    try:
        return search(subject, at, timeout=MATCH_SECONDS)
    except TimeoutError:
        raise LimitError("a module is too slow") from None


def _captures(pattern: Pattern, found: "regex.Match[str]", encoding: str) -> list[Value]:
    return [
        found.start(f"c{n}") + 1 if is_position else found[f"c{n}"].encode(encoding)
        for n, is_position in enumerate(pattern.is_position, 1)
    ]


def _encoding(is_unicode: bool) -> str:
    return "utf-8" if is_unicode else "latin-1"


def _decoded(is_unicode: bool, text: bytes, pattern: bytes) -> tuple[str, str]:
    return text.decode(_encoding(is_unicode)), pattern.decode(_encoding(is_unicode))


def _slice(text: bytes, first: float, last: float) -> str:
    characters = text.decode()
    start, end = (int(n) if n >= 0 else len(characters) + int(n) + 1 for n in (first, last))
    return characters[max(start, 1) - 1 : max(end, 0)]


def length(text: bytes) -> list[int | None]:
    try:
        return [len(text.decode())]
    except UnicodeDecodeError:
        return [None]


def sub(text: bytes, first: float, last: float) -> list[str]:
    return [_slice(text, first, last)]


def code_points(text: bytes, first: float, last: float) -> list[list[int]]:
    return [list(map(ord, _slice(text, first, last)))]


def characters(*codes: float) -> list[str]:
    return ["".join(chr(int(code)) for code in codes)]


def with_case(text: bytes, is_upper: bool) -> list[str]:
    return [text.decode().upper() if is_upper else text.decode().lower()]


def normalised(text: bytes, form: bytes) -> list[str]:
    forms: dict[bytes, Literal["NFC", "NFD", "NFKC", "NFKD"]]
    forms = {b"C": "NFC", b"D": "NFD", b"KC": "NFKC", b"KD": "NFKD"}
    # Sorting a long run of combining marks takes quadratic time.
    if regex.search(r"\p{M}{1000}", decoded := text.decode()):
        raise ValueError("too many combining marks")
    return [unicodedata.normalize(forms[form], decoded)]


STRING_SERVICES = {
    b"find": find,
    b"matches": lambda *arguments: [matches(*arguments)],
    b"length": length,
    b"sub": sub,
    b"codePoints": code_points,
    b"characters": characters,
    b"withCase": with_case,
    b"normalised": normalised,
}
