"""Comparing and recommending, from one build of a workspace."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from wikiweave.corpus.articles.action_api import one_question
from wikiweave.corpus.articles.finder import ArticleFinder, ArticleVersions
from wikiweave.corpus.articles.live import LiveArticles
from wikiweave.corpus.articles.outline import Outline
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
from wikiweave.sections.advice.topic_features import ArticleGaps
from wikiweave.sections.matching.encoding import ArticleEncoder, EncodedArticle, too_long
from wikiweave.sections.matching.evidence import SectionEvidence
from wikiweave.sections.matching.matcher import Matching
from wikiweave.sections.novelty.detector import new_sentences
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.pairs import Pair

SAMPLES_IN_MEMORY = 16


class Advisor:
    """Threads may share it."""

    def __init__(
        self, ws: Workspace, live: LiveArticles | None = None, *, with_labels: bool = True
    ) -> None:
        self.ws, self.finder = ws, ArticleFinder(ws, live)
        self.titles = TitleIndex(ws, with_labels=with_labels)
        self.articles, self.stored = self.finder.source, self.finder.stored
        self.encoder = ArticleEncoder(self.titles)
        self.sample = lru_cache(SAMPLES_IN_MEMORY)(
            lambda lang: ArticleSample(ws.table("exemplars", lang))
        )

    @one_question()
    def compare(self, article: str, source: str, target: str) -> Comparison:
        pair = self.titles.pair(source, target)
        ours, _ = self.finder.both(article, *pair)
        (result,) = self.compare_all([ours.title], *pair, with_sentences=True)
        if isinstance(result, InputError):
            raise result
        return result

    @one_question()
    def compare_all(
        self, articles: Sequence[str], source: str, target: str, *, with_sentences: bool = False
    ) -> list[Comparison | InputError]:
        """A comparison or a reason for each article. The two wikis need not be aligned."""
        ours = self.articles.find(source, articles, links_to=[target])
        wanted = [version.others[target] for version in ours.values() if target in version.others]
        theirs = self.articles.find(target, wanted, links_to=())
        self.rank_unseen([*ours.values(), *theirs.values()], target)

        def compared(title: str) -> Comparison | InputError:
            if title not in ours:
                return self.finder.no_article(source, title)
            if (other := theirs.get(ours[title].others.get(target, ""))) is None:
                return self.finder.no_version(ours[title], target)
            if refusal := too_long(ours[title]) or too_long(other):
                return refusal
            matching = self.match(*map(self.encoder.encode, (ours[title], other)))
            new = self._new_sentences(matching) if with_sentences else {}
            return comparison_of(matching, new, self.titles)

        return list(map(compared, articles))

    def recommend(
        self, article: str, lang: str, *, source: str | None = None, top: int | None = None
    ) -> Recommendation:
        require_at_least(1, top=top)
        lang, _ = self.titles.pair(lang)
        own, others, unreachable = self.versions(article, lang, source)
        return replace(self.recommend_for(own, others, top=top), unreachable=unreachable)

    def recommend_for(
        self, own: ArticleVersion, others: Sequence[ArticleVersion], *, top: int | None = None
    ) -> Recommendation:
        if refusal := too_long(own):
            raise refusal
        skipped = {other.lang: refusal for other in others if (refusal := too_long(other))}
        for lang, reason in skipped.items():
            log.warning("Going on without %s. %s", lang, reason)
        article = self.encoder.encode(own)
        encoded = [self.encoder.encode(other) for other in others if other.lang not in skipped]
        unlinked = UnlinkedConcepts(article, encoded, WikiTitles.of(self.ws, own.lang))
        result = recommendation_of(self.gaps(article, encoded), unlinked, top)
        return replace(result, too_long=list(skipped))

    def gaps(
        self, article: EncodedArticle, others: Sequence[EncodedArticle], *, subsections: bool = True
    ) -> ArticleGaps:
        matchings, flat_matchings = [self.match(other, article) for other in others], []
        gaps = [gap for matching in matchings for gap in gaps_of(matching, self.titles)]
        for other, whole in zip(others, matchings, strict=True):
            if subsections and has_subsections(other):
                evidence = whole.evidence.regrouped(flattened(other), flattened(article))
                flat_matchings.append(Matching.of(evidence, self.encoder.encoder.name))
                gaps += subsection_gaps(whole, flat_matchings[-1], self.titles)
        sample = self.sample(article.outline.lang)
        return ArticleGaps(article, matchings, flat_matchings, gaps, self.titles, sample)

    def match(self, source: EncodedArticle, target: EncodedArticle) -> Matching:
        evidence = SectionEvidence.of(source, target, self.titles)
        return Matching.of(evidence, self.encoder.encoder.name)

    def versions(self, article: str, lang: str, source: str | None = None) -> ArticleVersions:
        """The article in `lang`, and in the wikis that are aligned with it."""
        return self.finder.versions(article, lang, source, self.titles.partners(lang))

    def rank_unseen(self, versions: Sequence[ArticleVersion], target: str) -> None:
        """Rank the headings that the corpus lacks together, which is far quicker than in turn."""
        headings: dict[Pair, list[str]] = {}
        for version in (version for version in versions if not too_long(version)):
            headings.setdefault((version.lang, target), []).extend(Outline(version).headings)
        for pair, titles in headings.items():
            self.titles.lookup(pair, [t for t in titles if self.titles.needs_ranking(pair, t)])

    def _new_sentences(self, matching: Matching) -> dict[int, list[str]]:
        """By row, for the sections that are present and are no appendices."""
        evidence, source = matching.evidence, matching.evidence.source
        rows = sorted({match.row for match in matching.matches})
        rows = [row for row in rows if not self.titles.role(source.lang, source.headings[row])]
        if not rows:
            return {}
        found = new_sentences(
            [source.text(source.tops[row]) for row in rows],
            [section.text for section in evidence.target.version.sections],
            self.encoder.encoder,
            self.titles.clues.dictionary((source.lang, evidence.target.lang)),
        )
        return dict(zip(rows, found, strict=True))
