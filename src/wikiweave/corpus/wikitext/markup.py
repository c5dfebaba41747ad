"""Counts of the markup in a section's wikitext, which tell what the section is for."""

from typing import NamedTuple

# A section's start is enough to tell, and keeps the counting a small part of parsing.
COUNTED_CHARACTERS = 1200


class Markup(NamedTuple):
    """Only MediaWiki's own syntax is counted, as it is the same in every language."""

    templates: int
    parameters: int
    """Named ones, roughly: the equals signs."""
    reference_lists: int
    grouped_lists: int
    """Reference lists of one group of footnotes."""
    footnotes: int
    """In the whole section."""
    urls: int
    isbns: int
    italics: int
    tables: int
    """With galleries."""
    items: int
    link_items: int
    """List items that start with a link to a page. The next two are named likewise."""
    url_items: int
    template_items: int


def count_markup(source: str) -> Markup:
    """Return the counts for the start of a section's wikitext, without its heading's line."""
    start = source.find("\n")
    body = source[start : start + COUNTED_CHARACTERS] if start >= 0 else ""
    lists = body.count("<references")
    items = body.count("\n*") + body.count("\n#")
    tight = body.replace("\n#", "\n*").replace("\n* ", "\n*") if items else ""
    link_items = tight.count("\n*[[")
    return Markup(
        body.count("{{"),
        body.count("="),
        lists,
        lists and body.count("<references group"),
        min(source.count("</ref>"), 10_000),
        body.count("://"),
        tight.count("ISBN") + tight.count("isbn"),
        tight.count("''") // 2,
        body.count("\n{|") + body.count("<gallery"),
        items,
        link_items,
        tight.count("\n*[") - link_items,
        tight.count("\n*{{"),
    )
