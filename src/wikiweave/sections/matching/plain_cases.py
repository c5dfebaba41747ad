"""Matches that are plain to an editor, but too rare among the labels for the trees to learn."""

import numpy as np
from numpy.typing import NDArray

from wikiweave.languages import title_key
from wikiweave.sections.matching.evidence import Evidence
from wikiweave.sections.matching.features import lead
from wikiweave.vectors.arrays import Vectors

PRESENT_FROM = 0.5
PIECE_LEAD = 0.45
PIECE_TERMS = 2.9


def corrected(guessed: Vectors, evidence: Evidence) -> Vectors:
    """A row for each top section of the source, and a column for each of the target's."""
    tops = np.ix_(evidence.source.tops, evidence.target.tops)
    guessed = np.where(evidence.titles.aligned[tops] == 1, 1, guessed)
    likeness, content = np.nan_to_num(evidence.content_score[tops]), evidence.content
    terms = np.nansum(np.expm1([content.shared_words[tops], content.shared_numbers[tops]]), axis=0)
    is_piece = _stands_out(guessed, likeness) | _stands_out(guessed.T, likeness.T).T
    # The trees share their belief among several appendices that serve one purpose.
    appendices = np.where(evidence.titles.same_role[tops] == 1, 1 + guessed, 0)
    is_appendix = _is_unmatched(guessed) & (lead(appendices) >= 0) & (appendices > 0)
    guessed = np.where(is_piece & (terms >= PIECE_TERMS) | is_appendix, PRESENT_FROM, guessed)
    # A repeated heading is not both present and missing.
    keys = np.array(list(map(title_key, evidence.source.headings)))
    namesakes = np.array([guessed[keys == key].max(axis=0) for key in keys])
    return np.where(_is_unmatched(guessed), namesakes, guessed)


def _stands_out(probabilities: Vectors, likeness: Vectors) -> NDArray[np.bool_]:
    """Where a row with no counterpart is far more like one column than any other."""
    return np.asarray(_is_unmatched(probabilities) & (lead(likeness) > PIECE_LEAD))


def _is_unmatched(probabilities: Vectors) -> NDArray[np.bool_]:
    return np.asarray(probabilities.max(axis=1, keepdims=True) < PRESENT_FROM)
