"""The evidence that an article should have a section with some title, and has none like it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
import pyarrow as pa
from scipy import sparse

from wikiweave.languages import title_key
from wikiweave.sections.advice.gaps import MIN_SUGGESTED, Gap, TakenTitles, support_of
from wikiweave.sections.advice.similar import ArticleSample, SimilarUse
from wikiweave.sections.evidence.contents import CHARACTERS, OWN_WORDS
from wikiweave.sections.evidence.terms import COLUMNS, text_terms, title_terms
from wikiweave.sections.matching.encoding import EncodedArticle
from wikiweave.sections.matching.matcher import Matching
from wikiweave.sections.titles.answers import MIN_CONFIDENT
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.trees.choice import Array
from wikiweave.vectors.arrays import Vectors, unit_rows

MIN_SIMILAR_SHARE = 0.1
COMMONEST_APPENDICES = 10
# With their monotone constraints.
FEATURES = {
    "support": 1,
    "support_of_sections": 1,
    "best_vote": 1,
    "absence": 1,
    "gap_words": 0,
    "versions": 0,
    "matched_support": -1,
    "synonym_there": -1,
    "cosine_there": -1,
    "words_there": -1,
    "content_there": -1,
    "similar_share": 1,
    "frequency": 1,
    "mean_company": 1,
    "best_company": 1,
    "worst_company": 1,
    "is_appendix": 0,
    "usual_position": 0,
    "sections": 0,
    "sections_against_versions": -1,
}
Feature = tuple[str, Array | Sequence[float] | float]


@dataclass(frozen=True)
class ArticleGaps:
    """An article, and what its other versions and the wiki's similar articles have."""

    article: EncodedArticle
    matchings: Sequence[Matching]
    """One with each other version."""
    flat_matchings: Sequence[Matching]
    """Those that judge subsections one by one."""
    gaps: Sequence[Gap]
    index: TitleIndex
    sample: ArticleSample

    @property
    def lang(self) -> str:
        return self.article.outline.lang

    @property
    def is_new(self) -> bool:
        return not self.article.outline.version.is_read

    @property
    def versions(self) -> int:
        """The other versions that have sections."""
        return sum(bool(matching.evidence.source.tops) for matching in self.matchings)

    @cached_property
    def taken(self) -> TakenTitles:
        return TakenTitles(self.article.outline, self.index)

    @cached_property
    def open_gaps(self) -> list[Gap]:
        """Those whose title the article does not have."""
        return [gap for gap in self.gaps if gap.probability_of(self.taken) < MIN_CONFIDENT]

    @cached_property
    def votes(self) -> dict[str, dict[Gap, float]]:
        """By title, the probability that it names each gap."""
        votes: dict[str, dict[Gap, float]] = {}
        for gap in self.open_gaps:
            for candidate in gap.candidates:
                votes.setdefault(candidate.title, {})[gap] = candidate.probability
        return {title: own for title, own in votes.items() if max(own.values()) >= MIN_SUGGESTED}

    @cached_property
    def uses(self) -> dict[str, SimilarUse]:
        version, tops = self.article.outline.version, (g for g in self.gaps if not g.is_subsection)
        expected = [gap.candidates[0].title for gap in tops if gap.candidates]
        headings = self.article.outline.headings or expected
        return self.sample.similar_uses(version.title, version.sections[0].text, headings)

    @cached_property
    def candidate_titles(self) -> list[str]:
        # A title below the frequency floor has no usage, and is never an answer.
        usages = self.index.usages(self.lang)
        usual = [key for key, use in self.uses.items() if use.share >= MIN_SIMILAR_SHARE]
        usual += list(self.index.roles.appendices(self.lang))[:COMMONEST_APPENDICES]
        titles = dict.fromkeys([*self.votes, *(usages[k].title for k in usual if k in usages)])
        return [title for title in titles if title not in self.taken]

    def rows(self) -> Vectors:
        """A row of `FEATURES` for each candidate title."""
        found = dict((*self._from_versions(), *self._from_article(), *self._from_wiki()))
        shape = len(self.candidate_titles)
        return np.stack([np.broadcast_to(found[f], shape) for f in FEATURES], 1, dtype=np.float32)

    def _from_versions(self) -> Iterator[Feature]:
        votes, versions = [self.votes.get(t, {}) for t in self.candidate_titles], self.versions
        best = [max(own, key=own.__getitem__, default=None) for own in votes]
        tops = ({gap: p for gap, p in own.items() if not gap.is_subsection} for own in votes)
        yield "support", [support_of(own) / max(versions, 1) for own in votes]
        yield "support_of_sections", [support_of(own) / max(versions, 1) for own in tops]
        yield "best_vote", [max(own.values(), default=0) for own in votes]
        yield "absence", [gap.absence if gap else np.nan for gap in best]
        yield "gap_words", [np.log1p(gap.words) if gap else np.nan for gap in best]
        yield "versions", versions
        yield "matched_support", np.array([*self.matched_support.values()]) / max(versions, 1)
        own, theirs = self.article.outline.tops, [m.evidence.source.tops for m in self.matchings]
        yield "sections", len(own)
        usual = np.mean([len(tops) for tops in theirs if tops]) if versions else np.nan
        yield "sections_against_versions", np.log((1 + len(own)) / (1 + usual))

    @cached_property
    def matched_support(self) -> dict[str, float]:
        """As a title's support, but from the versions' sections that the article has."""
        columns = {title_key(title): n for n, title in enumerate(self.candidate_titles)}
        votes = {m.evidence.source.lang: np.zeros(len(columns)) for m in self.matchings}
        for matching in (*self.matchings, *self.flat_matchings):
            source, own = matching.evidence.source, votes[matching.evidence.source.lang]
            for heading, presence in zip(source.headings, matching.presence.tolist(), strict=True):
                names = self.index.probabilities((source.lang, self.lang), heading)
                for key in names.keys() & columns.keys():
                    own[columns[key]] = max(own[columns[key]], presence * names[key])
        totals = sum(votes.values(), np.zeros(len(columns)))
        return dict(zip(self.candidate_titles, totals.tolist(), strict=True))

    def _from_article(self) -> Iterator[Feature]:
        """How like each title the likest of the article's sections is, at any level."""
        titles, clues, pair = self.candidate_titles, self.index.clues, (self.lang, self.lang)
        sections = self.article.outline.version.sections
        keys = {title_key(section.heading) for section in sections}
        synonyms = (self.index.probabilities(pair, title) for title in titles)
        yield "synonym_there", [max((s[k] for k in keys & s.keys()), default=0) for s in synonyms]
        ours, theirs = clues.title_vectors(self.lang, titles), self.article.title_vectors
        if ours is None or theirs is None:
            yield "cosine_there", 0
        else:
            yield "cosine_there", np.nan_to_num(ours @ theirs.T).max(axis=1)
        words, there = (title_terms(pa.array(list(own), pa.string())) for own in (titles, keys))
        yield "words_there", _largest(words, there) / np.maximum(words.sum(axis=1), 1)
        texts = pa.array(["", *(section.text[:CHARACTERS] for section in sections[1:])])
        terms, _ = text_terms(texts, OWN_WORDS)
        entries = np.ones(len(terms.row), np.float32), (terms.row, terms.term)
        contents = unit_rows(sparse.csr_array(entries, (len(texts), COLUMNS)).sign())
        yield "content_there", _largest(clues.profiles(self.lang, titles), contents)

    def _from_wiki(self) -> Iterator[Feature]:
        titles, outline = self.candidate_titles, self.article.outline
        keys, usages = list(map(title_key, titles)), self.index.usages(self.lang)
        commonest = max((usage.articles for usage in islice(usages.values(), 1)), default=1)
        yield "similar_share", [self.uses.get(key, SimilarUse()).share for key in keys]
        articles = np.array([usages[key].articles if key in usages else 1 for key in keys])
        yield "frequency", np.log(articles / commonest)
        yield "usual_position", [usages[key].position if key in usages else np.nan for key in keys]
        yield "is_appendix", [key in self.index.roles.appendices(self.lang) for key in keys]
        shares, lifts = self.sample.company(outline.version.title, outline.headings, keys)
        yield "mean_company", shares.mean(axis=0)
        yield "best_company", shares.max(axis=0)
        yield "worst_company", lifts.min(axis=0)


def _largest(ours: sparse.csr_array, theirs: sparse.csr_array) -> Array:
    """Each of our rows' largest product with any of theirs."""
    used = np.unique(ours.indices)
    return np.asarray((ours[:, used] @ theirs[:, used].T).toarray().max(axis=1))
