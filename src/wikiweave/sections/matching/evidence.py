"""How alike each section of one article is to each of another, at every level."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from math import log1p, nan

import numpy as np
from rapidfuzz import fuzz, process
from scipy import sparse

from wikiweave.corpus.articles.outline import Outline
from wikiweave.languages import title_key
from wikiweave.sections.matching.content import meaning_cosines, term_overlap, translated_counts
from wikiweave.sections.matching.encoding import EncodedArticle
from wikiweave.sections.matching.word_links import cognate_links, coverage, word_links
from wikiweave.sections.titles.answers import TitleUsage
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.sections.titles.title_roles import purpose
from wikiweave.vectors.arrays import Vectors
from wikiweave.vectors.groups import Values
from wikiweave.vectors.spelling import romanise

COMMON_ARTICLES = 30
ROLE_SHARE = 0.65
TRANSLATED_SHARE = 0.7


@dataclass(frozen=True, kw_only=True)
class TitleSimilarity:
    """A row per source section and a column per target section. NaN is unknown."""

    aligned: Vectors
    """The higher of the two directions' probabilities, each times its title's `commonness`."""
    mutual: Vectors
    """The lower of the two, unweighted."""
    through_synonym: Vectors
    cosine: Vectors
    translated: Vectors
    """The share of the two headings' words that translate each other."""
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
            cosine=_title_cosines(source, target),
            translated=_translated_headings(source, target, index),
            spelling=np.asarray(process.cdist(*spelled, scorer=fuzz.token_set_ratio)) / 100,
            same_role=_same_role(source, target, index),
            establishment=np.minimum.outer(ours, theirs),
        )


@dataclass(frozen=True, kw_only=True)
class ContentSimilarity:
    """Each section counts with its subsections."""

    meaning: Vectors
    words: Vectors
    translations: Vectors
    shared_translations: Vectors
    contained_translations: Vectors
    shared_words: Vectors
    contained_words: Vectors
    numbers: Vectors
    shared_numbers: Vectors
    contained_numbers: Vectors
    links: Vectors

    @classmethod
    def of(
        cls, source: EncodedArticle, target: EncodedArticle, links: sparse.csr_array
    ) -> "ContentSimilarity":
        """`links` are between their keywords."""
        outlines, ours, theirs = (source.outline, target.outline), source.content, target.content
        keywords = ours.keywords, theirs.keywords
        translations = term_overlap(outlines, translated_counts(*keywords, links))
        words = term_overlap(outlines, ours.stems.beside(theirs.stems))
        numbers = term_overlap(outlines, ours.numbers.beside(theirs.numbers))
        return cls(
            meaning=meaning_cosines(outlines, keywords),
            translations=translations.cosine,
            shared_translations=translations.shared,
            contained_translations=translations.containment,
            words=words.cosine,
            shared_words=words.shared,
            contained_words=words.containment,
            numbers=numbers.cosine,
            contained_numbers=numbers.containment,
            shared_numbers=numbers.shared,
            links=term_overlap(outlines, ours.concepts.beside(theirs.concepts)).cosine,
        )


@dataclass(frozen=True)
class SectionEvidence:
    source: Outline
    target: Outline
    titles: TitleSimilarity
    content: ContentSimilarity
    is_labelled: Values
    """Whether a label, in either direction, pairs the two titles."""
    source_words: Vectors
    """How many each section has of its own."""
    keyword_links: sparse.csr_array
    trust: float
    """In the encoder, or NaN."""

    @classmethod
    def of(
        cls, source: EncodedArticle, target: EncodedArticle, index: TitleIndex
    ) -> "SectionEvidence":
        outlines = source.outline, target.outline
        is_labelled = _labelled(*outlines, index) | _labelled(*outlines[::-1], index).T
        titles = TitleSimilarity.of(source, target, index, is_labelled)
        pair = source.outline.lang, target.outline.lang
        keywords = source.content.keywords, target.content.keywords
        links = word_links(*keywords, index.clues.dictionary(pair))
        content, tested = ContentSimilarity.of(source, target, links), index.encoder_trust(pair)
        words, trust = source.content.word_counts, tested.trust if tested else nan
        return cls(*outlines, titles, content, is_labelled, words, links, trust)

    def regrouped(self, source: EncodedArticle, target: EncodedArticle) -> "SectionEvidence":
        """For the same articles, with other levels for their sections."""
        content = ContentSimilarity.of(source, target, self.keyword_links)
        return replace(self, source=source.outline, target=target.outline, content=content)

    @cached_property
    def title_score(self) -> Vectors:
        """With `content_score`, a first guess that needs no training."""
        titles = self.titles
        # The synonyms of a rare title are little more than guesses.
        by_synonym = titles.through_synonym * titles.establishment
        indexed = np.nan_to_num(np.fmax(titles.aligned, by_synonym))
        by_wording = np.fmax(
            np.maximum(titles.cosine, 0) ** 3, TRANSLATED_SHARE * titles.translated
        )
        by_words = np.maximum(np.sqrt(indexed), by_wording)
        by_role = ROLE_SHARE * titles.same_role + (1 - ROLE_SHARE) * by_words
        return np.asarray(np.where(np.isnan(titles.same_role), by_words, by_role))

    @cached_property
    def content_score(self) -> Vectors:
        content = self.content
        parts = content.meaning, content.translations, content.words, content.numbers, content.links
        weighted = list(zip(parts, (1, 2, 2, 1, 1), strict=True))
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
    headings = [section.heading for section in source.version.sections]
    found = [index.probabilities((source.lang, target.lang), heading) for heading in headings]
    synonyms = [index.probabilities((target.lang, target.lang), key) for key in keys]
    columns = {key: n for n, key in enumerate(dict.fromkeys(chain(keys, *found, *synonyms)))}
    answers, alike = (np.zeros((len(rows), len(columns)), np.float32) for rows in (found, synonyms))
    for matrix, rows in (answers, found), (alike, synonyms):
        for row, probabilities in zip(matrix, rows, strict=True):
            row[[columns[key] for key in probabilities]] = list(probabilities.values())
    direct = answers[:, [columns[key] for key in keys]]
    is_known = np.array([key in index.usages(target.lang) for key in keys])
    unknown = ~is_known & (direct == 0) | ~answers.any(axis=1, keepdims=True)
    return np.where(unknown, np.nan, direct), np.where(unknown, np.nan, answers @ alike.T)


def _title_cosines(source: EncodedArticle, target: EncodedArticle) -> Vectors:
    if source.title_vectors is None or target.title_vectors is None:
        return np.full((len(source.roles), len(target.roles)), np.nan, np.float32)
    return source.title_vectors @ target.title_vectors.T


def _translated_headings(
    source: EncodedArticle, target: EncodedArticle, index: TitleIndex
) -> Vectors:
    sides = source.heading_words, target.heading_words
    dictionary = index.clues.dictionary((source.outline.lang, target.outline.lang))
    links = word_links(*sides, dictionary).maximum(cognate_links(*sides))
    return np.asarray(np.sqrt(coverage(*sides, links) * coverage(*sides[::-1], links.T).T))


def _labelled(source: Outline, target: Outline, index: TitleIndex) -> Values:
    pair, sections = (source.lang, target.lang), source.version.sections
    answers = (index.probabilities(pair, section.heading) for section in sections)
    keys = np.array([title_key(section.heading) for section in target.version.sections], object)
    is_labelled = np.zeros((len(sections), len(keys)), np.bool_)
    for row, found in zip(is_labelled, answers, strict=True):
        for key in (key for key, probability in found.items() if probability == 1):
            row |= keys == key
    return is_labelled


def _same_role(source: EncodedArticle, target: EncodedArticle, index: TitleIndex) -> Vectors:
    ours, theirs = (list(map(purpose, side.roles)) for side in (source, target))
    same = np.array([[a == b if a or b else np.nan for b in theirs] for a in ours], np.float32)
    is_known = all(index.roles.appendices(side.outline.lang) for side in (source, target))
    return same if is_known else same * np.nan


def commonness(usage: TitleUsage | None) -> float:
    """From 0 for an unseen title to 1 for a common one."""
    return min(log1p(usage.articles) / log1p(COMMON_ARTICLES), 1) if usage else 0
