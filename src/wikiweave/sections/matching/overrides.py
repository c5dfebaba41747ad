"""The one step in which labels and rules override the matcher.

The rules cover matches that an editor sees at once, but that are too rare among the training pairs
for the trees to learn.
"""

import numpy as np
from numpy.typing import NDArray

from wikiweave.languages import title_key
from wikiweave.sections.matching.evidence import SectionEvidence
from wikiweave.sections.matching.features import lead
from wikiweave.vectors.arrays import Vectors

MIN_PRESENT = 0.5
MIN_SPLIT_LEAD = 0.45
MIN_SPLIT_TERMS = 2.9


def apply_match_overrides(guessed: Vectors, evidence: SectionEvidence) -> Vectors:
    """The final probabilities: a row for each source section, and a column for each target one."""
    tops = np.ix_(evidence.source.tops, evidence.target.tops)
    guessed = np.where(evidence.is_labelled[tops], 1, guessed)
    similarity, content = np.nan_to_num(evidence.content_score[tops]), evidence.content
    terms = np.nansum(np.expm1([content.shared_words[tops], content.shared_numbers[tops]]), axis=0)
    # One half of a split section has its own title, but shares far more text with one section.
    is_split = _stands_out(guessed, similarity) | _stands_out(guessed.T, similarity.T).T
    # The trees split their probability among several appendices that serve one purpose.
    appendices = np.where(evidence.titles.same_role[tops] == 1, 1 + guessed, 0)
    is_appendix = _is_unmatched(guessed) & (lead(appendices) >= 0) & (appendices > 0)
    guessed = np.where(is_split & (terms >= MIN_SPLIT_TERMS) | is_appendix, MIN_PRESENT, guessed)
    # A repeated heading is not both present and missing.
    keys = np.array(list(map(title_key, evidence.source.headings)))
    same_heading = np.array([guessed[keys == key].max(axis=0) for key in keys])
    return np.where(_is_unmatched(guessed), same_heading, guessed)


def _stands_out(probabilities: Vectors, similarity: Vectors) -> NDArray[np.bool_]:
    """Where a row with no counterpart is far more like one column than any other."""
    return np.asarray(_is_unmatched(probabilities) & (lead(similarity) > MIN_SPLIT_LEAD))


def _is_unmatched(probabilities: Vectors) -> NDArray[np.bool_]:
    return np.asarray(probabilities.max(axis=1, keepdims=True) < MIN_PRESENT)
