"""The parser: each layer of the syntax, in MediaWiki's order."""

import re

from wikiweave.corpus.sites.site import Site
from wikiweave.corpus.wikitext.html_tags import remove_html
from wikiweave.corpus.wikitext.inline import remove_quotes, remove_switches, unwrap_external_links
from wikiweave.corpus.wikitext.lines import mark_lines, remove_tables
from wikiweave.corpus.wikitext.links import LinkReader
from wikiweave.corpus.wikitext.sections import Section, split_sections
from wikiweave.corpus.wikitext.tags import resolve_tags
from wikiweave.corpus.wikitext.templates import drop_templates


class WikitextParser:
    """Reads the pages of one wiki."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self._links = LinkReader(site)
        words = "|".join(map(re.escape, sorted(site.redirect_words)))
        self._redirect = re.compile(
            rf"\s*+(?:{words})\s*+:?\s*+\[\[([^\]|\n]++)(?:\|[^\]\n]*+)?\]\]", re.IGNORECASE
        )

    def redirect_in(self, wikitext: str) -> str | None:
        """The target, as written, if the page is a redirect."""
        found = self._redirect.match(wikitext)
        return found[1] if found else None

    def parse(self, wikitext: str, title: str = "") -> list[Section]:
        """`wikitext` must hold no control characters, as text from XML cannot."""
        text = drop_templates(resolve_tags("\n" + wikitext))
        text = remove_switches(remove_tables(remove_html(text)), self.site)
        text = self._links.remove_files(mark_lines(text))
        text, targets = self._links.mark_anchors(text, title)
        return split_sections(unwrap_external_links(remove_quotes(text)), targets)
