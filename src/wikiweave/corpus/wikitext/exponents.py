"""Raised and lowered text after a number. Without its tags, ten to the sixth would read as 106."""

import re

from wikiweave.corpus.wikitext.marks import GAP

_SCRIPT = re.compile(
    r"<([sS][uU][pPbB])(?:\s[^<>]*+)?>((?:[^<\n]|</?(?:i|var|small)>){1,60}+)</(?i:su[pb])>"
    r"((?:[/⁄]|&frasl;)(?=<(?i:sub)\b))?"
)
_INVISIBLE = rf"{GAP}|''++|</?[a-z]{{1,6}}>"
_ENDS_IN_DIGIT = re.compile(rf"\d(?:{_INVISIBLE}|\]\])*+\Z")
_LOOK_BACK = 24
_MARKUP = re.compile(_INVISIBLE)
_SIGN = r"(?:[-−–+]|&minus;|&#8722;|&ndash;)"
# Other letters are ordinals, as in 1st, 2e and 3a.
_TERM = r"(?:\d++(?:[.,]\d++)?[nkx]?|[nNkpxy])"
_SIMPLE = re.compile(rf"{_SIGN}?{_TERM}{_SIGN}?")
_COMPOUND = re.compile(rf"{_SIGN}?{_TERM}(?: ?(?:{_SIGN}|[/⁄×·]) ?{_TERM})++")


def mark_exponents(text: str) -> str:
    return _SCRIPT.sub(_marked, text)


def _marked(script: re.Match[str]) -> str:
    start = script.start()
    if not _ENDS_IN_DIGIT.search(script.string, max(start - _LOOK_BACK, 0), start):
        return script[0]
    if script[3]:
        # A fraction after a whole number.
        return " " + script[0]
    return after_digit(script[1].lower(), _MARKUP.sub("", script[2])) or script[0]


def after_digit(tag: str, content: str) -> str | None:
    """Return `^6` or `_2` for a `sup` or `sub` that follows a digit. None if it is no number."""
    sign, content = "^" if tag == "sup" else "_", content.strip()
    if _SIMPLE.fullmatch(content):
        return sign + content
    return f"{sign}({content})" if _COMPOUND.fullmatch(content) else None
