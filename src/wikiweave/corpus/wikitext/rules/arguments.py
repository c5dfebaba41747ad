"""A call's arguments, by name or by position."""

from collections.abc import Mapping

from wikiweave.corpus.wikitext.marks import GAP

_NO = {"", "n", "no", "false", "off", "0"}


def given(arguments: Mapping[str, str], *names: str) -> str:
    """Return the first of these arguments that shows any text, or else an empty string."""
    for name in names:
        if name in arguments and (value := arguments[name]).strip(f"{GAP} "):
            return value
    return ""


def is_set(arguments: Mapping[str, str], name: str) -> bool:
    return given(arguments, name).lower() not in _NO


def positions(arguments: Mapping[str, str]) -> list[str]:
    """Return the names of the positional arguments, in order."""
    return sorted(filter(str.isdecimal, arguments), key=lambda name: (len(name), name))


def plain_values(arguments: Mapping[str, str], count: int) -> list[str] | None:
    """Return the first positional values without gaps. None if a dropped template held one."""
    values = [arguments.get(str(position), "") for position in range(1, count + 1)]
    plain = [value.replace(GAP, "").strip() for value in values]
    return None if any(v and not p for v, p in zip(values, plain, strict=True)) else plain
