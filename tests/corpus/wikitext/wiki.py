"""A parser with a few model-written templates and modules."""

from datetime import UTC, datetime

from wikiweave.corpus.sites.site import site_for
from wikiweave.corpus.wikitext.expansion.library import (
    Library,
    LibraryFile,
    LibraryPage,
    write_library,
)
from wikiweave.corpus.wikitext.parser import WikitextParser

TODAY = datetime(2026, 3, 1, tzinfo=UTC)


def parser_with(folder, pages, lang="en"):
    """`pages` has sources by name. A module's starts with `Module:`, and an article's with `:`."""
    spaces = {"Module": 828, "": 0}
    listed = (
        LibraryPage(spaces[prefix], name, source) if colon else LibraryPage(10, title, source)
        for title, source in pages.items()
        for prefix, colon, name in [title.partition(":")]
    )
    write_library(path := folder / f"{len(list(folder.iterdir()))}.sqlite", listed)
    return WikitextParser(site_for(lang), {}, Library(LibraryFile(path, TODAY)))


def text_of(parser, wikitext, title="Orn"):
    sections = parser.parse(wikitext, title).sections
    return "\n".join(filter(None, (part for s in sections for part in (s.heading, s.text))))
