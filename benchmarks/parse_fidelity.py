"""How closely wikiweave and other parsers agree with MediaWiki's own rendering.

`templates` renders four whole wikis with their templates. `markup` uses stored renderings without.
A link counts if its anchor and its target are both right. The peers are given wikiweave's
normalising of targets, and wikiextractor's headings count without their level, which it omits.
"""

import gzip
import html
import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

import mwparserfromhell
from mwparserfromhell.nodes import Heading, Tag, Wikilink
from mwparserfromhell.wikicode import Wikicode
from wikiextractor.extract import Extractor

import wikiweave
from benchmarks.command import argument_parser, show_progress
from benchmarks.dump_pages import pages_of
from benchmarks.template_fidelity import print_template_fidelity
from wikiweave.cli.printing import print_table
from wikiweave.corpus.sites.site import site_for
from wikiweave.corpus.sites.titles import link_target
from wikiweave.languages import wiki_code

DUMPS = {
    "dumps": [f"dumps/{run}-*.xml.bz2" for run in ("enwiki-2016", "jawiki-202305", "ltgwiki")]
    + [f"dumps/{wiki}wiki-*.xml.bz2" for wiki in ("bn", "hy")],
    "berlin": ["berlin/*.xml.bz2"],
}
WORST_LISTED = 6


@dataclass(frozen=True)
class ParsedPage:
    headings: list[tuple[int | None, str]]
    links: list[tuple[str, str]]


ParsedPages = dict[tuple[str, str], ParsedPage]
"""By language and title."""


def read_with_wikiweave(dump: Path) -> ParsedPages:
    return {
        (article.lang, article.title): ParsedPage(
            [(s.level, s.heading) for s in article.sections[1:]],
            [(s.text[k.start : k.end], k.target) for s in article.sections for k in s.links],
        )
        for article in wikiweave.parse_dump(dump, jobs=1, own_templates=False)
    }


def read_with_wikiextractor(dump: Path) -> ParsedPages:
    pages = {}
    for lang, title, wikitext in _pages(dump):
        extractor = Extractor("1", "1", "", title, [wikitext], keepLinks=True)
        lines = extractor.clean_text(wikitext, mark_headers=True, html_safe=False)
        headings = [(None, line[3:].removesuffix(".")) for line in lines if line.startswith("## ")]
        body = "\n".join(line for line in lines if not line.startswith("## "))
        found = re.findall(r'<a href="([^"]*)">(.*?)</a>', body)
        links = [(unquote(address), anchor) for address, anchor in found]
        pages[lang, title] = ParsedPage(headings, _article_links(links, lang))
    return pages


def read_with_mwparserfromhell(dump: Path) -> ParsedPages:
    def prose_links(code: Wikicode) -> Iterator[tuple[str, str]]:
        for node in code.nodes:
            if isinstance(node, Wikilink):
                yield str(node.title), (node.text or node.title).strip_code()
            elif isinstance(node, Tag) and node.tag not in ("ref", "table", "gallery"):
                yield from prose_links(node.contents)

    pages = {}
    for lang, title, wikitext in _pages(dump):
        code = mwparserfromhell.parse(wikitext)
        headings = [(h.level, h.title.strip_code()) for h in code.ifilter(forcetype=Heading)]
        pages[lang, title] = ParsedPage(headings, _article_links(prose_links(code), lang))
    return pages


def _pages(dump: Path) -> Iterator[tuple[str, str, str]]:
    lang = wiki_code(dump.name.partition("-")[0])
    return ((lang, title, text) for ns, title, text, moved in pages_of(dump) if not (ns or moved))


def _article_links(links: Iterable[tuple[str, str]], lang: str) -> list[tuple[str, str]]:
    found = ((anchor, link_target(written, site_for(lang))) for written, anchor in links)
    return [(html.unescape(anchor), target) for anchor, target in found if isinstance(target, str)]


READERS: dict[str, Callable[[Path], ParsedPages]] = {
    "wikiweave": read_with_wikiweave,
    "wikiextractor": read_with_wikiextractor,
    "mwparserfromhell": read_with_mwparserfromhell,
}


def rendered(data: Path, name: str) -> ParsedPages:
    with gzip.open(data / "rendered" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return {
            (wiki_code(page["lang"]), page["title"]): ParsedPage(page["headings"], page["links"])
            for page in map(json.loads, lines)
        }


def agreement(data: Path, name: str, reader: str) -> dict[str, Counter[str]]:
    """Counts of what is expected, found and right, by language."""
    expected, found = rendered(data, name), ParsedPages()
    languages = {lang for lang, _ in expected}
    for dump in sorted(path for pattern in DUMPS[name] for path in data.glob(pattern)):
        if wiki_code(dump.name.partition("-")[0]) in languages:
            found |= READERS[reader](dump)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for page, truth in expected.items():
        parsed = found.get(page, ParsedPage([], []))
        has_levels = all(level for level, _ in parsed.headings)
        headings = [(level if has_levels else None, text) for level, text in truth.headings]
        compared = {
            "links": (truth.links, parsed.links),
            "targets": ([link[1:] for link in truth.links], [link[1:] for link in parsed.links]),
            "headings": (headings, parsed.headings),
        }
        for kind, (wanted, given) in compared.items():
            right = (_bag(wanted) & _bag(given)).total()
            counts[page[0]].update(
                {f"{kind} expected": len(wanted), f"{kind} found": len(given), kind: right}
            )
    return counts


def _bag(items: Iterable[Sequence[object]]) -> Counter[tuple[str, ...]]:
    return Counter(tuple(" ".join(str(part).split()) for part in item) for item in items)


def scores(counts: Counter[str]) -> dict[str, float]:
    def share(kind: str, of: str) -> float:
        return counts[kind] / counts[f"{kind} {of}"] if counts[f"{kind} {of}"] else 1.0

    return {
        "link recall": share("links", "expected"),
        "link precision": share("links", "found"),
        "target recall": share("targets", "expected"),
        "heading recall": share("headings", "expected"),
        "heading precision": share("headings", "found"),
    }


def _print(heading: str, rows: dict[str, Counter[str]]) -> None:
    print_table(
        (heading, "links", *scores(Counter())),
        ((name, c["links expected"], *scores(c).values()) for name, c in rows.items()),
    )
    print()


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", choices=["markup", "templates"])
    parser.add_argument("--work", type=Path, default=Path("build/parse-fidelity"))
    given = parser.parse_args()
    data = given.data
    if given.only != "markup":
        show_progress()
        print_template_fidelity(data, given.work)
    for name in DUMPS if given.only != "templates" else ():
        counts = {reader: agreement(data, name, reader) for reader in READERS}
        _print(name, {reader: sum(c.values(), Counter()) for reader, c in counts.items()})
        ours = sorted(counts["wikiweave"].items(), key=lambda row: min(scores(row[1]).values()))
        _print("wikiweave's worst", dict(ours[:WORST_LISTED]))


if __name__ == "__main__":
    main()
