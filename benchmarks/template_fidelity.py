"""Whole small wikis, with their templates, against real MediaWiki."""

import importlib.util
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path

import wikiweave
from benchmarks.rendered_text import RenderedText, rendered_text, words_in
from benchmarks.rendered_wikis import rendered_articles
from benchmarks.template_peers import Extracted, by_wikiextractor, by_wikitextprocessor
from wikiweave.cli.printing import print_table
from wikiweave.corpus.inputs import find_inputs
from wikiweave.corpus.sites.site import Site
from wikiweave.corpus.sites.titles import link_target

TUNED_ON, HELD_OUT = ("ltg", "fur"), ("csb", "tn")
HEADER = "wiki", "parser", "sentences", "% differ", "link recall", "link precision", "% extra words"


def by_wikiweave(dump: Path, own_templates: bool = True) -> Extracted:
    return {
        article.title: (
            "\n".join(f"{section.heading}\n{section.text}" for section in article.sections),
            [(s.text[k.start : k.end], k.target) for s in article.sections for k in s.links],
        )
        for article in wikiweave.parse_dump(dump, jobs=1, own_templates=own_templates)
    }


def agreement(truths: Mapping[str, RenderedText], found: Extracted, site: Site) -> list[float]:
    """A sentence is right if its words stand in the parser's text, with none between them."""
    counts: Counter[str] = Counter()
    for title, truth in truths.items():
        text, written = found.get(title, ("", []))
        words = words_in(text)
        targets = ((anchor, link_target(target, site)) for anchor, target in written)
        links = Counter((words_in(a), t) for a, t in targets if isinstance(t, str) and t != title)
        joined = f" {' '.join(words)} "
        counts.update(
            sentences=len(truth.sentences),
            differing=sum(f" {' '.join(sentence)} " not in joined for sentence in truth.sentences),
            wanted=truth.links.total(),
            missed=(truth.links - links).total(),
            links=links.total(),
            wrong=(links - truth.allowed_links).total(),
            words=len(words),
            extra=(Counter(words) - truth.allowed_words).total(),
        )
    return [
        counts["sentences"],
        100 * counts["differing"] / counts["sentences"],
        1 - counts["missed"] / counts["wanted"],
        1 - counts["wrong"] / max(counts["links"], 1),
        100 * counts["extra"] / max(counts["words"], 1),
    ]


def small_wiki(data: Path, lang: str) -> Path:
    return next(data.glob(f"[dl]*/{lang}wiki-*.xml.bz2"))


def print_template_fidelity(data: Path, work: Path) -> None:
    parsers: dict[str, Callable[[Path], Extracted]] = {
        "wikiweave": by_wikiweave,
        "with --no-templates": lambda dump: by_wikiweave(dump, own_templates=False),
        "wikiextractor": by_wikiextractor,
    }
    if importlib.util.find_spec("wikitextprocessor"):
        parsers["wikitextprocessor"] = by_wikitextprocessor
    else:
        print("For wikitextprocessor, install the extra `benchmarks`.")
    rows = []
    for lang in (*TUNED_ON, *HELD_OUT):
        site = find_inputs(dump := small_wiki(data, lang)).dumps[0].site
        pages = rendered_articles(dump, work)
        truths = {title: rendered_text(page, title, site) for title, page in pages.items()}
        rows += [
            (lang, name, *agreement(truths, read(dump), site)) for name, read in parsers.items()
        ]
    print_table(HEADER, rows, digits=4)
