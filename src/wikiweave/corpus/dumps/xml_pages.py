"""One `<page>` of an XML dump, of any schema from 0.3."""

from xml.etree import ElementTree

from wikiweave.corpus.dumps.page import DroppedError, Page, page_number
from wikiweave.corpus.sites.titles import is_article_title, link_target
from wikiweave.corpus.wikitext.parser import WikitextParser


def xml_pages(record: bytes, parser: WikitextParser) -> list[Page]:
    page = page_element(record)
    title, namespace = page.findtext("title"), page.findtext("ns")
    if not title:
        raise DroppedError("no title")
    if not (
        is_article_title(title, parser.site) if namespace is None else namespace.strip() == "0"
    ):
        raise DroppedError("other namespace")
    page_id, wikitext = page_number(page.findtext("id", "").strip()), newest_text(page)
    if page.findall("revision")[-1].findtext("model", "wikitext") != "wikitext":
        raise DroppedError("not wikitext")
    tag = page.find("redirect")
    written = (tag is not None and tag.get("title")) or parser.site.redirect_in(wikitext)
    if tag is None and not written:
        return [Page(page_id, title, *parser.parse(wikitext, title), wikitext=wikitext)]
    target = link_target(written or "", parser.site)
    return [Page(page_id, title, redirect=target if isinstance(target, str) else "")]


def page_element(record: bytes) -> ElementTree.Element:
    try:
        return ElementTree.fromstring(record)
    except ElementTree.ParseError:
        raise DroppedError("malformed XML") from None


def newest_text(page: ElementTree.Element) -> str:
    # A history dump lists the newest revision last.
    revisions = page.findall("revision")
    text = revisions[-1].find("text") if revisions else None
    if text is None or "deleted" in text.attrib:
        raise DroppedError("no text")
    return (text.text or "").replace("\r", "")
