"""Templates that only arrange a list."""

import re
from collections.abc import Mapping

from wikiweave.corpus.sites.site import Site
from wikiweave.corpus.wikitext.marks import BLOCK, GAP
from wikiweave.corpus.wikitext.rules.arguments import given, positions

_LIST_ARGUMENT = re.compile(r"\|(?:\s*+\d++\s*+=|[^|=\n]*+)(?:\s*+(?<=\n)|[ ]*+)[*#]")
# Not a colour, such as #fff.
_ITEM = re.compile(r"(?!#[0-9a-fA-F]{3,8}\b)[*#][*#:;]*+\s*+\S")
_CONTENT_NAMES = ("content", "list", "liste", "Liste", "lista", "contenu", "список")
_FOOTNOTE_NAMES = frozenset(("group", "groupe", "grupo", "gruppo", "группа"))
_COLUMN_NAME = re.compile(r"(?:col|list|colonne|columna)\d{1,2}")
_SETTING = re.compile(r"[\d. ]*+(?:em|px|%)?|auto")


def may_hold_list(call: str) -> bool:
    """Whether a call's unexpanded text is worth splitting for `list_text`."""
    # One character is searched for many times as fast as two.
    has_item = ("*" in call and "\n*" in call) or ("#" in call and "\n#" in call)
    return has_item and _LIST_ARGUMENT.search(call) is not None


def is_list(value: str) -> bool:
    lines = [line for line in value.split("\n") if line.strip(f" {GAP}{BLOCK}")]
    return 2 * sum(bool(_ITEM.match(line)) for line in lines) >= max(len(lines), 1)


def list_text(arguments: Mapping[str, str]) -> str | None:
    """Return the lists among an unknown template's positional arguments, or None if it has none."""
    if not _FOOTNOTE_NAMES.isdisjoint(arguments):
        return None
    lists = [value for name in positions(arguments) if is_list(value := arguments[name])]
    return f"{BLOCK}\n" + "\n".join(lists) + f"\n{BLOCK}" if lists else None


def columns(arguments: Mapping[str, str], site: Site) -> str:
    """Return the content of a template for columns, which may also be only their start."""
    names = [*positions(arguments), *filter(_COLUMN_NAME.fullmatch, arguments), *_CONTENT_NAMES]
    values = (given(arguments, name) for name in names)
    return "\n" + "".join(f"{value}\n" for value in values if not _SETTING.fullmatch(value))


def items(arguments: Mapping[str, str], site: Site) -> str | None:
    """Return a list with an item for each positional argument."""
    values = filter(None, (given(arguments, name) for name in positions(arguments)))
    lines = "".join(f"\n* {value}" for value in values)
    return lines + "\n" if lines else None
