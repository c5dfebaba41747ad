"""What a reader sees in MediaWiki's HTML, by a reader that shares no code with the parser.

The page's own paragraphs and lists are *required*. Text in a `div` or `center` is *allowed*, as
some are quotations and others notices. Tables, pictures, footnotes and hidden text are neither.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from urllib.parse import parse_qs, unquote, urlsplit

import regex
from lxml import html

from wikiweave.corpus.sites.site import FILE_NAMESPACE, TEMPLATE_NAMESPACE, Site
from wikiweave.vectors.sentences import sentences_of

_NEVER_TAGS = {"table", "style", "script", "figure"}
_NEVER_CLASSES = {
    "thumb",
    "gallery",
    "reference",
    "references",
    "error",
    "toc",
    "image",
    "autonumber",
}
_LAYOUT_CLASSES = {"multicol", "col-begin"}
_BLOCKS = {"p", "li", "dd", "dt", "div", "center", "blockquote", "pre", "td", "ul", "ol", "dl"}
_HEADING = re.compile(r"h[1-6]")
_FORMULA = "\ufffc"
_OF_ABSENT_EXTENSIONS = re.compile(r"__DISAMBIG__|\{\{#coordinates:[^{}]*\}\}")
Words = tuple[str, ...]
Link = tuple[Words, str]


def words_in(text: str) -> Words:
    """Digits are set apart from letters, so that `km2` equals `km^2`, but `106` is not `10^6`."""
    return tuple(regex.findall(r"[\p{L}\p{M}]+|\p{N}+", text))


@dataclass
class RenderedText:
    sentences: list[Words] = field(default_factory=list)
    """Of the page's own paragraphs, unless they hold a formula, which is a picture."""
    links: Counter[Link] = field(default_factory=Counter)
    allowed_words: Counter[str] = field(default_factory=Counter)
    allowed_links: Counter[Link] = field(default_factory=Counter)
    """Both hold what is required too."""


def rendered_text(page: str, title: str, site: Site) -> RenderedText:
    found = RenderedText()

    def text_of(element: html.HtmlElement, is_required: bool, in_heading: bool) -> str:
        tag, classes = element.tag, set(element.get("class", "").split())
        is_hidden = "display:none" in element.get("style", "").replace(" ", "")
        is_never = tag in _NEVER_TAGS or classes & _NEVER_CLASSES or is_hidden
        # The wikis' style sheets move coordinates to the page's corner.
        is_never = is_never or element.get("id") == "coordinates" or _is_missing_part(element, site)
        if "extension-math" in classes:
            return f" {_FORMULA} "
        if not isinstance(tag, str) or (is_never and not classes & _LAYOUT_CLASSES):
            return " " * (tag == "table")
        is_required &= tag not in ("div", "center", "table") or "mw-parser-output" in classes
        in_heading |= bool(_HEADING.fullmatch(tag))
        text = element.text or ""
        for child in element:
            inner = text_of(child, is_required, in_heading)
            is_exponent = child.tag in ("sup", "sub") and text[-1:].isdigit()
            text += " " * is_exponent + inner + (child.tail or "")
        if tag == "p" and is_required:
            sentences = sentences_of(" ".join(text.split()))
            found.sentences += filter(None, (words_in(s) for s in sentences if _FORMULA not in s))
        if (
            tag == "a"
            and not in_heading
            and text.strip()
            and (target := _article(element, site)) not in (None, "", title)
        ):
            found.allowed_links[words_in(text), target] += 1
            found.links[words_in(text), target] += is_required
        return f" {text} " if tag in _BLOCKS or tag == "br" or _HEADING.fullmatch(tag) else text

    found.allowed_words.update(
        words_in(text_of(html.fromstring(_OF_ABSENT_EXTENSIONS.sub("", page)), True, False))
    )
    return found


def _is_missing_part(element: html.HtmlElement, site: Site) -> bool:
    """The link that stands for a picture on Commons, or for a template that the wiki lacks."""
    title = element.get("title", "") if element.tag == "a" else ""
    namespace = site.namespaces.get(title.partition(":")[0].lower())
    is_red = "new" in element.classes and title.startswith(element.text or "")
    return namespace == FILE_NAMESPACE or (namespace == TEMPLATE_NAMESPACE and is_red)


def _article(link: html.HtmlElement, site: Site) -> str | None:
    address = urlsplit(link.get("href", ""))
    if address.netloc or {"external", "mw-selflink", "internal"} & set(link.classes):
        return None
    named = parse_qs(address.query).get("title", [unquote(address.path.removeprefix("/wiki/"))])
    title = named[0].replace("_", " ")
    prefix, colon, _ = title.partition(":")
    return None if colon and prefix.lower() in site.namespaces else title
