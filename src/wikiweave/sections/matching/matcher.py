"""From the evidence on two articles to their matched sections."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wikiweave.sections.alignment.guesses import MAX_GUESS_PROBABILITY
from wikiweave.sections.matching.evidence import SectionEvidence
from wikiweave.sections.matching.features import FEATURES, section_rows
from wikiweave.sections.matching.overrides import MIN_PRESENT, apply_match_overrides
from wikiweave.sections.settings import model_file_name
from wikiweave.sections.titles.answers import Origin
from wikiweave.trees.model import Trees
from wikiweave.vectors.arrays import Vectors

STARTING_LOG_ODDS = -3.0
# Beyond these, 98 answers in 100 were right in cross-validation.
MIN_CERTAINLY_PRESENT, MAX_CERTAINLY_MISSING = 0.8, 0.07
# How much better a subsection must fit than its parent, to be named instead.
SUBSECTION_LEAD = 0.15


class Match(NamedTuple):
    """Rows and columns count the top sections. The parts are places in the articles."""

    row: int
    column: int
    source_part: int
    target_part: int
    probability: float
    origin: Origin

    @property
    def is_certain(self) -> bool:
        return self.probability >= MIN_CERTAINLY_PRESENT


@dataclass(frozen=True)
class Matching:
    """Each pair of sections is judged alone, so a section may have several matches, or none."""

    evidence: SectionEvidence
    guessed: Vectors
    """The trees' probabilities, before any override."""

    @classmethod
    def of(cls, evidence: SectionEvidence, encoder: str) -> "Matching":
        shape = len(evidence.source.tops), len(evidence.target.tops)
        if 0 in shape:
            return cls(evidence, np.zeros(shape, np.float32))
        guessed = bundled_matcher(encoder).probabilities(section_rows(evidence), STARTING_LOG_ODDS)
        return cls(evidence, np.minimum(guessed, MAX_GUESS_PROBABILITY).reshape(shape))

    @cached_property
    def probabilities(self) -> Vectors:
        guessed = self.guessed
        return apply_match_overrides(guessed, self.evidence) if guessed.size else guessed

    @cached_property
    def presence(self) -> Vectors:
        """For each source section, the probability of its best match."""
        return np.asarray(self.probabilities.max(axis=1, initial=0))

    @cached_property
    def matches(self) -> list[Match]:
        """In the source's order, and then best first."""
        found = np.argwhere(self.probabilities >= MIN_PRESENT).tolist()
        return sorted(starmap(self._match, found), key=lambda m: (m.row, -m.probability))

    def _match(self, row: int, column: int) -> Match:
        evidence, probability = self.evidence, self.probabilities[row, column]
        origin: Origin = "model" if probability == self.guessed[row, column] else "rule"
        if evidence.is_labelled[evidence.source.tops[row], evidence.target.tops[column]]:
            origin = "label"
        return Match(row, column, *_parts(evidence, row, column), float(probability), origin)


def matcher_file(encoder: str) -> Path:
    return Path(__file__).with_name("matchers") / model_file_name(encoder)


@cache
def bundled_matcher(encoder: str) -> Trees:
    return Trees.load(matcher_file(encoder), FEATURES)


def _parts(evidence: SectionEvidence, row: int, column: int) -> tuple[int, int]:
    source, target = evidence.source.tops[row], evidence.target.tops[column]
    pairs = [(source, part) for part in evidence.target.subtree(target)]
    pairs += [(part, target) for part in evidence.source.subtree(source)[1:]]
    fits = evidence.score[tuple(np.transpose(pairs))]
    fits[0] += SUBSECTION_LEAD
    return pairs[int(fits.argmax())]
