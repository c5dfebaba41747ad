"""How alike each section of one article is to each of another, at every level."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log1p

import numpy as np
from rapidfuzz import fuzz, process

from wikiweave.corpus.articles.outline import Outline
from wikiweave.languages import title_key
from wikiweave.sections.matching.content import passage_cosines, term_overlap
from wikiweave.sections.matching.encoding import EncodedArticle
from wikiweave.sections.titles.answers import Candidate, TitleUsage, labels_among
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.sections.titles.title_roles import purpose
from wikiweave.vectors.arrays import Vectors
from wikiweave.vectors.groups import Values
from wikiweave.vectors.spelling import romanise

COMMON_ARTICLES = 30
ROLE_SHARE = 0.65


@dataclass(frozen=True, kw_only=True)
class TitleSimilarity:
    """A row per source section and a column per target section. NaN is unknown."""

    aligned: Vectors
    """The higher of the two directions' probabilities, each times its title's `commonness`."""
    mutual: Vectors
    """The lower of the two, unweighted."""
    through_synonym: Vectors
    cosine: Vectors
    spelling: Vectors
    same_role: Vectors
    """For appendices: 1 if they serve one purpose, and 0 if not. NaN if neither is one."""
    establishment: Vectors
    """The `commonness` of the rarer title."""

    @classmethod
    def of(
        cls, source: EncodedArticle, target: EncodedArticle, index: TitleIndex, is_labelled: Values
    ) -> "TitleSimilarity":
        outlines = source.outline, target.outline
        (forward, around), (backward, back) = (
            _index_probabilities(*o, index) for o in (outlines, outlines[::-1])
        )
        spelled = ([romanise(s.heading) for s in o.version.sections] for o in outlines)
        usages = ([index.usage(o.lang, s.heading) for s in o.version.sections] for o in outlines)
        ours, theirs = (list(map(commonness, of_side)) for of_side in usages)
        # A rare title was aligned with whatever stood in this very article, so it counts less.
        aligned = np.fmax(forward * np.c_[ours], backward.T * theirs)
        return cls(
            aligned=np.where(is_labelled, 1, aligned),
            mutual=np.minimum(forward, backward.T),
            through_synonym=np.fmax(around, back.T),
            cosine=source.title_vectors @ target.title_vectors.T,
            spelling=np.asarray(process.cdist(*spelled, scorer=fuzz.token_set_ratio)) / 100,
            same_role=_same_role(*outlines, index),
            establishment=np.minimum.outer(ours, theirs),
        )


@dataclass(frozen=True, kw_only=True)
class ContentSimilarity:
    """Each section counts with its subsections."""

    meaning: Vectors
    words: Vectors
    shared_words: Vectors
    contained_words: Vectors
    numbers: Vectors
    shared_numbers: Vectors
    contained_numbers: Vectors
    links: Vectors

    @classmethod
    def of(cls, source: EncodedArticle, target: EncodedArticle) -> "ContentSimilarity":
        outlines, contents = (source.outline, target.outline), (source.content, target.content)
        words = term_overlap(outlines, [content.stems for content in contents])
        numbers = term_overlap(outlines, [content.numbers for content in contents])
        return cls(
            meaning=passage_cosines(outlines, contents),
            words=words.cosine,
            shared_words=words.shared,
            contained_words=words.containment,
            numbers=numbers.cosine,
            contained_numbers=numbers.containment,
            shared_numbers=numbers.shared,
            links=term_overlap(outlines, [content.concepts for content in contents]).cosine,
        )


@dataclass(frozen=True)
class SectionEvidence:
    source: Outline
    target: Outline
    titles: TitleSimilarity
    content: ContentSimilarity
    is_labelled: Values
    """Whether a label, in either direction, pairs the two titles."""

    @classmethod
    def of(
        cls, source: EncodedArticle, target: EncodedArticle, index: TitleIndex
    ) -> "SectionEvidence":
        outlines = source.outline, target.outline
        is_labelled = _labelled(*outlines, index) | _labelled(*outlines[::-1], index).T
        titles = TitleSimilarity.of(source, target, index, is_labelled)
        return cls(*outlines, titles, ContentSimilarity.of(source, target), is_labelled)

    @cached_property
    def title_score(self) -> Vectors:
        """With `content_score`, a first guess that needs no training."""
        titles = self.titles
        # The synonyms of a rare title are little more than guesses.
        by_synonym = titles.through_synonym * titles.establishment
        indexed = np.nan_to_num(np.fmax(titles.aligned, by_synonym))
        by_words = np.maximum(np.sqrt(indexed), np.maximum(titles.cosine, 0) ** 3)
        by_role = ROLE_SHARE * titles.same_role + (1 - ROLE_SHARE) * by_words
        return np.asarray(np.where(np.isnan(titles.same_role), by_words, by_role))

    @cached_property
    def content_score(self) -> Vectors:
        content = self.content
        parts = content.meaning, content.words, content.numbers, content.links
        weighted = list(zip(parts, (2, 2, 1, 1), strict=True))
        total = sum(weight * np.nan_to_num(values) for values, weight in weighted)
        known = sum(weight * np.isfinite(values) for values, weight in weighted)
        return np.asarray(total / np.where(known, known, np.nan))

    @cached_property
    def score(self) -> Vectors:
        return np.asarray(np.nan_to_num(self.title_score) + np.nan_to_num(self.content_score))


def _index_probabilities(
    source: Outline, target: Outline, index: TitleIndex
) -> tuple[Vectors, Vectors]:
    """The probability of each target title, and that of reaching it by a synonym."""
    keys = [title_key(section.heading) for section in target.version.sections]
    synonyms = [_by_key(index.candidates((target.lang, target.lang), key)) for key in keys]
    direct = np.full((len(source.ends), len(keys)), np.nan, np.float32)
    around = direct.copy()
    is_known = np.array([index.usage(target.lang, key) is not None for key in keys])
    for row, section in enumerate(source.version.sections):
        if found := _by_key(index.candidates((source.lang, target.lang), section.heading)):
            direct[row] = [found.get(key, 0) for key in keys]
            around[row] = [
                sum(found[key] * alike[key] for key in found.keys() & alike.keys())
                for alike in synonyms
            ]
    unknown = ~is_known & (direct == 0)
    return np.where(unknown, np.nan, direct), np.where(unknown, np.nan, around)


def _by_key(candidates: Sequence[Candidate]) -> dict[str, float]:
    return {title_key(candidate.title): candidate.probability for candidate in candidates}


def _labelled(source: Outline, target: Outline, index: TitleIndex) -> Values:
    pair, sections = (source.lang, target.lang), source.version.sections
    labels = (_by_key(labels_among(index.candidates(pair, s.heading))) for s in sections)
    keys = [title_key(section.heading) for section in target.version.sections]
    return np.array([[key in own for key in keys] for own in labels])


def _same_role(source: Outline, target: Outline, index: TitleIndex) -> Vectors:
    ours, theirs = (
        list(map(purpose, index.roles.of(o.lang, [s.heading for s in o.version.sections])))
        for o in (source, target)
    )
    same = np.array([[a == b if a or b else np.nan for b in theirs] for a in ours], np.float32)
    is_known = index.roles.appendices(source.lang) and index.roles.appendices(target.lang)
    return same if is_known else same * np.nan


def commonness(usage: TitleUsage | None) -> float:
    """From 0 for an unseen title to 1 for a common one."""
    return min(log1p(usage.articles) / log1p(COMMON_ARTICLES), 1) if usage else 0
