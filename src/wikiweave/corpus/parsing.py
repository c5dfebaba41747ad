"""Articles straight from a dump or from wikitext, without a workspace."""

import unicodedata
from collections.abc import Callable, Collection, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, TypeVar

import orjson

from wikiweave.corpus.bundles import check_complete
from wikiweave.corpus.dumps.header import Dump
from wikiweave.corpus.dumps.pages import read_pages
from wikiweave.corpus.dumps.pieces import Piece, pieces_of
from wikiweave.corpus.dumps.revisions import superseded_records, without_records
from wikiweave.corpus.dumps.splitting import MAX_PAGE_BYTES
from wikiweave.corpus.dumps.template_pages import temporary_library
from wikiweave.corpus.files import one_file
from wikiweave.corpus.inputs import Inputs, find_inputs
from wikiweave.corpus.sites.site import Site, known_wiki, site_for
from wikiweave.corpus.sites.siteinfo import read_siteinfo
from wikiweave.corpus.sites.titles import normalise_title
from wikiweave.corpus.wikitext.marks import CONTROL_CHARACTERS
from wikiweave.corpus.wikitext.parser import WikitextParser
from wikiweave.corpus.wikitext.sections import Section
from wikiweave.corpus.wikitext.template_rules import TemplateRules, read_template_rules
from wikiweave.engine.pool import ordered_map, worker_count
from wikiweave.errors import InputError
from wikiweave.languages import wiki_code
from wikiweave.progress import log, progress
from wikiweave.tabular import decoded
from wikiweave.workspace.table import Tally, add_counts, new_tally

TEMPLATES_LOGGED = 10
Output = TypeVar("Output")


@dataclass(frozen=True)
class Article:
    lang: str
    title: str
    sections: list[Section]
    """The lead first, as level 0. Subsections are entries of their own."""
    disambiguation: bool = False

    def to_json(self) -> str:
        return json_line(self).decode().removesuffix("\n")


def json_line(article: Article) -> bytes:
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
        for section in article.sections
    ]
    fields: dict[str, object] = {"lang": article.lang, "title": article.title, "sections": sections}
    if article.disambiguation:
        fields["disambiguation"] = True
    return orjson.dumps(fields, option=orjson.OPT_APPEND_NEWLINE)


def parse_wikitext(
    wikitext: str,
    lang: str = "en",
    *,
    title: str = "",
    templates: str | Path | None = None,
    siteinfo: str | Path | None = None,
) -> Article:
    """Return one parsed page.

    Given its `title`, a link to itself is plain text, as in MediaWiki.
    """
    facts = read_siteinfo(one_file(siteinfo), lang) if siteinfo else None
    if facts and wiki_code(lang) not in ("en", facts.lang):
        raise InputError(f"{siteinfo}: describes {facts.lang}, not {lang}. Give that wiki's own.")
    site = facts.applied_to(site_for(facts.lang)) if facts else site_for(known_wiki(lang))
    return parse_page(wikitext, site, title, read_template_rules(templates) if templates else {})


def parse_page(
    wikitext: str, site: Site, title: str = "", rules: TemplateRules | None = None
) -> Article:
    _check_size(len(wikitext))
    parser = WikitextParser(site, rules or {})
    # MediaWiki does the same to a page when it is saved.
    saved = unicodedata.normalize("NFC", CONTROL_CHARACTERS.sub("", wikitext))
    page_title = normalise_title(CONTROL_CHARACTERS.sub("", title), site)
    parsed = parser.parse(saved, page_title)
    return Article(site.lang, page_title, parsed.sections, parsed.is_disambiguation)


def parse_dump(
    dump: str | Path,
    *,
    lang: str | None = None,
    templates: str | Path | None = None,
    siteinfo: str | Path | None = None,
    allow_partial: bool = False,
    jobs: int | None = None,
    own_templates: bool = True,
) -> Iterator[Article]:
    """Yield the articles of a dump, or of a folder of dumps, in order.

    Without `own_templates`, the dump's templates are not read, and only the rules apply.
    """
    inputs = find_inputs(dump, lang, templates, siteinfo)
    return map_articles(_unchanged, inputs, allow_partial, jobs, own_templates)


def read_wikitext(stream: IO[bytes], name: str = "Standard input") -> str:
    data = stream.read(MAX_PAGE_BYTES + 1)
    _check_size(len(data))
    wikitext = decoded(data, name)
    if wikitext.lstrip().startswith("<mediawiki"):
        raise InputError(f"{name}: holds a dump, not one page. Name a dump's file to `parse`.")
    return wikitext


def _check_size(size: int) -> None:
    if size > MAX_PAGE_BYTES:
        raise InputError(
            f"The wikitext is over {MAX_PAGE_BYTES >> 20} MiB, which is too large for a page. "
            "Pass one page at a time, or name a dump."
        )


def map_articles(
    convert: Callable[[Article], Output],
    inputs: Inputs,
    allow_partial: bool,
    jobs: int | None,
    own_templates: bool,
) -> Iterator[Output]:
    """Yield `convert` of each article.

    It runs in the workers, since text is cheaper to send back.
    """
    if not inputs.dumps:
        location = inputs.sources[0].file.location
        raise InputError(f"{location}: is not a dump of pages. Give a pages-articles file.")
    workers = worker_count(jobs)
    for dumps in inputs.dumps_by_language().values():
        superseded = superseded_records(dumps)
        with temporary_library(dumps, workers) if own_templates else nullcontext() as library:
            for dump in (replace(dump, library=library) for dump in dumps):
                older = superseded.get(dump.file, ())
                yield from _map_dump(convert, dump, older, allow_partial, workers)


def _map_dump(
    convert: Callable[[Article], Output],
    dump: Dump,
    superseded: Collection[int],
    allow_partial: bool,
    workers: int,
) -> Iterator[Output]:
    tally, pieces = new_tally(), without_records(pieces_of(dump, workers), superseded)
    with progress(f"Parsing {dump.file.name}", dump.file.size) as advance:
        for outputs, counts, work in ordered_map(
            partial(_converted, convert, dump), pieces, workers
        ):
            yield from outputs
            add_counts(tally, counts)
            advance(work)
    if dropped := tally["dropped"].most_common():
        log.info("Pages left out: %s", ", ".join(f"{why} {n:,}" for why, n in dropped))
    if calls := tally["templates"]:
        commonest = ", ".join(f"{name} {n:,}" for name, n in calls.most_common(TEMPLATES_LOGGED))
        log.info(
            "Calls left out of the text (%s). The commonest: %s", f"{calls.total():,}", commonest
        )
    check_complete(dump.file, tally, allow_partial, "pages")


def _converted(
    convert: Callable[[Article], Output], dump: Dump, piece: Piece
) -> tuple[list[Output], Tally, int]:
    tally = new_tally()
    outputs = []
    for page in read_pages(dump, piece, tally):
        if page.redirect is None:
            article = Article(dump.site.lang, page.title, page.sections, page.is_disambiguation)
            outputs.append(convert(article))
        else:
            tally["dropped"]["redirect"] += 1
    return outputs, tally, piece.work


def _unchanged(article: Article) -> Article:
    return article
