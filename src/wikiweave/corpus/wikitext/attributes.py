"""What the attributes of an element or a table say about how it is shown."""

import re

_STYLE, _CLASS = (
    re.compile(rf"""(?<![\w-]){name}\s*+=\s*+(?:"([^"]*+)|'([^']*+)|([^\s>]*+))""", re.IGNORECASE)
    for name in ("style", "class")
)
_LAYOUT_CLASS = re.compile(r"(?:multicol|col-begin|columns|colonnes)(?:-[\w-]+)?")
_DATA_CLASSES = {"wikitable", "sortable", "navbox", "infobox"}


def _value(attribute: re.Pattern[str], attributes: str) -> str:
    """Of a repeated attribute, MediaWiki keeps the last."""
    found = attribute.findall(attributes)
    return "".join(found[-1]) if found else ""


def style_hides(style: str) -> bool:
    declarations = "".join(style.lower().split()).replace("!important", "").split(";")
    values = dict(declaration.partition(":")[::2] for declaration in declarations)
    return values.get("display") == "none" or values.get("visibility") == "hidden"


def is_hidden(attributes: str) -> bool:
    return ":" in attributes and style_hides(_value(_STYLE, attributes))


def classes_lay_out(classes: str) -> bool:
    """Whether a table of these classes only puts running text into columns."""
    names = classes.lower().split()
    return any(map(_LAYOUT_CLASS.fullmatch, names)) and _DATA_CLASSES.isdisjoint(names)


def is_layout(attributes: str) -> bool:
    return "col" in attributes and classes_lay_out(_value(_CLASS, attributes))
