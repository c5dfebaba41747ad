"""How alike each section of one article is to each of another, at every level."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from math import log1p

import numpy as np
from rapidfuzz import fuzz, process

from wikiweave.languages import title_key
from wikiweave.sections.matching.appendices import appendix_roles, roles_of
from wikiweave.sections.matching.content import meaning_cosines, term_overlap
from wikiweave.sections.matching.outline import Outline
from wikiweave.sections.matching.reading import Reading
from wikiweave.sections.title_table import TitleTable, Usage
from wikiweave.vectors.arrays import Vectors
from wikiweave.vectors.spelling import romanise

ESTABLISHED_ARTICLES = 30
ROLE_SHARE = 0.65


@dataclass(frozen=True, kw_only=True)
class TitleEvidence:
    """A row per source section and a column per target section. NaN is unknown."""

    aligned: Vectors
    """The higher of the two directions' probabilities, each as far as its title is established."""
    mutual: Vectors
    """The lower, as it stands."""
    through_synonym: Vectors
    cosine: Vectors
    spelling: Vectors
    same_role: Vectors
    """For appendices: 1 if they serve one purpose, and 0 if not. NaN if neither is one."""
    establishment: Vectors
    """How well the table knows the rarer of the two titles, from 0 to 1."""

    @classmethod
    def of(cls, source: Reading, target: Reading, table: TitleTable) -> "TitleEvidence":
        outlines = source.outline, target.outline
        (forward, around), (backward, back) = (
            _table(*o, table) for o in (outlines, outlines[::-1])
        )
        spelled = ([romanise(s.heading) for s in o.version.sections] for o in outlines)
        ours, theirs = (_establishments(outline, table) for outline in outlines)
        return cls(
            aligned=np.fmax(_discounted(forward, ours), _discounted(backward, theirs).T),
            mutual=np.minimum(forward, backward.T),
            through_synonym=np.fmax(around, back.T),
            cosine=source.title_vectors @ target.title_vectors.T,
            spelling=np.asarray(process.cdist(*spelled, scorer=fuzz.token_set_ratio)) / 100,
            same_role=_same_role(*outlines),
            establishment=np.minimum.outer(ours, theirs),
        )

    def hidden(self) -> "TitleEvidence":
        return replace(self, **{f.name: np.full_like(self.cosine, np.nan) for f in fields(self)})


@dataclass(frozen=True, kw_only=True)
class ContentEvidence:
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
    def of(cls, source: Reading, target: Reading) -> "ContentEvidence":
        outlines, contents = (source.outline, target.outline), (source.content, target.content)
        words = term_overlap(outlines, [content.stems for content in contents])
        numbers = term_overlap(outlines, [content.numbers for content in contents])
        return cls(
            meaning=meaning_cosines(outlines, contents),
            words=words.cosine,
            shared_words=words.shared,
            contained_words=words.containment,
            numbers=numbers.cosine,
            contained_numbers=numbers.containment,
            shared_numbers=numbers.shared,
            links=term_overlap(outlines, [content.concepts for content in contents]).cosine,
        )


@dataclass(frozen=True)
class Evidence:
    source: Outline
    target: Outline
    titles: TitleEvidence
    content: ContentEvidence

    @classmethod
    def of(cls, source: Reading, target: Reading, table: TitleTable) -> "Evidence":
        titles = TitleEvidence.of(source, target, table)
        return cls(source.outline, target.outline, titles, ContentEvidence.of(source, target))

    @cached_property
    def title_score(self) -> Vectors:
        """With `content_score`, a first guess that needs no training."""
        titles = self.titles
        # The synonyms of a rare title are little more than guesses.
        table = np.nan_to_num(
            np.fmax(titles.aligned, titles.through_synonym * titles.establishment)
        )
        worded = np.maximum(np.sqrt(table), np.maximum(titles.cosine, 0) ** 3)
        by_role = ROLE_SHARE * titles.same_role + (1 - ROLE_SHARE) * worded
        return np.asarray(np.where(np.isnan(titles.same_role), worded, by_role))

    @cached_property
    def content_score(self) -> Vectors:
        content = self.content
        weighted = (
            (content.meaning, 2),
            (content.words, 2),
            (content.numbers, 1),
            (content.links, 1),
        )
        total = sum(weight * np.nan_to_num(values) for values, weight in weighted)
        known = sum(weight * np.isfinite(values) for values, weight in weighted)
        return np.asarray(total / np.where(known, known, np.nan))

    @cached_property
    def score(self) -> Vectors:
        return np.asarray(np.nan_to_num(self.title_score) + np.nan_to_num(self.content_score))


def _table(source: Outline, target: Outline, table: TitleTable) -> tuple[Vectors, Vectors]:
    """The probability of each target title, and that of reaching it by a synonym."""
    keys = [title_key(section.heading) for section in target.version.sections]
    synonyms = [table.chances((target.lang, target.lang), key) for key in keys]
    direct = np.full((len(source.ends), len(keys)), np.nan, np.float32)
    around = direct.copy()
    is_known = np.array([table.usage(target.lang, key) is not None for key in keys])
    for row, section in enumerate(source.version.sections):
        if chances := table.chances((source.lang, target.lang), section.heading):
            direct[row] = [chances.get(key, 0) for key in keys]
            around[row] = [
                sum(chances[key] * alike[key] for key in chances.keys() & alike.keys())
                for alike in synonyms
            ]
    unknown = ~is_known & (direct == 0)
    return np.where(unknown, np.nan, direct), np.where(unknown, np.nan, around)


def _discounted(chances: Vectors, establishments: list[float]) -> Vectors:
    """A rare title was aligned with whatever stood in this very article. A label is certain."""
    return np.where(chances == 1, chances, chances * np.array(establishments)[:, None])


def _same_role(source: Outline, target: Outline) -> Vectors:
    ours, theirs = (
        [roles_of(o.lang, s.heading) for s in o.version.sections] for o in (source, target)
    )
    same = np.array([[bool(a & b) if a or b else np.nan for b in theirs] for a in ours], np.float32)
    is_known = appendix_roles(source.lang) and appendix_roles(target.lang)
    return same if is_known else same * np.nan


def establishment(usage: Usage | None) -> float:
    """From 0 for an unseen title to 1 for a common one."""
    return min(log1p(usage.articles) / log1p(ESTABLISHED_ARTICLES), 1) if usage else 0


def _establishments(outline: Outline, table: TitleTable) -> list[float]:
    return [establishment(table.usage(outline.lang, s.heading)) for s in outline.version.sections]
