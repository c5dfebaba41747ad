"""Reading the address of a wiki's page, as people paste it."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs, unquote

from wikiweave.languages import is_wiki_code, wiki_code

_ADDRESS = re.compile(
    r"(?:https?://|(?=[\w.-]+\.wikipedia\.org/))([^/\s]+)(/[^?#]*)\??([^#]*)", re.IGNORECASE
)
# A wiki of two scripts has paths such as /zh-tw/ too.
_PAGE_PATH = re.compile(r"/(?:wiki|[a-z]{2,3}(?:-[a-z]+)?)/(.+)")


class PageName(NamedTuple):
    title: str
    lang: str | None = None
    """Known only from the address of a Wikipedia."""


def page_named(text: str) -> PageName:
    """Return the page that an address leads to. Any other text is a title."""
    if not (address := _ADDRESS.match(text.strip())):
        return PageName(text)
    host, path, query = address.groups()
    in_path = _PAGE_PATH.match(path)
    titles = parse_qs(query).get("title") or [unquote(in_path[1]) if in_path else text]
    lang = wiki_code(host.lower().replace(".m.", "."))
    is_wiki = host.lower().endswith(".wikipedia.org") and is_wiki_code(lang) and lang != "www"
    return PageName(titles[0].replace("_", " "), lang if is_wiki else None)
