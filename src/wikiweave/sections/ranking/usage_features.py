"""The features of how two titles are used: how often, where, and over what text."""

import numpy as np

from wikiweave.sections.ranking.candidates import Candidates
from wikiweave.sections.ranking.lexicon import Lexicon
from wikiweave.vectors.arrays import Indices
from wikiweave.vectors.groups import Values, share

# Evidence from more articles than this is no surer.
ENOUGH_ARTICLES = 30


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


def source_top_share(pairs: Candidates) -> Values:
    """How often it heads a section, and not a subsection."""
    return pairs.evidence.source.measure("top_share")[pairs.source]


def target_top_share(pairs: Candidates) -> Values:
    return pairs.evidence.target.measure("top_share")[pairs.target]


def source_frequency(pairs: Candidates) -> Values:
    return pairs.evidence.source.frequency[pairs.source]


def target_frequency(pairs: Candidates) -> Values:
    return pairs.evidence.target.frequency[pairs.target]


def frequency_gap(pairs: Candidates) -> Values:
    return np.asarray(target_frequency(pairs) - source_frequency(pairs))


def expected_target_uses(pairs: Candidates) -> Values:
    """Log of the uses that a counterpart would have. A much smaller wiki often has none."""
    return _expected_uses(pairs.evidence.source, pairs.source, pairs.evidence.target)


def expected_source_uses(pairs: Candidates) -> Values:
    return _expected_uses(pairs.evidence.target, pairs.target, pairs.evidence.source)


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


def _expected_uses(own: Lexicon, rows: Indices, other: Lexicon) -> Values:
    logs = np.log(np.maximum(own.articles[rows], 1)) + other.log_uses - own.log_uses
    return np.asarray(np.minimum(logs, np.log(ENOUGH_ARTICLES)))


def _gap(pairs: Candidates, measure: str) -> Values:
    ours, theirs = (
        side.measure(measure) for side in (pairs.evidence.source, pairs.evidence.target)
    )
    return abs(ours[pairs.source] - theirs[pairs.target])


def _if_profiled(pairs: Candidates, name: str) -> Values:
    """NaN for a source whose profile matches no candidate's."""
    return np.where(pairs[name] - pairs.behind_best(pairs[name]) > 0, pairs[name], np.nan)
