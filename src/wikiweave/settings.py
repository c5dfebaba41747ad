"""Checking the names and values of settings, as people write them in flags and files."""

import difflib
from collections.abc import Iterable, Mapping
from dataclasses import fields
from functools import cache
from typing import Annotated, Any, Literal, get_origin

from annotated_types import Ge

from wikiweave.errors import InputError

NonNegativeInt = Annotated[int, Ge(0)]
PositiveInt = Annotated[int, Ge(1)]
NonNegativeFloat = Annotated[float, Ge(0)]

# By pydantic's error type.
_EXPECTED = {
    "bool_type": "true or false",
    "int_type": "a whole number",
    "float_type": "a number",
    "finite_number": "a number",
    "greater_than": "more than {gt:g}",
    "greater_than_equal": "at least {ge:g}",
    "literal_error": "{expected}",
}


def check_fields(settings: Any) -> None:
    """Convert each field of a frozen dataclass to its annotated type, or raise `InputError`."""
    for field in fields(settings):
        value = checked_value(field.name, getattr(settings, field.name), field.type)
        object.__setattr__(settings, field.name, value)


def checked_value(name: str, value: Any, annotation: Any) -> Any:
    """Return the value as the annotated type. `Concat_CLS` is `concat-cls`, and 3e3 is 3000."""
    # Imported here, because every command loads this module and few check settings.
    from pydantic import ValidationError

    given = value
    if get_origin(annotation) is Literal:
        value = str(value).strip().lower().replace("_", "-")
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    try:
        return _adapter(annotation).validate_python(value)
    except ValidationError as error:
        first = error.errors()[0]
        expected = _EXPECTED.get(first["type"], "of another type").format(**first.get("ctx", {}))
        if isinstance(given, str) and first["type"].endswith("_type"):
            expected += ", without quotes"
        raise InputError(f"`{name}` is {given!r}, but must be {expected}.") from error


@cache
def _adapter(annotation: Any) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(annotation, config={"strict": True, "allow_inf_nan": False})


def check_names(given: Iterable[str], known: Iterable[str]) -> None:
    """Raise `InputError` for the first unknown name, and suggest the known names nearest to it."""
    names = list(known)
    for name in sorted(set(given) - set(names)):
        near = " or ".join(f"`{n}`" for n in difflib.get_close_matches(name, names, 2, 0.55))
        hint = f"Did you mean {near}?" if near else f"The settings are {', '.join(names)}."
        raise InputError(f"Unknown setting `{name}`. {hint}")


def by_setting_name(table: Mapping[str, Any]) -> dict[str, Any]:
    """Return the table with its keys normalised: `Max-Minutes` becomes `max_minutes`."""
    return {key.lower().replace("-", "_"): value for key, value in table.items()}
