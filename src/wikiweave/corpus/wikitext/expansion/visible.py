"""Roughly what a reader would see of a piece of wikitext, for deciding what to do with it."""

import re

from wikiweave.corpus.sites.site import CATEGORY_NAMESPACE, FILE_NAMESPACE, Site
from wikiweave.corpus.wikitext.expansion.boxes import hide_boxes
from wikiweave.corpus.wikitext.html_tags import remove_html
from wikiweave.corpus.wikitext.inline import remove_switches
from wikiweave.corpus.wikitext.tables import remove_tables

_LINK = re.compile(r"\[\[([^\[\]|]*+)(?:\|([^\[\]]*+))?\]\]")
_ADDRESS = re.compile(r"\[(?:https?:)?//[^\s\[\]]*+")
_NO_TEXT = re.compile(r"[\s\x01-\x06]++|''++")


class VisibleText:
    def __init__(self, site: Site) -> None:
        self._site = site

    def __call__(self, wikitext: str) -> str:
        text = remove_switches(remove_tables(remove_html(f"\n{hide_boxes(wikitext)}")), self._site)
        # Twice, as captions hold links.
        text = _LINK.sub(self._shown, _LINK.sub(self._shown, _ADDRESS.sub("", text)))
        return _NO_TEXT.sub(" ", text).strip()

    def _shown(self, link: re.Match[str]) -> str:
        prefix, colon, _ = link[1].lower().strip().partition(":")
        is_hidden = self._site.namespaces.get(prefix.strip()) in (
            FILE_NAMESPACE,
            CATEGORY_NAMESPACE,
        )
        return "" if colon and (is_hidden or prefix in self._site.languages) else link[2] or link[1]
