"""The articles and redirects in a piece of a dump."""

from collections.abc import Iterator

from wikiweave.corpus.dumps.header import Dump
from wikiweave.corpus.dumps.page import DroppedError, Page
from wikiweave.corpus.dumps.pieces import Piece
from wikiweave.corpus.dumps.xml_pages import xml_pages
from wikiweave.corpus.wikitext.expansion.library import Library
from wikiweave.corpus.wikitext.parser import WikitextParser
from wikiweave.workspace.table import Tally

TEMPLATES_NAMED_PER_PIECE = 200
RARER_TEMPLATES = "(rarer ones)"


def read_pages(dump: Dump, piece: Piece, tally: Tally) -> Iterator[Page]:
    library = Library(dump.library)
    parser, read = WikitextParser(dump.site, dump.templates, library), xml_pages
    if dump.is_html:
        from wikiweave.corpus.dumps.html_pages import html_pages

        read = html_pages
    for record in piece.records(tally):
        tally["read"]["pages"] += 1
        try:
            yield from read(record, parser)
        except DroppedError as reason:
            tally["dropped"][str(reason)] += 1
    library.close()
    for rank, (name, count) in enumerate(parser.templates.dropped.most_common()):
        tally["templates"][name if rank < TEMPLATES_NAMED_PER_PIECE else RARER_TEMPLATES] += count
