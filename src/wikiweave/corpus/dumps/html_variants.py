"""The text of `-{…}-` in Parsoid's HTML, which stands in an attribute of an empty element."""

import orjson

VARIANT_ATTRIBUTE = "data-mw-variant"


def variant_html(tag: str, attribute: str) -> str | None:
    """Return the HTML that the element shows, or None if the attribute cannot be read.

    Of several variants that is the first, as in wikitext.
    """
    try:
        markup = orjson.loads(attribute)
        # A rule that is only added for later text is a `meta`. One that also shows is a `span`.
        if tag == "meta" or markup.get("remove") or markup.get("title"):
            return ""
        for kind in ("disabled", "filter", "name", "twoway", "oneway"):
            if choices := markup.get(kind):
                shown = (choices[0] if isinstance(choices, list) else choices)["t"]
                return shown if isinstance(shown, str) else None
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    return None
