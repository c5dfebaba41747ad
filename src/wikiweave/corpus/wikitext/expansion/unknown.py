"""Values that a dump cannot tell, and errors. Neither may reach the text, or decide what does."""

import re

UNKNOWN = "\x0e"
"""In a template's own text. If a reader would see it, the whole call is dropped."""
HOLE = "\x0f"
"""A call that was dropped. The text around it still holds."""
ERROR = f'<strong class="error">{UNKNOWN}</strong>'
"""What `#iferror` looks for."""
DROPPED_ERROR = ERROR.replace(UNKNOWN, HOLE)
SPACE = " \t\n\r"
"""What MediaWiki trims. Python's own idea includes the no-break space."""

_ERROR_ELEMENT = re.compile(r'<(?:strong|span|p|div)\s[^<>]*?class="(?:[^"<>]* )?error[ "]')


def is_unknown(text: str) -> bool:
    return UNKNOWN in text or HOLE in text


def has_error(text: str) -> bool:
    return "error" in text and _ERROR_ELEMENT.search(text) is not None


def decided(text: str) -> str | None:
    """The text as a condition sees it, for which an error is just text. None if it is unknown."""
    text = text.replace(ERROR, "error")
    return None if is_unknown(text) else text
