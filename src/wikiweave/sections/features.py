"""What the ranker knows about a pair of titles. A feature's name is its column.

None is a raw count, so that one ranker serves 600 articles and 6 million. A feature is NaN
where its evidence is missing.
"""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from wikiweave.sections.candidates import FREQUENCY_BONUS, Candidates
from wikiweave.sections.lexicon import Floats, Lexicon

Values = NDArray[Any]
_NUMBER = re.compile(r"\d+")


def cosine(pairs: Candidates) -> Values:
    return pairs.cosine


def cosine_behind_best(pairs: Candidates) -> Values:
    return pairs.behind_best(pairs.cosine)


def cosine_behind_targets_best(pairs: Candidates) -> Values:
    """A target that is much nearer to another source probably translates that one."""
    return pairs.cosine - pairs.target_best


def csls_behind_best(pairs: Candidates) -> Values:
    """Cosine, less the advantage of a target that is near to everything."""
    return pairs.behind_best(2 * pairs.cosine - pairs.target_hubness)


def popular_cosine_behind_best(pairs: Candidates) -> Values:
    """Of two titles that are equally near, editors mean the commoner one."""
    return pairs.behind_best(
        pairs.cosine / pairs.spread + FREQUENCY_BONUS * target_frequency(pairs)
    )


def edit_similarity(pairs: Candidates) -> Values:
    return _compare_strings(pairs, Levenshtein.normalized_similarity)


def word_similarity(pairs: Candidates) -> Values:
    return _compare_strings(pairs, fuzz.token_sort_ratio) / 100


def same_numbers(pairs: Candidates) -> Values:
    """The vectors of `1990s` and `1980s` are nearly equal."""
    source, target = _per_title(pairs, lambda title: hash(tuple(_NUMBER.findall(title))))
    return np.asarray(source == target)


def length_gap(pairs: Candidates) -> Values:
    """Each length is taken against its own language's typical title."""

    def relative(lexicon: Lexicon) -> Values:
        lengths = np.log([len(key) + 1 for key in lexicon.keys])
        return np.asarray(lengths - np.average(lengths, weights=np.sqrt(lexicon.articles)))

    source, target = relative(pairs.evidence.source), relative(pairs.evidence.target)
    return np.asarray(target[pairs.target] - source[pairs.source])


def source_frequency(pairs: Candidates) -> Values:
    return pairs.evidence.source.frequency[pairs.source]


def target_frequency(pairs: Candidates) -> Values:
    return pairs.evidence.target.frequency[pairs.target]


def frequency_gap(pairs: Candidates) -> Values:
    return np.asarray(target_frequency(pairs) - source_frequency(pairs))


def position_gap(pairs: Candidates) -> Values:
    """Counterparts tend to sit equally far down their articles."""
    evidence = pairs.evidence
    return abs(evidence.source.position[pairs.source] - evidence.target.position[pairs.target])


def size_gap(pairs: Candidates) -> Values:
    evidence = pairs.evidence
    return abs(evidence.source.size[pairs.source] - evidence.target.size[pairs.target])


def cooccurrence_share(pairs: Candidates) -> Values:
    """How often the target title is present when the source title is."""
    counts = pairs.evidence.cooccurrence
    return _share(pairs.cooccurring(counts.articles, 0), counts.source_articles[pairs.source])


def reverse_cooccurrence_share(pairs: Candidates) -> Values:
    counts = pairs.evidence.cooccurrence
    return _share(pairs.cooccurring(counts.articles, 0), counts.target_articles[pairs.target])


def dice(pairs: Candidates) -> Values:
    counts = pairs.evidence.cooccurrence
    is_known = counts.source_articles[pairs.source] > 0
    return np.where(is_known, pairs.cooccurring(counts.dice, 0), np.nan)


def dice_behind_best(pairs: Candidates) -> Values:
    return pairs.behind_best(dice(pairs))


def position_gap_together(pairs: Candidates) -> Values:
    """As `position_gap`, within the articles that have both titles."""
    return pairs.cooccurring(pairs.evidence.cooccurrence.position_gap, np.nan)


def size_gap_together(pairs: Candidates) -> Values:
    return pairs.cooccurring(pairs.evidence.cooccurrence.size_gap, np.nan)


def link_overlap(pairs: Candidates) -> Values:
    """The mean Jaccard index of the concepts that the two sections link to."""
    return pairs.cooccurring(pairs.evidence.cooccurrence.link_overlap, np.nan)


# With the way that each may move the score, which keeps few labels from teaching nonsense.
FEATURES: dict[Callable[[Candidates], Values], int] = {
    cosine: 1,
    cosine_behind_best: 1,
    cosine_behind_targets_best: 1,
    csls_behind_best: 1,
    popular_cosine_behind_best: 1,
    edit_similarity: 1,
    word_similarity: 1,
    same_numbers: 1,
    length_gap: 0,
    source_frequency: 0,
    target_frequency: 0,
    frequency_gap: 0,
    position_gap: -1,
    size_gap: -1,
    cooccurrence_share: 1,
    reverse_cooccurrence_share: 1,
    dice: 1,
    dice_behind_best: 1,
    position_gap_together: -1,
    size_gap_together: -1,
    link_overlap: 1,
}
FEATURE_NAMES = [feature.__name__ for feature in FEATURES]


def feature_matrix(pairs: Candidates) -> Floats:
    return np.stack([feature(pairs) for feature in FEATURES], axis=1, dtype=np.float32)


def _compare_strings(pairs: Candidates, scorer: Any) -> Values:
    source, target = pairs.evidence.source.romanised, pairs.evidence.target.romanised
    return np.asarray(process.cpdist(source[pairs.source], target[pairs.target], scorer=scorer))


def _per_title(pairs: Candidates, measure: Callable[[str], int]) -> tuple[Values, Values]:
    source, target = pairs.evidence.source.romanised, pairs.evidence.target.romanised
    return (
        np.array([measure(title) for title in source])[pairs.source],
        np.array([measure(title) for title in target])[pairs.target],
    )


def _share(part: Values, whole: Values) -> Values:
    return part / np.where(whole > 0, whole, np.nan)
