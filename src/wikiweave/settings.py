"""Dataclasses of settings, from the ways in which people write them."""

import difflib
import math
from collections.abc import Iterable, Mapping
from typing import Any, Literal, get_args, get_origin, get_type_hints

from wikiweave.errors import InputError
from wikiweave.languages import wiki_codes


def check_kinds(settings: Any) -> None:
    """Give each field of a frozen dataclass the type that its annotation has, or refuse it."""
    for name, kind in get_type_hints(type(settings)).items():
        object.__setattr__(settings, name, as_kind(name, getattr(settings, name), kind))


def check_names(given: Iterable[str], known: Iterable[str]) -> None:
    names = list(known)
    for name in sorted(set(given) - set(names)):
        near = " or ".join(difflib.get_close_matches(name, names, 2, 0.55))
        hint = f"Did you mean {near}?" if near else f"The settings are {', '.join(names)}."
        raise InputError(f"{name} is no setting. {hint}")


def by_setting_name(table: Mapping[str, Any]) -> dict[str, Any]:
    """`Max-Minutes` is `max_minutes`."""
    return {key.lower().replace("-", "_"): value for key, value in table.items()}


def as_kind(name: str, value: Any, kind: Any) -> Any:
    """A tuple is a set of languages."""
    allowed = get_args(kind) or (kind,)
    if get_origin(kind) is Literal:
        if (choice := str(value).strip().lower().replace("_", "-")) in allowed:
            return choice
        wanted = f"one of {', '.join(allowed)}"
    elif get_origin(kind) is tuple:
        listed = value if isinstance(value, list | tuple) else [value]
        if all(type(item) in (str, int) for item in listed):
            return tuple(sorted(wiki_codes(map(str, listed))))
        wanted = 'a list such as ["en", "de"]'
    elif type(value) in (int, float) and math.isfinite(value) and kind is not bool:
        if float in allowed or value == int(value):
            return allowed[0](value)
        wanted = "a whole number"
    elif type(value) in allowed and not isinstance(value, float):
        return value
    else:
        wanted = "true or false" if kind is bool else "a number"
        wanted += ", without quotes" if isinstance(value, str) else ""
    raise InputError(f"{name} is {value!r}, but must be {wanted}.")
