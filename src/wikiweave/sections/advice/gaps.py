"""The sections of another version that an article lacks, and where they would go."""

import operator
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wikiweave.corpus.articles.outline import Outline
from wikiweave.languages import title_key
from wikiweave.sections.matching.evidence import commonness
from wikiweave.sections.matching.matcher import MAX_CERTAINLY_MISSING, Matching
from wikiweave.sections.matching.overrides import MIN_PRESENT
from wikiweave.sections.titles.answers import MIN_CONFIDENT, Candidate, labels_among
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.sections.titles.title_roles import purpose
from wikiweave.vectors.words import words_of

MIN_SYNONYM = 0.2
MIN_SUGGESTED = 0.1
MAX_RARE = 2
# A section that is less surely missing is no advice by itself.
MIN_ABSENCE = 0.85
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

    @property
    def words(self) -> int:
        return int(self.matching.evidence.source_words[self.places].sum())

    @property
    def is_certain(self) -> bool:
        return 1 - self.absence <= MAX_CERTAINLY_MISSING

    def probability_of(self, keys: Container[str]) -> float:
        """That its title is among these."""
        return min(sum(p for key, p in self._probabilities if key in keys), 1)

    @cached_property
    def _probabilities(self) -> list[tuple[str, float]]:
        return [(title_key(c.title), c.probability) for c in self.candidates]


def support_of(probabilities: Mapping[Gap, float]) -> float:
    """For a title, from the probability that it names each gap. Each version has one vote."""
    votes: dict[str, float] = {}
    for gap, probability in probabilities.items():
        votes[gap.lang] = max(votes.get(gap.lang, 0), gap.absence * probability)
    return sum(votes.values())


def gaps_of(matching: Matching, index: TitleIndex) -> list[Gap]:
    """The source's sections that have no match, each with what the target wiki calls it."""
    return gaps_among(matching, range(len(matching.evidence.source.tops)), index)


def gaps_among(matching: Matching, among: Sequence[int], index: TitleIndex) -> list[Gap]:
    source, target = matching.evidence.source, matching.evidence.target
    presence = matching.presence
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
    """The titles of an article's sections at any level, their synonyms, and their parts."""

    def __init__(self, article: Outline, index: TitleIndex) -> None:
        self._lang, self._index = article.lang, index
        headings = [section.heading for section in article.version.sections]
        self._keys = set(map(title_key, headings))
        self._parts = set(_parts_of_headings(article))
        self._purposes = set(map(purpose, index.roles.in_outline(article))) - {None}
        self._synonyms = {alike for heading in headings for alike in self._likely_synonyms(heading)}
        for found in index.lookup((self._lang, self._lang), article.headings):
            self._synonyms |= {
                title_key(c.title) for c in found.candidates if c.probability >= MIN_SYNONYM
            }

    def __contains__(self, title: object) -> bool:
        if (key := title_key(str(title))) in self._keys or key in self._synonyms:
            return True
        if tuple(words_of(key)) in self._parts:
            return True
        has_its_role = purpose(self._index.role(self._lang, key)) in self._purposes
        return has_its_role or not self._keys.isdisjoint(self._likely_synonyms(key))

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
        return same_role | self._likely_synonyms(title)

    def _likely_synonyms(self, title: str) -> set[str]:
        found = self._index.probabilities((self._lang, self._lang), title)
        return {key for key, probability in found.items() if probability >= MIN_SYNONYM}


def _parts_of_headings(article: Outline) -> Iterator[tuple[str, ...]]:
    """`Awards and records` covers both, and `Mozart in film` covers `In film`.

    A subsection is only about its parent's topic, so `Economic history` does not cover `History`.
    """
    subject, tops = set(words_of(article.version.title)), set(article.tops)
    for place, section in enumerate(article.version.sections):
        words = tuple(words_of(section.heading))
        yield tuple(word for word in words if word not in subject) or words
        for cut in range(2, len(words)) if place in tops else ():
            yield from (words[: cut - 1], words[cut:])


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
