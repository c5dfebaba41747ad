"""What the ranker knows about a pair of titles. A feature's name is its column.

None is a raw count, so that one ranker serves 600 articles and 6 million. A feature is NaN
where its evidence is missing.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from wikiweave.sections.ranking.candidates import Candidates, PairEvidence, find_candidates
from wikiweave.sections.ranking.feature_rows import FeatureRows, FeatureSet, by_name
from wikiweave.sections.ranking.nearest import first_pass_score
from wikiweave.sections.ranking.wikis import Wikis
from wikiweave.vectors.arrays import Indices
from wikiweave.vectors.groups import Values, share, softmax_within
from wikiweave.workspace.pairs import Pair

# A pair that shares one article, by chance or not, leads by at most this.
MIN_LEAD = 1
ODDS_PER_LEAD = 14
MAX_COOCCURRENCE_BONUS = 16


def first_pass(pairs: Candidates) -> Values:
    """The log-odds that the trees start from, so that a few labels are enough."""
    chance = 0.8 * softmax_within(pairs.source, pairs.score) + 0.002
    return np.asarray(np.log(chance / (1 - chance)) + cooccurrence_bonus(pairs))


def cooccurrence_bonus(pairs: Candidates) -> Values | int:
    """Without an encoder: extra log-odds for a pair that co-occurs far more than any rival.

    In a large wiki some title is always spelled alike by chance, and the labelled corpus is too
    small to teach the trees that.
    """
    if not pairs.evidence.knows_only_spelling:
        return 0
    lead = pairs.cooccurring(pairs.evidence.cooccurrence.lead, 0)
    return np.clip(ODDS_PER_LEAD * (lead - MIN_LEAD), 0, MAX_COOCCURRENCE_BONUS)


def score_behind_best(pairs: Candidates) -> Values:
    return pairs.behind_best(pairs.score)


def reverse_score(pairs: Candidates) -> Values:
    """How far the source falls short of the target's own first choice."""
    best = pairs.evidence.targets_best
    deviations = pairs.cosine / best["spread"][pairs.target]
    score = first_pass_score(
        deviations, source_frequency(pairs), pairs.log_rank_gap, pairs.smoothed_dice
    )
    return np.asarray(score - best["score"][pairs.target])


def both_scores_behind_best(pairs: Candidates) -> Values:
    return pairs.behind_best(pairs.score + 0.5 * reverse_score(pairs))


def pivot(pairs: Candidates) -> Values:
    return pairs.pivot


def pivot_behind_best(pairs: Candidates) -> Values:
    return pairs.behind_best(np.log(pairs.pivot + 0.01))


def cosine(pairs: Candidates) -> Values:
    return pairs.cosine


def cosine_behind_best(pairs: Candidates) -> Values:
    return pairs.behind_best(pairs.cosine)


def cosine_behind_targets_best(pairs: Candidates) -> Values:
    """A target that is much nearer to another source probably translates that one."""
    return pairs.cosine - pairs.evidence.targets_best["cosine"][pairs.target]


def csls_behind_best(pairs: Candidates) -> Values:
    """Cosine, less the advantage of a target that is near to everything."""
    return pairs.behind_best(2 * pairs.cosine - pairs.evidence.target_hubness[pairs.target])


def source_words_translated(pairs: Candidates) -> Values:
    return pairs.behind_best(pairs.word_coverage[0])


def target_words_translated(pairs: Candidates) -> Values:
    return pairs.behind_best(pairs.word_coverage[1])


def words_translated(pairs: Candidates) -> Values:
    return np.minimum(*pairs.word_coverage)


def edit_similarity(pairs: Candidates) -> Values:
    return _compare_strings(pairs, Levenshtein.normalized_similarity)


def word_similarity(pairs: Candidates) -> Values:
    return _compare_strings(pairs, fuzz.token_sort_ratio) / 100


def same_numbers(pairs: Candidates) -> Values:
    """The vectors of `1990s` and `1980s` are nearly equal."""
    source, target = pairs.evidence.source.numbers, pairs.evidence.target.numbers
    return np.asarray(source[pairs.source] == target[pairs.target])


def length_gap(pairs: Candidates) -> Values:
    """Each length is taken against its own language's typical title."""
    source, target = pairs.evidence.source.relative_length, pairs.evidence.target.relative_length
    return np.asarray(target[pairs.target] - source[pairs.source])


def word_count_gap(pairs: Candidates) -> Values:
    source, target = pairs.evidence.source.word_counts, pairs.evidence.target.word_counts
    return np.asarray(target[pairs.target] - source[pairs.source])


def source_frequency(pairs: Candidates) -> Values:
    return pairs.evidence.source.frequency[pairs.source]


def target_frequency(pairs: Candidates) -> Values:
    return pairs.evidence.target.frequency[pairs.target]


def frequency_gap(pairs: Candidates) -> Values:
    return np.asarray(target_frequency(pairs) - source_frequency(pairs))


def target_rank(pairs: Candidates) -> Values:
    return pairs.evidence.target.log_rank[pairs.target]


def rank_gap(pairs: Candidates) -> Values:
    return pairs.log_rank_gap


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
    totals = pairs.evidence.shared_articles["source"]
    return share(pairs.cooccurring(counts["articles"], 0), totals[pairs.source])


def reverse_cooccurrence_share(pairs: Candidates) -> Values:
    counts = pairs.evidence.cooccurrence
    totals = pairs.evidence.shared_articles["target"]
    return share(pairs.cooccurring(counts["articles"], 0), totals[pairs.target])


def dice(pairs: Candidates) -> Values:
    return np.where(np.isnan(cooccurrence_share(pairs)), np.nan, pairs.smoothed_dice)


def dice_behind_best(pairs: Candidates) -> Values:
    return pairs.behind_best(dice(pairs))


def position_gap_together(pairs: Candidates) -> Values:
    """As `position_gap`, within the articles that have both titles."""
    return pairs.cooccurring(pairs.evidence.cooccurrence["position_gap"], np.nan)


def size_gap_together(pairs: Candidates) -> Values:
    return pairs.cooccurring(pairs.evidence.cooccurrence["size_gap"], np.nan)


def link_overlap(pairs: Candidates) -> Values:
    """The mean Jaccard index of the concepts that the two sections link to."""
    return pairs.cooccurring(pairs.evidence.cooccurrence["link_overlap"], np.nan)


# With their monotone constraints, which keep a few labels from teaching nonsense.
FEATURES: dict[Callable[[Candidates], Values], int] = {
    first_pass: 0,
    score_behind_best: 1,
    reverse_score: 1,
    both_scores_behind_best: 1,
    pivot: 1,
    pivot_behind_best: 1,
    cosine: 1,
    cosine_behind_best: 1,
    cosine_behind_targets_best: 1,
    csls_behind_best: 1,
    source_words_translated: 1,
    target_words_translated: 1,
    words_translated: 1,
    edit_similarity: 1,
    word_similarity: 1,
    same_numbers: 1,
    length_gap: 0,
    word_count_gap: 0,
    source_frequency: 0,
    target_frequency: 0,
    frequency_gap: 0,
    target_rank: 0,
    rank_gap: 0,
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


def translation_rows(wikis: Wikis, pair: Pair, sources: Indices | None) -> Iterator[FeatureRows]:
    for pairs in find_candidates(PairEvidence(wikis, *pair), sources):
        columns = {feature.__name__: feature(pairs) for feature in FEATURES}
        yield FeatureRows.of(pairs.source, pairs.target, columns)


# A small corpus often lacks the editor's title but has another that is as good.
TRANSLATIONS = FeatureSet(by_name(FEATURES), translation_rows, unanswered_weight=0.1)


def _compare_strings(pairs: Candidates, scorer: Any) -> Values:
    source, target = pairs.evidence.source.romanised, pairs.evidence.target.romanised
    return np.asarray(process.cpdist(source[pairs.source], target[pairs.target], scorer=scorer))
