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
from wikiweave.sections.ranking.lexicon import NO_NUMBERS
from wikiweave.sections.ranking.wikis import Wikis
from wikiweave.vectors.arrays import Indices
from wikiweave.vectors.groups import Values, share, softmax_within
from wikiweave.workspace.pairs import Pair

# Evidence from more articles than this is no surer.
ENOUGH_ARTICLES = 30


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


def cosine(pairs: Candidates) -> Values:
    return pairs["cosine"]


def cosine_behind_best(pairs: Candidates) -> Values:
    return pairs.behind_best(pairs["cosine"])


def cosine_behind_targets_best(pairs: Candidates) -> Values:
    return pairs.behind_targets_best("cosine")


def csls_behind_best(pairs: Candidates) -> Values:
    """Cosine, less the advantage of a target that is near to everything."""
    return pairs.behind_best(2 * pairs["cosine"] - pairs.evidence.target_hubness[pairs.target])


def source_words_in_titles(pairs: Candidates) -> Values:
    """How well its words are translated, to judge by other titles."""
    return pairs.behind_best(pairs.coverage.source_by_titles)


def target_words_in_titles(pairs: Candidates) -> Values:
    return pairs.behind_best(pairs.coverage.target_by_titles)


def source_words_translated(pairs: Candidates) -> Values:
    return pairs.behind_best(pairs.coverage.source)


def target_words_translated(pairs: Candidates) -> Values:
    return pairs.behind_best(pairs.coverage.target)


def words_translated(pairs: Candidates) -> Values:
    return np.minimum(pairs.coverage.source, pairs.coverage.target)


def word_contradicted(pairs: Candidates) -> Values:
    """`Spiders and people` has a word whose known translation `Butterflies and people` lacks."""
    return pairs.coverage.contradiction


def dictionary_cosine(pairs: Candidates) -> Values:
    return pairs["dictionary"]


def dictionary_behind_best(pairs: Candidates) -> Values:
    return pairs.behind_best(pairs["dictionary"])


def same_concept(pairs: Candidates) -> Values:
    """Above 0 if both name one concept, and below if they name different ones."""
    ours, theirs = pairs.evidence.concept_names
    differ = (ours[pairs.source] + theirs[pairs.target]) / 2
    return np.where(pairs["same_concept"] > 0, pairs["same_concept"], -differ)


def same_role(pairs: Candidates) -> Values:
    """The chance that both are one kind of appendix."""
    return pairs["same_role"]


def other_role(pairs: Candidates) -> Values:
    """The chance that either is a kind of appendix that the other is not."""
    ours, theirs = (
        side.likely_roles.sum(axis=1) for side in (pairs.evidence.source, pairs.evidence.target)
    )
    return np.asarray(np.maximum(ours[pairs.source], theirs[pairs.target]) - pairs["same_role"])


def content_profile(pairs: Candidates) -> Values:
    """The cosine of the words and numbers under each title, in all its articles."""
    return _if_profiled(pairs, "words")


def content_profile_behind_best(pairs: Candidates) -> Values:
    return pairs.behind_best(content_profile(pairs))


def content_profile_behind_targets_best(pairs: Candidates) -> Values:
    return np.where(np.isnan(content_profile(pairs)), np.nan, pairs.behind_targets_best("words"))


def link_profile(pairs: Candidates) -> Values:
    return _if_profiled(pairs, "links")


def borrowed_title(pairs: Candidates) -> Values:
    """A heading that was copied untranslated is commoner in the wiki that it came from."""
    return pairs.evidence.target.measure("borrowed_title")[pairs.target]


def borrowed_words(pairs: Candidates) -> Values:
    return pairs.evidence.target.measure("borrowed_words")[pairs.target]


def unusual_script(pairs: Candidates) -> Values:
    return pairs.evidence.target.unusual_script[pairs.target]


def spare_uses(pairs: Candidates) -> Values:
    """A common target that no other source chooses must be some source's counterpart."""
    return pairs.evidence.spare_uses[pairs.target]


def source_top_share(pairs: Candidates) -> Values:
    """How often it heads a section, and not a subsection."""
    return pairs.evidence.source.measure("top_share")[pairs.source]


def target_top_share(pairs: Candidates) -> Values:
    return pairs.evidence.target.measure("top_share")[pairs.target]


def edit_similarity(pairs: Candidates) -> Values:
    return _compare_strings(pairs, Levenshtein.normalized_similarity)


def word_similarity(pairs: Candidates) -> Values:
    return _compare_strings(pairs, fuzz.token_sort_ratio) / 100


def same_numbers(pairs: Candidates) -> Values:
    """The vectors of `1990s` and `1980s` are nearly equal."""
    source, target = pairs.evidence.source.numbers, pairs.evidence.target.numbers
    return np.asarray(source[pairs.source] == target[pairs.target])


def different_numbers(pairs: Candidates) -> Values:
    """Both have numbers, but not the same: each is about a period of its own."""
    source, target = pairs.evidence.source.numbers, pairs.evidence.target.numbers
    both = (source != NO_NUMBERS)[pairs.source] & (target != NO_NUMBERS)[pairs.target]
    return np.asarray(both & ~same_numbers(pairs))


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


def years_gap(pairs: Candidates) -> Values:
    return _gap(pairs, "years")


def other_numbers_gap(pairs: Candidates) -> Values:
    return _gap(pairs, "other_numbers")


def dated_subject_gap(pairs: Candidates) -> Values:
    return _gap(pairs, "dated_subject")


def top_share_gap(pairs: Candidates) -> Values:
    return _gap(pairs, "top_share")


def source_articles(pairs: Candidates) -> Values:
    """How far its measures can be relied on."""
    return np.log1p(np.minimum(pairs.evidence.source.articles[pairs.source], ENOUGH_ARTICLES))


def target_articles(pairs: Candidates) -> Values:
    return np.log1p(np.minimum(pairs.evidence.target.articles[pairs.target], ENOUGH_ARTICLES))


def shared_articles(pairs: Candidates) -> Values:
    """How many articles that both wikis have could tell of the source title."""
    return np.minimum(pairs.together.source_total, ENOUGH_ARTICLES)


def cooccurrence_share(pairs: Candidates) -> Values:
    """How often the target title is present when the source title is."""
    together = pairs.together
    return share(together.of(together.counts["articles"], 0), together.source_total)


def reverse_cooccurrence_share(pairs: Candidates) -> Values:
    together = pairs.together
    return share(together.of(together.counts["articles"], 0), together.target_total)


def dice(pairs: Candidates) -> Values:
    return np.where(pairs.together.source_total > 0, pairs["dice"], np.nan)


def dice_behind_best(pairs: Candidates) -> Values:
    return pairs.behind_best(dice(pairs))


def matched_sections(pairs: Candidates) -> Values:
    """How many of the source's sections were matched with one of the target's."""
    count = np.minimum(pairs.matched.of(pairs.matched.counts["articles"], 0), ENOUGH_ARTICLES)
    return np.where(pairs.matched.source_total > 0, count, np.nan)


def matched_share(pairs: Candidates) -> Values:
    matched = pairs.matched
    return share(matched.of(matched.counts["articles"], 0), matched.source_total)


def reverse_matched_share(pairs: Candidates) -> Values:
    matched = pairs.matched
    return share(matched.of(matched.counts["articles"], 0), matched.target_total)


def matched_behind_best(pairs: Candidates) -> Values:
    return pairs.behind_best(np.log(matched_sections(pairs) + 0.5))


def matched_dice(pairs: Candidates) -> Values:
    return np.where(pairs.matched.source_total > 0, pairs["matched"], np.nan)


def matched_behind_targets_best(pairs: Candidates) -> Values:
    return np.where(pairs.matched.source_total > 0, pairs.behind_targets_best("matched"), np.nan)


def position_gap_together(pairs: Candidates) -> Values:
    """As `position_gap`, within the articles that have both titles."""
    return pairs.together.of(pairs.together.counts["position_gap"], np.nan)


# With their monotone constraints, which keep a few labels from teaching nonsense.
FEATURES: dict[Callable[[Candidates], Values], int] = {
    first_pass: 0,
    score: 1,
    score_behind_best: 1,
    reverse_score: 1,
    both_scores_behind_best: 1,
    encoder_trust: 0,
    pivot: 1,
    pivot_behind_best: 1,
    cosine: 1,
    cosine_behind_best: 1,
    cosine_behind_targets_best: 1,
    csls_behind_best: 1,
    source_words_in_titles: 1,
    target_words_in_titles: 1,
    source_words_translated: 1,
    target_words_translated: 1,
    words_translated: 1,
    word_contradicted: -1,
    dictionary_cosine: 1,
    dictionary_behind_best: 1,
    same_concept: 1,
    same_role: 1,
    other_role: -1,
    content_profile: 1,
    content_profile_behind_best: 1,
    content_profile_behind_targets_best: 1,
    link_profile: 1,
    borrowed_title: -1,
    borrowed_words: -1,
    unusual_script: -1,
    spare_uses: 0,
    source_top_share: 0,
    target_top_share: 0,
    edit_similarity: 1,
    word_similarity: 1,
    same_numbers: 1,
    different_numbers: -1,
    length_gap: 0,
    word_count_gap: 0,
    source_frequency: 0,
    target_frequency: 0,
    frequency_gap: 0,
    target_rank: 0,
    rank_gap: 0,
    position_gap: -1,
    size_gap: -1,
    years_gap: -1,
    other_numbers_gap: -1,
    dated_subject_gap: -1,
    top_share_gap: -1,
    source_articles: 0,
    target_articles: 0,
    shared_articles: 0,
    cooccurrence_share: 1,
    reverse_cooccurrence_share: 1,
    dice: 1,
    dice_behind_best: 1,
    matched_sections: 1,
    matched_share: 1,
    reverse_matched_share: 1,
    matched_behind_best: 1,
    matched_dice: 1,
    matched_behind_targets_best: 1,
    position_gap_together: -1,
}


def translation_rows(wikis: Wikis, pair: Pair, sources: Indices | None) -> Iterator[FeatureRows]:
    for pairs in find_candidates(PairEvidence(wikis, *pair), sources):
        columns = {feature.__name__: feature(pairs) for feature in FEATURES}
        yield FeatureRows.of(pairs.source, pairs.target, columns)


# A small corpus often lacks the editor's title but has another that is as good.
TRANSLATIONS = FeatureSet(
    by_name(FEATURES), translation_rows, unanswered_weight=0.1, has_network=True
)


def _gap(pairs: Candidates, measure: str) -> Values:
    ours, theirs = (
        side.measure(measure) for side in (pairs.evidence.source, pairs.evidence.target)
    )
    return abs(ours[pairs.source] - theirs[pairs.target])


def _if_profiled(pairs: Candidates, name: str) -> Values:
    """NaN for a source whose profile matches no candidate's."""
    return np.where(pairs[name] - pairs.behind_best(pairs[name]) > 0, pairs[name], np.nan)


def _compare_strings(pairs: Candidates, scorer: Any) -> Values:
    source, target = pairs.evidence.source.romanised, pairs.evidence.target.romanised
    return np.asarray(process.cpdist(source[pairs.source], target[pairs.target], scorer=scorer))
