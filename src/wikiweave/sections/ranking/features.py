"""What the ranker knows about a pair of titles. A feature's name is its column.

Counts are shares, or are capped, so that one ranker serves 600 articles and 6 million. A feature
is NaN where its evidence is missing.
"""

from collections.abc import Callable, Iterator

import numpy as np

from wikiweave.sections.ranking import usage_features as usage
from wikiweave.sections.ranking import wording_features as wording
from wikiweave.sections.ranking.candidates import Candidates, PairEvidence, find_candidates
from wikiweave.sections.ranking.feature_rows import FeatureRows, FeatureSet, by_name
from wikiweave.sections.ranking.wikis import Wikis
from wikiweave.vectors.arrays import Indices
from wikiweave.vectors.groups import Values, softmax_within
from wikiweave.workspace.pairs import Pair


def first_pass(pairs: Candidates) -> Values:
    """The log-odds that the trees start from, so that a few labels are enough."""
    chance = 0.8 * softmax_within(pairs.source, pairs.score) + 0.002
    return np.asarray(np.log(chance / (1 - chance)))


def score(pairs: Candidates) -> Values:
    return pairs.score


def score_behind_best(pairs: Candidates) -> Values:
    return pairs.behind_best(pairs.score)


def reverse_score(pairs: Candidates) -> Values:
    return pairs.reverse_score


def both_scores_behind_best(pairs: Candidates) -> Values:
    return pairs.behind_best(pairs.score + 0.5 * pairs.reverse_score)


def encoder_trust(pairs: Candidates) -> Values:
    return np.full(len(pairs.source), pairs.evidence.clues.assumed_trust)


def pivot(pairs: Candidates) -> Values:
    return pairs.pivot


def pivot_behind_best(pairs: Candidates) -> Values:
    return pairs.behind_best(np.log(pairs.pivot + 0.01))


def spare_uses(pairs: Candidates) -> Values:
    """A common target that no other source chooses must be some source's counterpart."""
    return pairs.evidence.spare_uses[pairs.target]


# With the trees' monotone constraints, which keep a user's few labels from teaching nonsense.
FEATURES: dict[Callable[[Candidates], Values], int] = {
    first_pass: 0,
    score: 1,
    score_behind_best: 1,
    reverse_score: 1,
    both_scores_behind_best: 1,
    encoder_trust: 0,
    pivot: 1,
    pivot_behind_best: 1,
    wording.cosine: 1,
    wording.cosine_behind_best: 1,
    wording.cosine_behind_targets_best: 1,
    wording.csls_behind_best: 1,
    wording.source_words_in_titles: 1,
    wording.target_words_in_titles: 1,
    wording.source_words_translated: 1,
    wording.target_words_translated: 1,
    wording.words_translated: 1,
    wording.word_contradicted: -1,
    wording.dictionary_cosine: 1,
    wording.dictionary_behind_best: 1,
    wording.same_concept: 1,
    usage.same_role: 1,
    usage.other_role: -1,
    usage.content_profile: 1,
    usage.content_profile_behind_best: 1,
    usage.content_profile_behind_targets_best: 1,
    usage.link_profile: 1,
    wording.borrowed_title: -1,
    wording.borrowed_words: -1,
    wording.unusual_script: -1,
    spare_uses: 0,
    usage.source_top_share: 0,
    usage.target_top_share: 0,
    wording.edit_similarity: 1,
    wording.word_similarity: 1,
    wording.same_numbers: 1,
    wording.different_numbers: -1,
    wording.length_gap: 0,
    wording.word_count_gap: 0,
    usage.source_frequency: 0,
    usage.target_frequency: 0,
    usage.frequency_gap: 0,
    usage.expected_target_uses: 0,
    usage.expected_source_uses: 0,
    usage.target_rank: 0,
    usage.rank_gap: 0,
    usage.position_gap: -1,
    usage.size_gap: -1,
    usage.years_gap: -1,
    usage.other_numbers_gap: -1,
    usage.dated_subject_gap: -1,
    usage.top_share_gap: -1,
    usage.source_articles: 0,
    usage.target_articles: 0,
    usage.shared_articles: 0,
    usage.cooccurrence_share: 1,
    usage.reverse_cooccurrence_share: 1,
    usage.dice: 1,
    usage.dice_behind_best: 1,
    usage.matched_sections: 1,
    usage.matched_share: 1,
    usage.reverse_matched_share: 1,
    usage.matched_behind_best: 1,
    usage.matched_dice: 1,
    usage.matched_behind_targets_best: 1,
    usage.position_gap_together: -1,
}


def translation_rows(wikis: Wikis, pair: Pair, sources: Indices | None) -> Iterator[FeatureRows]:
    """A title about another period is no candidate, and its share goes to "no counterpart"."""
    ours, theirs = (wikis.lexicon(lang).numbers for lang in pair)
    for pairs in find_candidates(PairEvidence(wikis, *pair), sources):
        columns = {feature.__name__: feature(pairs) for feature in FEATURES}
        rows = FeatureRows.of(pairs.source, pairs.target, columns)
        yield rows.where(~ours.exclude(pairs.source, theirs, pairs.target))


# A small corpus often lacks the editor's title but has another that is as good.
TRANSLATIONS = FeatureSet(
    by_name(FEATURES), translation_rows, unanswered_weight=0.1, has_network=True
)
