"""From the evidence on two articles to their matched sections."""

import json
from functools import cache
from typing import NamedTuple

import numpy as np

from wikiweave.sections.matching.evidence import Evidence
from wikiweave.sections.matching.features import section_rows
from wikiweave.sections.matching.plain_cases import PRESENT_FROM, corrected
from wikiweave.sections.ranking.trees import Trees
from wikiweave.sections.settings import model_kind
from wikiweave.sections.stages.answers import MOST_PROBABLE
from wikiweave.storage import PACKAGE
from wikiweave.vectors.arrays import Vectors

# How much better a subsection must fit than its parent, to be named instead.
SUBSECTION_LEAD = 0.15


class Match(NamedTuple):
    """Rows and columns count the top sections. The parts are places in the articles."""

    row: int
    column: int
    source_part: int
    target_part: int
    probability: float


def matcher_file(encoder: str) -> str:
    return f"sections/matchers/{model_kind(encoder)}.json"


@cache
def shipped_matcher(encoder: str) -> Trees:
    return Trees.from_json(json.loads((PACKAGE / matcher_file(encoder)).read_bytes()))


def match_probabilities(evidence: Evidence, trees: Trees) -> Vectors:
    """Each pair is judged for itself, so a section may have several counterparts, or none."""
    shape = len(evidence.source.tops), len(evidence.target.tops)
    if 0 in shape:
        return np.zeros(shape, np.float32)
    guessed = np.minimum(trees.probabilities(section_rows(evidence)), MOST_PROBABLE).reshape(shape)
    return corrected(guessed, evidence)


def matches_of(evidence: Evidence, probabilities: Vectors) -> list[Match]:
    """In the source's order, and then best first."""
    matches = [
        Match(row, column, *_parts(evidence, row, column), float(probabilities[row, column]))
        for row, column in np.argwhere(probabilities >= PRESENT_FROM).tolist()
    ]
    return sorted(matches, key=lambda match: (match.row, -match.probability))


def _parts(evidence: Evidence, row: int, column: int) -> tuple[int, int]:
    source, target = evidence.source.tops[row], evidence.target.tops[column]
    pairs = [(source, part) for part in evidence.target.family(target)]
    pairs += [(part, target) for part in evidence.source.family(source)[1:]]
    fits = evidence.score[tuple(np.transpose(pairs))]
    fits[0] += SUBSECTION_LEAD
    return pairs[int(fits.argmax())]
