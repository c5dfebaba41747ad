"""Control characters that one parser layer leaves as marks for the next. Pages cannot have them."""

import re

ANCHOR = "\x01"
"""Stands on both sides of an article link's text."""
HEADING = "\x02"
"""Starts a heading's line, followed by its level."""
ITEM = "\x03"
"""Starts a list item's line."""
GAP = "\x04"
"""Something was removed here. It ends a link trail, and keeps apostrophes apart."""
WRAP = "\x05"
"""A line break inside a paragraph, which shows as a space."""
BLOCK = "\x06"
"""An HTML block's edge, which ends a paragraph unless it is in a heading or a link."""

CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff]")

_SYNTAX = {ord(character): f"&#{ord(character)};" for character in "[]{}|<>'=*:_~-"}


def literal(text: str) -> str:
    """Hide text from the later layers as entities, which the last layer decodes."""
    return text.translate(_SYNTAX).replace("\n", " ")
