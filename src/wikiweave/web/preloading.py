"""Loading what answers need before anyone asks, so that the first is as quick as the rest."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from wikiweave.corpus.articles.version import ArticleVersion
from wikiweave.corpus.wikitext.sections import Link, Section
from wikiweave.corpus.wikitext.sizes import Size
from wikiweave.errors import InputError, first_few
from wikiweave.links.suggestions.suggest import Suggester
from wikiweave.progress import log
from wikiweave.sections.advice.advisor import Advisor
from wikiweave.sections.novelty.detector import new_sentences
from wikiweave.sections.titles.workspace_clues import WIKIS_IN_MEMORY


def preload(advisor: Advisor, largest_first: Sequence[str]) -> None:
    """Only as many wikis as stay in memory. What fails is left to the requests that need it."""
    started, wikis = time.monotonic(), largest_first[:WIKIS_IN_MEMORY]
    log.info("Loading the encoder, its token vectors and the tables of %s.", first_few(wikis))
    with _optional("the encoder"):
        encoder = advisor.encoder.encoder
        encoder.token_vectors()
        encoder.load()
        new_sentences(["A."], ["B."], encoder)
    for lang in wikis:
        with _optional(f"the tables of {lang}"):
            advisor.finder.search("a", [lang], 1)
            # Advice on a made-up article reads whatever real advice will.
            others = [
                _article(advisor, other)
                for other in advisor.titles.partners(lang)
                if other in wikis
            ]
            advisor.recommend_for(_article(advisor, lang), others)
    log.info("Loaded in %.0f s.", time.monotonic() - started)


def preload_links(suggester: Suggester, languages: Sequence[str]) -> None:
    """The first start counts each wiki's anchors. Later ones find them in the cache."""
    log.info("Loading the link model, and the anchors of %s.", first_few(languages))
    for lang in languages:
        suggester.suggest("A 1 m.\n== A ==\nA 1 m.", lang, min_probability=0)


def _article(advisor: Advisor, lang: str) -> ArticleVersion:
    commonest = advisor.titles.search(lang, "", 2)
    sections = [Section(0, "", "A", [Link(0, 1, "A", False)])]
    sections += [Section(2, usage.title, usage.title) for usage in commonest]
    return ArticleVersion(lang, "A", sections, [Size(1, 1)] * len(sections), {})


@contextmanager
def _optional(what: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        log.warning("Could not load %s. %s", what, error)
