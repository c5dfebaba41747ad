"""The sections of another version that an article lacks, and where they would go."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wikiweave.corpus.articles.outline import Outline
from wikiweave.languages import title_key
from wikiweave.sections.matching.evidence import commonness
from wikiweave.sections.matching.matcher import Matching
from wikiweave.sections.matching.overrides import MIN_PRESENT
from wikiweave.sections.titles.answers import MIN_CONFIDENT, Candidate, labels_among
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.sections.titles.title_roles import purpose

MIN_SYNONYM = 0.2
MIN_SUGGESTED = 0.1
MAX_RARE = 2
# More than the other versions and the wiki's usual order can add for any one section.
APPENDICES_LAST = 2


@dataclass(frozen=True, eq=False)
class Gap:
    matching: Matching
    row: int
    absence: float
    """The probability that the article has no counterpart."""
    candidates: Sequence[Candidate]
    is_subsection: bool = False
    """If so, its matching is that of the flattened articles."""
    parent: int | None = None
    """For a subsection, which of the article's sections would hold it."""

    @property
    def lang(self) -> str:
        return self.matching.evidence.source.lang

    @property
    def heading(self) -> str:
        return self.matching.evidence.source.headings[self.row]

    @property
    def depth(self) -> float:
        return self.matching.evidence.source.depths[self.row]

    @property
    def places(self) -> range:
        """In its own version, with its subsections."""
        source = self.matching.evidence.source
        return source.subtree(source.tops[self.row])


def gaps_of(matching: Matching, index: TitleIndex) -> list[Gap]:
    """The source's sections that have no match, each with what the target wiki calls it."""
    return gaps_among(matching, range(len(matching.evidence.source.tops)), index)


def gaps_among(matching: Matching, among: Sequence[int], index: TitleIndex) -> list[Gap]:
    source, target = matching.evidence.source, matching.evidence.target
    presence = matching.probabilities.max(axis=1, initial=0)
    rows = [row for row in among if presence[row] < MIN_PRESENT]
    found = index.lookup((source.lang, target.lang), [source.headings[row] for row in rows])

    def is_worth_offering(candidate: Candidate) -> bool:
        """A rare title is often particular to its own article, so it must be a confident answer."""
        usage = index.usage(target.lang, candidate.title)
        return bool(usage and usage.articles > MAX_RARE) or candidate.probability >= MIN_CONFIDENT

    # A label corrects the guesses, so they are not offered beside it.
    answers = (labels_among(each.candidates) or each.candidates for each in found)
    names = (list(filter(is_worth_offering, candidates)) for candidates in answers)
    return [Gap(matching, row, 1 - float(presence[row]), next(names)) for row in rows]


class TakenTitles:
    """The titles of an article's sections at any level, and their synonyms."""

    def __init__(self, article: Outline, index: TitleIndex) -> None:
        self._lang, self._index = article.lang, index
        headings = [section.heading for section in article.version.sections]
        self._keys = set(map(title_key, headings))
        self._purposes = set(map(purpose, index.roles.of(self._lang, headings))) - {None}
        self._synonyms = {alike for heading in headings for alike in self.synonyms_of(heading)}
        for found in index.lookup((self._lang, self._lang), article.headings):
            self._synonyms |= _likely(found.candidates)

    def __contains__(self, title: str) -> bool:
        if title_key(title) in self._keys | self._synonyms:
            return True
        has_its_role = purpose(self._index.role(self._lang, title)) in self._purposes
        return has_its_role or bool(self.synonyms_of(title) & self._keys)

    def has_exactly(self, title: str) -> bool:
        return title_key(title) in self._keys

    def add(self, title: str) -> None:
        self._keys.add(title_key(title))
        self._synonyms |= self.synonyms_of(title)

    def synonyms_of(self, title: str) -> set[str]:
        """Their keys. An article needs one appendix for each role, so those count too."""
        own = purpose(self._index.role(self._lang, title))
        appendices = self._index.roles.appendices(self._lang) if own else {}
        same_role = {key for key, other in appendices.items() if purpose(other.role) == own}
        return same_role | _likely(self._index.candidates((self._lang, self._lang), title))


def _likely(synonyms: Sequence[Candidate]) -> set[str]:
    return {title_key(c.title) for c in synonyms if c.probability >= MIN_SYNONYM}


def best_position(
    article: Outline, gaps: Sequence[Gap], title: str | None, index: TitleIndex
) -> int:
    """How many of the article's sections go before the new one.

    The position contradicts least the order of the other versions, and the wiki's usual order.
    """
    # For each of the article's sections, how much it belongs after the new one rather than before.
    later = np.zeros(len(article.tops))
    for gap in gaps:
        for match in gap.matching.matches:
            later[match.column] += np.sign(match.row - gap.row) * match.probability / len(gaps)
    own = index.usage(article.lang, title) if title else None
    for column, heading in enumerate(article.headings):
        if own and (usage := index.usage(article.lang, heading)):
            later[column] += (usage.position - own.position) * commonness(usage)
        if title:
            is_last = (bool(index.role(article.lang, name)) for name in (heading, title))
            later[column] += APPENDICES_LAST * operator.sub(*is_last)
    return int(np.append(0, later.cumsum()).round(6).argmin())


def heading_before(article: Outline, position: int) -> str | None:
    return article.headings[position - 1] if position else None
