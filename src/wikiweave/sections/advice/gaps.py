"""The sections of another version that an article lacks, and where they would go."""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wikiweave.languages import title_key
from wikiweave.sections.advice.titles import customary
from wikiweave.sections.matching.appendices import appendix_roles, roles_of
from wikiweave.sections.matching.evidence import Evidence, establishment
from wikiweave.sections.matching.matcher import Match, matches_of
from wikiweave.sections.matching.outline import Outline
from wikiweave.sections.matching.plain_cases import PRESENT_FROM
from wikiweave.sections.results import CONFIDENT_FROM, Candidate, Lookup
from wikiweave.sections.title_table import TitleTable
from wikiweave.vectors.arrays import Vectors

SYNONYM_FROM = 0.2
NAMED_FROM = 0.1
RARE_BELOW = 3
SURE_FROM = 0.9
# More than the other versions and the wiki's habits can say of any one section.
APPENDICES_LAST = 2


@dataclass(frozen=True)
class Pairing:
    """Another version, matched with the article."""

    evidence: Evidence
    probabilities: Vectors

    @cached_property
    def matches(self) -> list[Match]:
        return matches_of(self.evidence, self.probabilities)

    def usual_titles(self, table: TitleTable) -> Iterator[str]:
        """What the article's wiki would call the sections that are matched."""
        source, target = self.evidence.source, self.evidence.target
        for match in self.matches:
            for best in table.candidates((source.lang, target.lang), source.headings[match.row], 1):
                if best.probability >= CONFIDENT_FROM and not roles_of(target.lang, best.title):
                    yield best.title

    def gaps(self, table: TitleTable) -> list["Gap"]:
        source, target = self.evidence.source, self.evidence.target
        presence = self.probabilities.max(axis=1, initial=0)
        rows = np.flatnonzero(presence < PRESENT_FROM).tolist()
        found = table.lookup((source.lang, target.lang), [source.headings[row] for row in rows])
        names = (_names(lookup, source.lang, target.lang, table) for lookup in found)
        return [Gap(self, row, 1 - float(presence[row]), next(names)) for row in rows]


@dataclass(frozen=True, eq=False)
class Gap:
    pairing: Pairing
    row: int
    absence: float
    """The probability that the article has no counterpart."""
    candidates: Sequence[Candidate]

    @property
    def lang(self) -> str:
        return self.pairing.evidence.source.lang

    @property
    def heading(self) -> str:
        return self.pairing.evidence.source.headings[self.row]

    @property
    def depth(self) -> float:
        return self.pairing.evidence.source.depths[self.row]


class TakenTitles:
    """The titles of an article's sections at any level, and their synonyms."""

    def __init__(self, article: Outline, table: TitleTable) -> None:
        self._lang, self._table = article.lang, table
        self._keys = {title_key(section.heading) for section in article.version.sections}
        self._synonyms = {alike for key in self._keys for alike in self.synonyms_of(key)}
        for found in table.lookup((self._lang, self._lang), article.headings):
            self._synonyms |= self._likely(found.title, found.candidates)

    def __contains__(self, title: str) -> bool:
        key = title_key(title)
        return (
            key in self._keys or key in self._synonyms or bool(self.synonyms_of(key) & self._keys)
        )

    def has_itself(self, title: str) -> bool:
        return title_key(title) in self._keys

    def add(self, title: str) -> None:
        self._keys.add(title_key(title))
        self._synonyms |= self.synonyms_of(title)

    def synonyms_of(self, title: str) -> set[str]:
        roles = roles_of(self._lang, title)
        alike = {key for key, own in appendix_roles(self._lang).items() if own == roles}
        return alike | self._likely(title, self._table.candidates((self._lang, self._lang), title))

    def _likely(self, title: str, candidates: Sequence[Candidate]) -> set[str]:
        """Appendices for different purposes are no synonyms, unless editors have said so."""
        roles = roles_of(self._lang, title)

        def is_likely(candidate: Candidate) -> bool:
            other = roles_of(self._lang, candidate.title)
            differs = roles and other and roles.isdisjoint(other)
            return candidate.probability >= (1 if differs else SYNONYM_FROM)

        return {title_key(candidate.title) for candidate in filter(is_likely, candidates)}


def best_position(
    article: Outline, gaps: Sequence[Gap], title: str | None, table: TitleTable
) -> int:
    """How many of the article's sections go before the new one.

    The position contradicts least the order of the other versions, and the wiki's own habits.
    """
    # For each of the article's sections, how much it belongs after the new one rather than before.
    later = np.zeros(len(article.tops))
    for gap in gaps:
        for match in gap.pairing.matches:
            later[match.column] += np.sign(match.row - gap.row) * match.probability / len(gaps)
    own = table.usage(article.lang, title) if title else None
    for column, heading in enumerate(article.headings):
        if own and (usage := table.usage(article.lang, heading)):
            later[column] += (usage.position - own.position) * establishment(usage)
        if title:
            is_last = (bool(roles_of(article.lang, name)) for name in (heading, title))
            later[column] += APPENDICES_LAST * operator.sub(*is_last)
    return int(np.append(0, later.cumsum()).round(6).argmin())


def heading_before(article: Outline, position: int) -> str | None:
    return article.headings[position - 1] if position else None


def _names(found: Lookup, source: str, target: str, table: TitleTable) -> list[Candidate]:
    def fits(candidate: Candidate) -> bool:
        usage = table.usage(target, candidate.title)
        if candidate.probability >= SURE_FROM or (usage and usage.articles >= RARE_BELOW):
            return True
        # A rare title is often particular to its own article, unless it translates back.
        back = table.chances((target, source), candidate.title).get(title_key(found.title), 0)
        return min(candidate.probability, back) >= CONFIDENT_FROM

    return list(filter(fits, customary(found, source, target, table)))
