"""One line of an Enterprise HTML dump: a rendered article, and its redirects."""

import re
from collections import Counter
from urllib.parse import unquote

import orjson
from lxml import etree

from wikiweave.corpus.dumps.html_variants import VARIANT_ATTRIBUTE, variant_html
from wikiweave.corpus.dumps.page import DroppedError, Page, page_number
from wikiweave.corpus.sites.site import Site
from wikiweave.corpus.sites.titles import is_article_title, link_target, normalise_title
from wikiweave.corpus.wikitext.attributes import classes_lay_out, style_hides
from wikiweave.corpus.wikitext.exponents import after_digit
from wikiweave.corpus.wikitext.marks import (
    ANCHOR,
    BLOCK,
    CONTROL_CHARACTERS,
    GAP,
    HEADING,
    ITEM,
    WRAP,
)
from wikiweave.corpus.wikitext.parser import ParsedPage, WikitextParser
from wikiweave.corpus.wikitext.sections import split_sections

MAX_DEPTH = 256
UNREADABLE_VARIANT = "(unreadable language variant)"

_TOO_DEEP = f"HTML malformed or nested over {MAX_DEPTH} deep"
_HIDDEN_TAGS = {"figure", "style", "script", "math", "audio", "video", "head"}
_HIDDEN_CLASSES = {
    *("mw-ref", "reference", "references", "mw-references-wrap", "reflist", "gallery", "thumb"),
    *("hatnote", "dablink", "navbox", "infobox", "sidebar", "side-box", "sistersitebox"),
    *("noprint", "metadata", "shortdescription", "mw-empty-elt", "mwe-math-element", "error"),
}
_HIDDEN_TYPE = re.compile(r"mw:(?:File|Image|Audio|Video|Extension/(?!poem|pre|source|syntax))")
_BLOCKS = {"p", "div", "section", "blockquote", "pre", "center", "ul", "ol", "dl", "hr", "td", "th"}
_ITEMS = {"li", "dd", "dt"}
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_AS_TEXT = str.maketrans({"&": "&amp;", "\n": WRAP})


def html_pages(record: bytes, parser: WikitextParser) -> list[Page]:
    site = parser.site
    try:
        fields = orjson.loads(record)
        if fields.get("namespace", {}).get("identifier", 0) != 0:
            raise DroppedError("other namespace")
        title, body = normalise_title(fields["name"], site), fields["article_body"]
        if not (body.get("html") or body.get("wikitext")):
            raise DroppedError("no text")
        source = CONTROL_CHARACTERS.sub("", body.get("html") or body["wikitext"])
        concept = str((fields.get("main_entity") or {}).get("identifier", "")) or None
        aliases = [normalise_title(entry["name"], site) for entry in fields.get("redirects") or []]
    except (ValueError, KeyError, TypeError, AttributeError):
        raise DroppedError("malformed JSON") from None
    if body.get("html"):
        parsed = read_html(source, title, site, parser.templates.dropped)
    else:
        parsed = parser.parse(source, title)
    article = Page(page_number(str(fields.get("identifier"))), title, *parsed, concept=concept)
    kept = (alias for alias in aliases if alias != title and is_article_title(alias, site))
    return [article, *(Page(None, alias, redirect=title) for alias in kept)]


def read_html(html: str, title: str, site: Site, dropped: Counter[str]) -> ParsedPage:
    """Return the sections of Parsoid's HTML, using the wikitext parser's marks and last layer."""
    root = _tree(html)
    marked: list[str] = []
    targets: list[str] = []

    def write(text: str | None) -> None:
        marked.append(CONTROL_CHARACTERS.sub("", text or "").translate(_AS_TEXT))

    def visit(element: etree._Element, on_one_line: bool, depth: int) -> None:
        tag, opening, closing = element.tag, "", ""
        if _is_hidden(element):
            marked.append(BLOCK if tag == "table" and not on_one_line else GAP)
            return
        if depth > MAX_DEPTH:
            raise DroppedError(_TOO_DEEP)
        if tag in ("sup", "sub") and (script := _script_text(element, marked)):
            write(script)
            return
        # HTML that was converted to one variant has the text in place.
        if (variant := element.get(VARIANT_ATTRIBUTE)) and not (element.text or len(element)):
            if (shown := variant_html(tag, variant)) is None:
                dropped[UNREADABLE_VARIANT] += 1
            elif shown:
                fragment = f"<body><span>{CONTROL_CHARACTERS.sub('', shown)}</span>"
                visit(_tree(fragment), on_one_line, depth + 1)
            return
        if on_one_line or tag == "br":
            opening = " " if tag == "br" else ""
        elif tag in _HEADINGS:
            opening, closing = f"\n{HEADING}{str(tag)[1]}", "\n"
        elif tag in _BLOCKS or tag in _ITEMS:
            opening, closing = BLOCK + (ITEM if tag in _ITEMS else ""), BLOCK
        elif tag == "a" and (target := _target(element, site)) and target != title:
            opening = closing = ANCHOR
            targets.append(target)
        marked.append(opening)
        write(element.text)
        for child in element:
            visit(child, on_one_line or closing in (ANCHOR, "\n"), depth + 1)
            write(child.tail)
        marked.append(closing)

    visit(root, on_one_line=False, depth=0)
    sections = split_sections("".join(marked), targets)
    return ParsedPage(sections, "PageProp/disambiguation" in html, _categories(root, site))


def _tree(html: str) -> etree._Element:
    reader = etree.HTMLParser(remove_comments=True, remove_pis=True, encoding="utf-8")
    root = etree.fromstring(html.encode(), reader)
    if root is None or any(error.level_name == "FATAL" for error in reader.error_log):
        raise DroppedError(_TOO_DEEP)
    return root


def _script_text(element: etree._Element, marked: list[str]) -> str | None:
    """Return the text of a `sup` or `sub` that would otherwise join the number before it."""
    before = "".join(marked[-8:]).rstrip(GAP + ANCHOR)
    if not before[-1:].isdecimal() or len(element):
        return None
    is_fraction = (element.tail or "").startswith(("/", "⁄"))
    return f" {element.text or ''}" if is_fraction else after_digit(element.tag, element.text or "")


def _categories(root: etree._Element, site: Site) -> list[str]:
    links = (link for link in root.iter("link") if link.get("rel") == "mw:PageProp/Category")
    pages = (unquote(link.get("href", "").partition("#")[0]) for link in links)
    return list(dict.fromkeys(normalise_title(page.partition(":")[2], site) for page in pages))


def _is_hidden(element: etree._Element) -> bool:
    return (
        element.tag in _HIDDEN_TAGS
        or (element.tag == "table" and not classes_lay_out(element.get("class", "")))
        or not _HIDDEN_CLASSES.isdisjoint(element.get("class", "").split())
        or element.get("role") in ("note", "navigation")
        or (":" in (style := element.get("style", "")) and style_hides(style))
        or bool(_HIDDEN_TYPE.search(element.get("typeof", "")))
    )


def _target(link: etree._Element, site: Site) -> str | None:
    href = link.get("href", "")
    if "mw:WikiLink" not in link.get("rel", "").split() or not href.startswith("./"):
        return None
    target = link_target(href[2:].partition("?")[0], site)
    return target if isinstance(target, str) else None
