"""Finding the articles that an editor names, and advising on them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from wikiweave.corpus.articles.live import LiveArticles
from wikiweave.corpus.articles.stored import StoredArticles
from wikiweave.corpus.articles.version import ArticleSource, ArticleVersion
from wikiweave.corpus.articles.wiki_titles import WikiTitles
from wikiweave.corpus.sites.site import site_for
from wikiweave.corpus.sites.titles import normalise_title
from wikiweave.errors import InputError, NetworkError, NotFoundError, first_few, require_at_least
from wikiweave.progress import log
from wikiweave.sections.advice.comparison import Comparison, comparison_of
from wikiweave.sections.advice.concepts import UnlinkedConcepts
from wikiweave.sections.advice.gaps import Pairing
from wikiweave.sections.advice.recommendation import Recommendation, recommendation_of
from wikiweave.sections.advice.similar import Exemplars
from wikiweave.sections.matching.evidence import Evidence
from wikiweave.sections.matching.matcher import match_probabilities, shipped_matcher
from wikiweave.sections.matching.reading import Reader, Reading
from wikiweave.sections.results import alignment_table, synonym_table
from wikiweave.sections.title_table import TitleTable
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.pairs import pair_name, pair_of

# A title that the target wiki lacks is looked for in this many of the largest others.
WIKIS_TRIED = 8
# Passages take seconds to encode, so only the fullest versions have theirs read.
VERSIONS_READ_CLOSELY = 2
EXEMPLARS_IN_MEMORY = 16
_ADDRESS = re.compile(r"https?://[^/]+/wiki/([^#?]+)")


class ArticleVersions(NamedTuple):
    own: ArticleVersion
    """Empty if it is yet to be written."""
    others: list[ArticleVersion]
    unreachable: list[str]


class Advisor:
    """Answers from one build of a workspace. Threads may share it."""

    def __init__(self, ws: Workspace, live: LiveArticles | None = None) -> None:
        self.ws, self.titles, self.stored = ws, TitleTable(ws), StoredArticles(ws)
        self.articles: ArticleSource = live or self.stored
        self.reader = Reader(ws)
        self._exemplars = lru_cache(EXEMPLARS_IN_MEMORY)(
            lambda lang: Exemplars(ws.table("exemplars", lang))
        )

    def compare(self, article: str, source: str, target: str) -> Comparison:
        pair = pair_of(alignment_table(self.ws, source, target).shard)
        article = _title_in(article)
        if not self.articles.find(pair[0], [article]):
            # Editors know their own wiki's title best.
            for version in self.articles.find(pair[1], [article]).values():
                article = version.others.get(pair[0], article)
        (result,) = self.compare_all([article], *pair, passages=True)
        if isinstance(result, InputError):
            raise result
        return result

    def compare_all(
        self, articles: Sequence[str], source: str, target: str, *, passages: bool
    ) -> list[Comparison | InputError]:
        """By the languages' codes, which need not be aligned."""
        ours = self.articles.find(source, articles)
        wanted = [version.others[target] for version in ours.values() if target in version.others]
        theirs = self.articles.find(target, wanted)

        def compared(title: str) -> Comparison | InputError:
            if title not in ours:
                return self._no_article(source, title)
            if (other := theirs.get(ours[title].others.get(target, ""))) is None:
                return self._no_version(ours[title], target)
            try:
                readings = [self.reader.read(v, passages=passages) for v in (ours[title], other)]
            except InputError as error:
                return error
            return comparison_of(self.pairing(*readings), self.titles)

        return list(map(compared, articles))

    def recommend(
        self, article: str, lang: str, *, source: str | None = None, top: int = 10
    ) -> Recommendation:
        require_at_least(1, top=top)
        lang = synonym_table(self.ws, lang).shard
        own, others, unreachable = self.versions(article, lang, source)
        return replace(self.recommend_for(own, others, top=top), unreachable=unreachable)

    def recommend_for(
        self, own: ArticleVersion, others: Sequence[ArticleVersion], *, top: int
    ) -> Recommendation:
        by_fullness = sorted(others, key=lambda v: -sum(size.characters for size in v.sizes))
        has_sections = len(own.sections) > 1
        reading = self.reader.read(own, passages=has_sections and bool(others))
        readings = [
            self.reader.read(other, passages=has_sections and rank < VERSIONS_READ_CLOSELY)
            for rank, other in enumerate(by_fullness)
        ]
        pairings = [self.pairing(other, reading) for other in readings]
        unlinked = UnlinkedConcepts(reading, readings, WikiTitles.of(self.ws, own.lang))
        return recommendation_of(
            reading.outline, pairings, self.titles, self._exemplars(own.lang), unlinked, top
        )

    def pairing(self, source: Reading, target: Reading) -> Pairing:
        evidence = Evidence.of(source, target, self.titles)
        trees = shipped_matcher(self.reader.encoder.name)
        return Pairing(evidence, match_probabilities(evidence, trees))

    def versions(self, article: str, lang: str, source: str | None = None) -> ArticleVersions:
        article = _title_in(article)
        named = self._named(article, lang, source and self.ws.language(source))
        own, others, unreachable = None, list[ArticleVersion](), []
        for code, title in {**named.others, named.lang: named.title}.items():
            if code == lang:
                own = self.articles.find(code, [title]).get(title)
            elif self.ws.find("alignments", pair_name(code, lang)):
                try:
                    others += self.articles.find(code, [title]).values()
                except NetworkError as error:
                    log.warning("Going on without %s. %s", code, error)
                    unreachable.append(code)
        own = own or ArticleVersion.unwritten(lang, self._title_for(named, lang, article))
        return ArticleVersions(own, others, unreachable)

    def _title_for(self, version: ArticleVersion, lang: str, asked: str) -> str:
        """Of an article that the wiki seems to lack."""
        concepts = WikiTitles.of(self.ws, version.lang).concepts_of([version.title])
        for title in WikiTitles.of(self.ws, lang).titles_of(concepts.values()).values():
            if self.articles is self.stored:
                log.warning("%s:%s has a concept, but is not in the dump. Try --live.", lang, title)
            return title
        return normalise_title(asked, site_for(lang))

    def _named(self, article: str, lang: str, source: str | None) -> ArticleVersion:
        if found := self.articles.find(source or lang, [article]):
            return found[article]
        if source:
            raise self._no_article(source, article)
        # A concept table may know the title of an article that the dump lacks.
        known = WikiTitles.of(self.ws, lang).concepts_of([normalise_title(article, site_for(lang))])
        titles = self.stored.titles_about(next(iter(known.values()), article.strip()))
        by_size = sorted(self.ws.tables("articles"), key=lambda table: -table.manifest.rows)
        guesses = {t.shard: article for t in by_size[:WIKIS_TRIED] if t.shard != lang}
        for code, title in (titles or guesses).items():
            if found := self.articles.find(code, [title]):
                return found[title]
        raise self._no_article(lang, article, "For a new one, give its title in another wiki.")

    def _no_article(self, lang: str, title: str, remedy: str = "") -> NotFoundError:
        if alike := self.stored.search(lang, title, 3) if title.strip() else []:
            remedy = f"Did you mean {first_few(list(map(repr, alike)))}?"
        elif self.articles is self.stored:
            remedy = f"Check its spelling, or read today's wiki with --live. {remedy}"
        return NotFoundError(f"There is no article {title!r} in {lang}. {remedy}".strip())

    def _no_version(self, version: ArticleVersion, lang: str) -> NotFoundError:
        return NotFoundError(
            f"{version.lang}:{version.title} has no version in {lang}. "
            f"`sections recommend` with --from {version.lang} --lang {lang} outlines a new one."
        )


def _title_in(article: str) -> str:
    """An article may be given by its address."""
    address = _ADDRESS.match(article.strip())
    return unquote(address[1]) if address else article
