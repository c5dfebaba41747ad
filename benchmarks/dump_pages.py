"""A small dump's pages, for the peers, which are given none of our code."""

import bz2
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree


def pages_of(dump: Path) -> Iterator[tuple[int, str, str, bool]]:
    """Each page's namespace, title and wikitext, and whether it is a redirect."""
    with bz2.open(dump) as stream:
        for page in ElementTree.parse(stream).iterfind("{*}page"):
            title, text = page.findtext("{*}title", ""), page.findtext("{*}revision/{*}text", "")
            yield (
                int(page.findtext("{*}ns", "0")),
                title,
                text,
                page.find("{*}redirect") is not None,
            )
