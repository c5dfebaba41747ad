"""The articles and redirects in a piece of a dump."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from xml.etree import ElementTree

from wikiweave.corpus.dumps.header import Dump
from wikiweave.corpus.dumps.pieces import Piece
from wikiweave.corpus.files import DamagedFileError, InputFile
from wikiweave.corpus.sites.site import Site
from wikiweave.corpus.sites.titles import link_target
from wikiweave.corpus.wikitext.parser import WikitextParser
from wikiweave.corpus.wikitext.sections import Section
from wikiweave.progress import log
from wikiweave.workspace.table import Tally


@dataclass(frozen=True)
class Page:
    page_id: int | None
    title: str
    sections: list[Section] = field(default_factory=list)
    redirect: str | None = None
    """None for an article. Empty for a redirect that leads to no article."""


class _DroppedError(Exception):
    """Why a page is not part of the corpus."""


def read_pages(dump: Dump, piece: Piece, tally: Tally) -> Iterator[Page]:
    parser = WikitextParser(dump.site)
    for xml in piece.pages(tally):
        tally["read"]["pages"] += 1
        try:
            yield _page(xml, parser)
        except _DroppedError as reason:
            tally["dropped"][str(reason)] += 1


def _page(xml: bytes, parser: WikitextParser) -> Page:
    try:
        page = ElementTree.fromstring(xml)
    except ElementTree.ParseError:
        raise _DroppedError("malformed XML") from None
    title = page.findtext("title")
    if not title:
        raise _DroppedError("no title")
    if not _is_in_article_space(page.findtext("ns"), title, parser.site):
        raise _DroppedError("other namespace")
    # A history dump lists the newest revision last.
    revisions = page.findall("revision")
    text = revisions[-1].find("text") if revisions else None
    if text is None or "deleted" in text.attrib:
        raise _DroppedError("no text")
    if revisions[-1].findtext("model", "wikitext") != "wikitext":
        raise _DroppedError("not wikitext")
    number = page.findtext("id", "").strip()
    page_id = int(number) if number.isdecimal() and len(number) < 19 else None
    wikitext = (text.text or "").replace("\r", "")
    tag = page.find("redirect")
    written = (tag is not None and tag.get("title")) or parser.redirect_in(wikitext)
    if tag is None and not written:
        return Page(page_id, title, parser.parse(wikitext, title))
    target = link_target(written or "", parser.site)
    return Page(page_id, title, redirect=target if isinstance(target, str) else "")


def _is_in_article_space(namespace: str | None, title: str, site: Site) -> bool:
    if namespace is not None:
        return namespace.strip() == "0"
    prefix, colon, _ = title.partition(":")
    return not (colon and prefix.lower() in site.namespaces)


def check_whole(
    file: InputFile, counts: Mapping[str, Mapping[str, int]], allow_partial: bool
) -> None:
    """Refuse, or warn of, a dump whose pieces met damage or no closing tag."""
    read = counts.get("read", {})
    if damaged := counts.get("damaged at byte"):
        cause = f"is damaged or cut short after byte {min(map(int, damaged)):,} of {file.size:,}"
    elif not read.get("footers"):
        cause = f"is cut short: its {file.size:,} bytes end without </mediawiki>"
    else:
        return
    pages = f"{read.get('pages', 0):,} whole pages"
    if not allow_partial:
        raise DamagedFileError(
            f"{file.location}: {cause}. Download it again, or pass --allow-partial to keep "
            f"the {pages} that were read."
        )
    log.warning("%s: %s. Kept its %s.", file.location, cause, pages)
