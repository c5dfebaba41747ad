"""Articles straight from a dump or from wikitext, without a workspace."""

import json
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, TypeVar

from wikiweave.corpus.dumps.header import Dump
from wikiweave.corpus.dumps.pages import check_whole, read_pages
from wikiweave.corpus.dumps.pieces import Piece, pieces_of
from wikiweave.corpus.dumps.splitting import MAX_PAGE_BYTES
from wikiweave.corpus.inputs import find_inputs
from wikiweave.corpus.sites.site import known_wiki, site_for
from wikiweave.corpus.wikitext.marks import CONTROL_CHARACTERS
from wikiweave.corpus.wikitext.parser import WikitextParser
from wikiweave.corpus.wikitext.sections import Section
from wikiweave.engine.pool import ordered_map, worker_count
from wikiweave.errors import InputError
from wikiweave.progress import log, progress
from wikiweave.tabular import decoded
from wikiweave.workspace.table import Tally, add_counts, new_tally

Output = TypeVar("Output")


@dataclass(frozen=True)
class Article:
    lang: str
    title: str
    sections: list[Section]
    """The lead first, as level 0. Subsections are entries of their own."""

    def to_json(self) -> str:
        sections = [
            {
                "level": section.level,
                "heading": section.heading,
                "text": section.text,
                "links": [
                    {"start": start, "end": end, "target": target}
                    for start, end, target, _ in section.links
                ],
            }
            for section in self.sections
        ]
        article = {"lang": self.lang, "title": self.title, "sections": sections}
        return json.dumps(article, ensure_ascii=False)


def parse_wikitext(wikitext: str, lang: str = "en", *, title: str = "") -> Article:
    """One page. With its `title`, a link to the page itself is text, as in MediaWiki."""
    _check_size(len(wikitext))
    site = site_for(known_wiki(lang))
    # MediaWiki does the same to a page when it is saved.
    saved = unicodedata.normalize("NFC", CONTROL_CHARACTERS.sub("", wikitext))
    return Article(site.lang, title, WikitextParser(site).parse(saved, title))


def parse_dump(
    dump: str | Path,
    *,
    lang: str | None = None,
    allow_partial: bool = False,
    jobs: int | None = None,
) -> Iterator[Article]:
    """The articles of a dump, or of a folder of dumps, in order."""
    return _map_articles(_unchanged, dump, lang, allow_partial, jobs)


def json_lines(
    dump: str | Path, lang: str | None, allow_partial: bool, jobs: int | None
) -> Iterator[bytes]:
    return _map_articles(_json_line, dump, lang, allow_partial, jobs)


def read_wikitext(stream: IO[bytes]) -> str:
    data = stream.read(MAX_PAGE_BYTES + 1)
    _check_size(len(data))
    wikitext = decoded(data, "Standard input")
    if wikitext.lstrip().startswith("<mediawiki"):
        raise InputError("Standard input: holds a dump, not one page. Name the dump's file.")
    return wikitext


def _check_size(size: int) -> None:
    if size > MAX_PAGE_BYTES:
        raise InputError(
            f"The wikitext is over {MAX_PAGE_BYTES >> 20} MiB, which no page is. "
            "Pass one page at a time, or name a dump."
        )


def _map_articles(
    convert: Callable[[Article], Output],
    location: str | Path,
    lang: str | None,
    allow_partial: bool,
    jobs: int | None,
) -> Iterator[Output]:
    """`convert` runs in the workers, since text is cheaper to send back than articles are."""
    dumps = find_inputs(location, lang and known_wiki(lang)).dumps
    if not dumps:
        raise InputError(f"{location}: is not a dump of pages. Give a pages-articles file.")
    for dump in dumps:
        tally = new_tally()
        read = partial(_converted, convert, dump)
        with progress(f"Parsing {dump.file.name}", dump.file.size) as advance:
            for outputs, counts, work in ordered_map(read, pieces_of(dump), worker_count(jobs)):
                yield from outputs
                add_counts(tally, counts)
                advance(work)
        if dropped := tally["dropped"].most_common():
            log.info("Pages left out: %s", ", ".join(f"{why} {n:,}" for why, n in dropped))
        check_whole(dump.file, tally, allow_partial)


def _converted(
    convert: Callable[[Article], Output], dump: Dump, piece: Piece
) -> tuple[list[Output], Tally, int]:
    tally = new_tally()
    outputs = []
    for page in read_pages(dump, piece, tally):
        if page.redirect is None:
            outputs.append(convert(Article(dump.site.lang, page.title, page.sections)))
        else:
            tally["dropped"]["redirect"] += 1
    return outputs, tally, piece.work


def _unchanged(article: Article) -> Article:
    return article


def _json_line(article: Article) -> bytes:
    return article.to_json().encode() + b"\n"
