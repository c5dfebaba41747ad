"""The features of what two titles say: their vectors, words and spelling."""

from typing import Any

import numpy as np
from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from wikiweave.sections.ranking.candidates import Candidates
from wikiweave.vectors.groups import Values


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


def borrowed_title(pairs: Candidates) -> Values:
    """A heading that was copied untranslated is commoner in the wiki that it came from."""
    return pairs.evidence.target.measure("borrowed_title")[pairs.target]


def borrowed_words(pairs: Candidates) -> Values:
    return pairs.evidence.target.measure("borrowed_words")[pairs.target]


def unusual_script(pairs: Candidates) -> Values:
    return pairs.evidence.target.unusual_script[pairs.target]


def edit_similarity(pairs: Candidates) -> Values:
    return _compare_strings(pairs, Levenshtein.normalized_similarity)


def word_similarity(pairs: Candidates) -> Values:
    return _compare_strings(pairs, fuzz.token_sort_ratio) / 100


def same_numbers(pairs: Candidates) -> Values:
    """The vectors of `1990s` and `1980s` are nearly equal."""
    source, target = pairs.evidence.source.numbers, pairs.evidence.target.numbers
    return np.asarray(source.codes[pairs.source] == target.codes[pairs.target])


def different_numbers(pairs: Candidates) -> Values:
    """Both have numbers, but not the same: each is about a period of its own."""
    source, target = pairs.evidence.source.numbers, pairs.evidence.target.numbers
    both = source.has_any[pairs.source] & target.has_any[pairs.target]
    return np.asarray(both & ~same_numbers(pairs))


def length_gap(pairs: Candidates) -> Values:
    """Each length is taken against its own language's typical title."""
    source, target = pairs.evidence.source.relative_length, pairs.evidence.target.relative_length
    return np.asarray(target[pairs.target] - source[pairs.source])


def word_count_gap(pairs: Candidates) -> Values:
    source, target = pairs.evidence.source.word_counts, pairs.evidence.target.word_counts
    return np.asarray(target[pairs.target] - source[pairs.source])


def _compare_strings(pairs: Candidates, scorer: Any) -> Values:
    source, target = pairs.evidence.source.romanised, pairs.evidence.target.romanised
    return np.asarray(process.cpdist(source[pairs.source], target[pairs.target], scorer=scorer))
