"""The parser: each layer of the syntax, in MediaWiki's order."""

from typing import NamedTuple

from wikiweave.corpus.sites.site import Site
from wikiweave.corpus.wikitext.expansion.library import Library
from wikiweave.corpus.wikitext.html_tags import remove_html
from wikiweave.corpus.wikitext.inline import remove_quotes, remove_switches, unwrap_external_links
from wikiweave.corpus.wikitext.lines import mark_lines
from wikiweave.corpus.wikitext.links import LinkReader
from wikiweave.corpus.wikitext.sections import Section, split_sections
from wikiweave.corpus.wikitext.tables import remove_tables
from wikiweave.corpus.wikitext.tags import resolve_tags
from wikiweave.corpus.wikitext.template_rules import TemplateRules
from wikiweave.corpus.wikitext.templates import TemplateExpander
from wikiweave.corpus.wikitext.variants import resolve_variants


class ParsedPage(NamedTuple):
    sections: list[Section]
    is_disambiguation: bool
    categories: list[str]


class WikitextParser:
    """Reads the pages of one wiki."""

    def __init__(
        self, site: Site, added_rules: TemplateRules, library: Library | None = None
    ) -> None:
        self.site = site
        self.templates = TemplateExpander(site, added_rules, library or Library())
        self._links = LinkReader(site)

    def parse(self, wikitext: str, title: str = "") -> ParsedPage:
        """Return the page's sections. `wikitext` must have no control characters, as in XML."""
        text = self.templates.expand_page(resolve_tags("\n" + wikitext), title)
        is_disambiguation = self.templates.saw_disambiguation or "__DISAMBIG__" in text
        if self.site.has_variants:
            text = resolve_variants(text)
        text = remove_switches(remove_tables(remove_html(text)), self.site)
        text, categories = self._links.remove_files(mark_lines(text))
        text, targets = self._links.mark_anchors(text, title)
        sections = split_sections(unwrap_external_links(remove_quotes(text)), targets)
        return ParsedPage(sections, is_disambiguation, categories)
