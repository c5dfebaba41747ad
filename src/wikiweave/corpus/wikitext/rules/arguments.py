"""A call's arguments, by name or by position."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from wikiweave.corpus.wikitext.braces import Argument
from wikiweave.corpus.wikitext.marks import GAP

_NO = {"", "n", "no", "false", "off", "0"}


class Arguments(Mapping[str, str]):
    """Each value is expanded when it is first read."""

    def __init__(self, arguments: Iterable[Argument], expand: Callable[[str], str]) -> None:
        self._expand = expand
        self._written: dict[str, str] = {}
        self._values: dict[str, str] = {}
        position = 0
        for text, equals in arguments:
            position += equals < 0
            name = text[:equals].strip() if equals >= 0 else str(position)
            self._written[name] = text[equals + 1 :]

    def __getitem__(self, name: str) -> str:
        if name not in self._values:
            self._values[name] = self._expand(self._written[name]).strip()
        return self._values[name]

    def __contains__(self, name: object) -> bool:
        return name in self._written

    def __iter__(self) -> Iterator[str]:
        return iter(self._written)

    def __len__(self) -> int:
        return len(self._written)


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
