"""Choosing a partner's articles, and writing them as an excerpt."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from wikiweave.corpus.downloads.partners.route import MAX_REDIRECTS, Route
from wikiweave.corpus.downloads.partners.store import Pages, PageStore, PartnerPage, open_store
from wikiweave.corpus.downloads.partners.subjects import Subject
from wikiweave.corpus.downloads.stored import has_receipt, receipt_of, write_receipt
from wikiweave.corpus.excerpts import RECORD_ENDING, Excerpt, ExcerptRecord
from wikiweave.corpus.sites.site import site_for
from wikiweave.corpus.sites.titles import link_target
from wikiweave.errors import InputError, StorageError
from wikiweave.languages import database_name
from wikiweave.storage import fingerprint, replacing

_LINK = re.compile(r"\[\[([^\[\]|\n]+)")


def record_path(folder: Path, route: Route) -> Path:
    return folder / f"{database_name(route.lang)}-{route.date}{RECORD_ENDING}"


def unchanged_excerpt(
    folder: Path, route: Route, subjects: Sequence[Subject]
) -> ExcerptRecord | None:
    """Return the folder's excerpt, if that is known to be current without asking the partner."""
    return _stored(folder, route.lang, _state(subjects, route.version)) if route.version else None


def fetch_excerpt(folder: Path, route: Route, subjects: Sequence[Subject]) -> ExcerptRecord:
    titles = {subject: subject.partner_title for subject in subjects if subject.partner_title}
    if unlinked := [subject for subject in subjects if subject.needs_lookup]:
        titles |= route.look_up(unlinked)
    wikis = sorted({subject.lang for subject in subjects})
    with open_store(route.store_path) as store:
        read = route.read(sorted(set(titles.values())), store)
        matches, left_out = _matches(subjects, titles, read)
        if not matches:
            raise InputError(
                f"{route.url}: has no article on a subject of {', '.join(wikis)}. Check the "
                "partner's code, and that the wiki's language links or concepts lead to it."
            )
        articles = {title: read[title] for title in matches}
        linked = _most_linked(articles, store, route.lang)
        articles |= route.sample(linked, read, store)
        known = read | articles | route.describe(linked, articles, store)
        redirects = {t: p for t, p in known.items() if p.redirect and t not in articles}
        pages = [page for _, page in sorted((articles | redirects).items())]
        # A language link would follow these, and join a subject to a broader one.
        pages = [page for page in pages if not (page.to_section and page.title in read)]
        concepts = sorted(_concept_rows(route.lang, known, matches))
        contents = [(page.title, page.revision, page.redirect) for page in pages], concepts
        state = _state(subjects, route.version or fingerprint([route.url, contents]))
        excerpt = Excerpt(
            source=route.source,
            url=route.url,
            date=route.date,
            wikis=wikis,
            articles_on_subjects=len(matches),
            sampled_articles=len(articles) - len(matches),
            left_out=dict(left_out.most_common()),
        )
        # Files that stay as they are spare the workspace a rebuild.
        is_comparable = all(page.revision for page in articles.values())
        if not (is_comparable and (record := _stored(folder, route.lang, state))):
            record = ExcerptRecord(record_path(folder, route), route.lang, excerpt, concepts, state)
            _write(record, pages, store)
        store.keep_only(read | articles | redirects)
    return record


def _matches(
    subjects: Sequence[Subject], titles: Mapping[Subject, str], pages: Pages
) -> tuple[dict[str, list[Subject]], Counter[str]]:
    """Return the subjects of each of the partner's articles, and why the others have none."""
    matches, left_out = dict[str, list[Subject]](), Counter[str]()
    # Where a redirect leads a second subject to an article, the one that names it comes first.
    redirects = {title for title, page in pages.items() if page.redirect}
    for subject in sorted(subjects, key=lambda subject: titles.get(subject) in redirects):
        page = pages.get(titles.get(subject, ""))
        for _ in range(MAX_REDIRECTS):
            if page and page.redirect and not page.to_section:
                page = pages.get(page.redirect)
        if subject not in titles:
            left_out["no version in the partner"] += 1
        elif page is None:
            left_out["the partner's title is no article"] += 1
        elif page.redirect:
            left_out["redirect to a section" if page.to_section else "redirect loop"] += 1
        else:
            matches.setdefault(page.title, []).append(subject)
    return matches, left_out


def _most_linked(articles: Pages, store: PageStore, lang: str) -> list[str]:
    site, counts = site_for(lang), Counter[str]()
    for title in articles:
        targets = {link_target(written, site) for written in _LINK.findall(store.wikitext(title))}
        counts.update(target for target in targets if isinstance(target, str))
    return sorted(counts, key=lambda title: (-counts[title], title))


def _concept_rows(
    lang: str, pages: Pages, matches: Mapping[str, Sequence[Subject]]
) -> Iterator[tuple[str, str, str]]:
    concepts = {title: page.concept for title, page in pages.items() if page.concept}
    for title, (subject, *_) in matches.items():
        # The small wiki's id wins, as it may be of another kind. Without one, its langlinks
        # table joins the two articles, and without that they are joined here.
        if subject.concept:
            concepts[title] = subject.concept
        elif subject.needs_lookup:
            concepts[title] = subject.own_name
            yield subject.own_name, subject.lang, subject.title
    yield from ((concept, lang, title) for title, concept in concepts.items())


def _state(subjects: Sequence[Subject], version: str) -> str:
    return fingerprint([version, list(map(astuple, subjects))])


def _records(folder: Path, lang: str) -> list[Path]:
    return sorted(folder.glob(f"{database_name(lang)}-{'[0-9]' * 8}{RECORD_ENDING}"))


def _stored(folder: Path, lang: str, state: str) -> ExcerptRecord | None:
    for path in _records(folder, lang):
        with suppress(StorageError):
            if (record := ExcerptRecord.read(path)).state == state and has_receipt(record.dump):
                return record
    return None


def _write(record: ExcerptRecord, pages: Sequence[PartnerPage], store: PageStore) -> None:
    """The record comes last, so an interruption never leaves one that describes another dump."""
    for earlier in _records(record.path.parent, record.lang):
        for path in (earlier, earlier.with_suffix(".xml")):
            path.unlink(missing_ok=True)
            receipt_of(path).unlink(missing_ok=True)
    with replacing(record.dump) as scratch, scratch.open("w", encoding="utf-8") as file:
        file.write('<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11">\n')
        file.write(f"<siteinfo><dbname>{database_name(record.lang)}</dbname></siteinfo>\n")
        file.writelines(_page_xml(page, store) for page in pages)
        file.write("</mediawiki>\n")
    record.write()
    for path in (record.dump, record.path):
        write_receipt(path, record.state)


def _page_xml(page: PartnerPage, store: PageStore) -> str:
    redirect = f"<redirect title={quoteattr(page.redirect)} />" if page.redirect else ""
    text = f"#REDIRECT [[{page.redirect}]]" if page.redirect else store.wikitext(page.title)
    return (
        f"<page><title>{escape(page.title)}</title><ns>0</ns><id>{page.page_id or ''}</id>"
        f"{redirect}<revision><id>{page.revision or ''}</id><model>wikitext</model>"
        f"<text>{escape(text)}</text></revision></page>\n"
    )
