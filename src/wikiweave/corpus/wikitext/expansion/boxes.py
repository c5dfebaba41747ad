"""Infoboxes, navigation boxes and notices, which are not an article's own text."""

import re

from wikiweave.corpus.wikitext.expansion.unknown import ERROR, UNKNOWN
from wikiweave.corpus.wikitext.hidden import hidden

BOX_NAMES = re.compile(
    r"infobo|infocaja|infocase|ficha|sinottico|taxobox|navbox|navframe|navigation|navigazione"
    r"|sidebar|side.?box|message.?box|\bmbox|[acdfiot]mbox|hatnote|dablink|rellink|mainarticle"
    r"|stub|boilerplate|notice|bandeau|avviso|sister.?(?:project|site)|portal|authority.?control",
    re.IGNORECASE,
)
"""What wikis call them, as a class, an id or a Lua module's name."""
_BOX_ATTRIBUTES = re.compile(
    rf"{BOX_NAMES.pattern}|noprint|metadata|toccolours|\btoc\b|thumb|gallery|float(?:left|right)"
    r"|coordinates|\bgeo|shortdescription|disambig|\berror\b|-error|\bnote\b|reference|reflist"
    r"|linkinfo|helplink",
    re.IGNORECASE,
)
_OPENING_TAG = re.compile(
    r"<(div|span|sup|small|strong|p|ul|center|dl|cite|i)(\s[^<>]*+)>", re.IGNORECASE
)
_NAMING = re.compile(r"""\b(?:class|id|role)\s*+=\s*+(?:"[^"]*+|'[^']*+|[^\s>]*+)""", re.IGNORECASE)
_FRAMED = re.compile(
    r"float\s*:\s*[lr]|position\s*:\s*absolute|border[-\w]*\s*:[^;\"']*[1-9]px", re.I
)


def hide_boxes(output: str) -> str:
    """Mark them as hidden, for the HTML layer. A later template may close what this one opens."""
    if "<" not in output:
        return output
    return _OPENING_TAG.sub(_hidden_if_a_box, output.replace(ERROR, UNKNOWN))


def _hidden_if_a_box(tag: re.Match[str]) -> str:
    name, attributes = tag.groups()
    is_box = any(map(_BOX_ATTRIBUTES.search, _NAMING.findall(attributes)))
    is_box = is_box or (name.lower() == "div" and _FRAMED.search(attributes) is not None)
    return hidden(tag[0]) if is_box and not attributes.endswith("/") else tag[0]
