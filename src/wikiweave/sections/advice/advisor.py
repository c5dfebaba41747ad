"""Comparing and recommending, from one build of a workspace."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from wikiweave.corpus.articles.finder import ArticleFinder, ArticleVersions, title_in
from wikiweave.corpus.articles.live import LiveArticles
from wikiweave.corpus.articles.version import ArticleVersion
from wikiweave.corpus.articles.wiki_titles import WikiTitles
from wikiweave.errors import InputError, require_at_least
from wikiweave.progress import log
from wikiweave.sections.advice.comparison import Comparison, comparison_of
from wikiweave.sections.advice.concepts import UnlinkedConcepts
from wikiweave.sections.advice.gaps import gaps_of
from wikiweave.sections.advice.recommendation import Recommendation, recommendation_of
from wikiweave.sections.advice.similar import ArticleSample
from wikiweave.sections.advice.subsections import flattened, has_subsections, subsection_gaps
from wikiweave.sections.matching.encoding import ArticleEncoder, EncodedArticle, too_long
from wikiweave.sections.matching.evidence import SectionEvidence
from wikiweave.sections.matching.matcher import Matching
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.workspace.folder import Workspace

# Passages take seconds to encode, so only the fullest versions have theirs encoded.
VERSIONS_WITH_PASSAGES = 2
SAMPLES_IN_MEMORY = 16


class Advisor:
    """Threads may share it."""

    def __init__(self, ws: Workspace, live: LiveArticles | None = None) -> None:
        self.ws, self.titles, self.finder = ws, TitleIndex(ws), ArticleFinder(ws, live)
        self.articles, self.stored = self.finder.source, self.finder.stored
        self.encoder = ArticleEncoder(self.titles)
        self._sample = lru_cache(SAMPLES_IN_MEMORY)(
            lambda lang: ArticleSample(ws.table("exemplars", lang))
        )

    def compare(self, article: str, source: str, target: str) -> Comparison:
        pair = self.titles.pair(source, target)
        article = title_in(article)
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
        """A comparison or a reason for each article. The two wikis need not be aligned."""
        ours = self.articles.find(source, articles)
        wanted = [version.others[target] for version in ours.values() if target in version.others]
        theirs = self.articles.find(target, wanted)

        def compared(title: str) -> Comparison | InputError:
            if title not in ours:
                return self.finder.no_article(source, title)
            if (other := theirs.get(ours[title].others.get(target, ""))) is None:
                return self.finder.no_version(ours[title], target)
            if refusal := too_long(ours[title]) or too_long(other):
                return refusal
            encoded = [self.encoder.encode(v, passages=passages) for v in (ours[title], other)]
            return comparison_of(self.match(*encoded), self.titles)

        return list(map(compared, articles))

    def recommend(
        self, article: str, lang: str, *, source: str | None = None, top: int = 10
    ) -> Recommendation:
        require_at_least(1, top=top)
        lang, _ = self.titles.pair(lang)
        own, others, unreachable = self.versions(article, lang, source)
        return replace(self.recommend_for(own, others, top=top), unreachable=unreachable)

    def recommend_for(
        self, own: ArticleVersion, others: Sequence[ArticleVersion], *, top: int
    ) -> Recommendation:
        if refusal := too_long(own):
            raise refusal
        skipped = {other.lang: refusal for other in others if (refusal := too_long(other))}
        for lang, reason in skipped.items():
            log.warning("Going on without %s. %s", lang, reason)
        others = [other for other in others if other.lang not in skipped]
        by_fullness = sorted(others, key=lambda v: -sum(size.characters for size in v.sizes))
        has_sections = len(own.sections) > 1
        article = self.encoder.encode(own, passages=has_sections and bool(others))
        encoded = [
            self.encoder.encode(other, passages=has_sections and rank < VERSIONS_WITH_PASSAGES)
            for rank, other in enumerate(by_fullness)
        ]
        matchings = [self.match(other, article) for other in encoded]
        gaps = [gap for matching in matchings for gap in gaps_of(matching, self.titles)]
        for other, whole in zip(encoded, matchings, strict=True):
            if has_subsections(other):
                flat = self.match(flattened(other), flattened(article))
                gaps += subsection_gaps(whole, flat, self.titles)
        unlinked = UnlinkedConcepts(article, encoded, WikiTitles.of(self.ws, own.lang))
        result = recommendation_of(
            article.outline, matchings, gaps, self.titles, self._sample(own.lang), unlinked, top
        )
        return replace(result, too_long=list(skipped))

    def match(self, source: EncodedArticle, target: EncodedArticle) -> Matching:
        evidence = SectionEvidence.of(source, target, self.titles)
        return Matching.of(evidence, self.encoder.encoder.name)

    def versions(self, article: str, lang: str, source: str | None = None) -> ArticleVersions:
        """The article in `lang`, and in the wikis that are aligned with it."""
        aligned = [a for a, b in self.titles.tables if b == lang]
        return self.finder.versions(article, lang, source, aligned)
