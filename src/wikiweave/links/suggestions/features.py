"""The features of each link candidate. NaN means that the wiki or the model has no value."""

import math
import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wikiweave.links.suggestions.candidates import LinkCandidate, Text, Vocabulary, similarity
from wikiweave.links.suggestions.wiki import PhraseCounts, Wiki

# 1 if a feature may only raise the probability, -1 only lower it, and 0 either.
FEATURES = {
    "link_rate": 1,
    "articles_seen": 0,
    "articles_linked": 1,
    "commonness": 1,
    "linked_only_as_a_name": -1,
    "rarest_word_share": 0,
    "model_score": 1,
    "model_margin": 1,
    "concept_popularity": 0,
    "title_likeness": 1,
    "has_title": 0,
    "words": 0,
    "capital": 0,
    "neighbour_capital": 0,
    "cuts_a_compound": -1,
    "digit": 0,
    "inside_longer_span": -1,
    "position": 0,
    "mentions": 0,
}
UNKNOWN = math.nan


def measure(
    spans: Sequence[LinkCandidate], text: Text, wiki: Wiki, vocabulary: Vocabulary
) -> NDArray[np.float32]:
    words = [text.text[start:end] for start, end in text.words]
    phrases = {span.phrase for span in spans}
    usage = wiki.usage_of({*phrases, *words})
    targets_by_phrase = wiki.concepts_linked({*phrases, *map(_as_name, phrases)})
    known = [span for span in spans if span.concept in vocabulary.rows]
    rows = [vocabulary.rows[span.concept] for span in known]
    ranges = [(span.first, span.end) for span in known]
    scored = dict(zip(known, text.encoded.score_ranges(ranges, rows), strict=True))
    inner, mentions = _inner_ranges(spans), Counter(span.concept for span in spans)
    all_links, unseen = sum(vocabulary.links), PhraseCounts(0 if wiki.usage else UNKNOWN, 0, 0)
    measured = []
    for span in spans:
        _, seen, linked = usage.get(span.phrase, unseen)
        targets, row = targets_by_phrase.get(span.phrase, {}), vocabulary.rows.get(span.concept)
        score, best = scored.get(span, (UNKNOWN, UNKNOWN))
        title = span.title or (span.phrase if row is None else vocabulary.titles[row])
        as_name = targets_by_phrase.get(_as_name(span.phrase), {}).get(span.concept, 0)
        features = {
            # Only `Turkey` links to the country, so `turkey` must mean something else.
            "linked_only_as_a_name": 0 if span.concept in targets else as_name,
            "cuts_a_compound": sum(
                _is_inside_compound(text.text, at) for at in text.range_of(span)
            ),
            "link_rate": linked / seen if seen and wiki.anchor_concepts else UNKNOWN,
            "articles_seen": seen if wiki.anchor_concepts else 0,
            "articles_linked": targets.get(span.concept, 0),
            "commonness": targets.get(span.concept, 0) / sum(targets.values())
            if targets
            else UNKNOWN,
            "rarest_word_share": min(
                usage.get(w, unseen).share for w in words[span.first : span.end]
            ),
            "model_score": score,
            "model_margin": score - best,
            "concept_popularity": UNKNOWN if row is None else vocabulary.links[row] / all_links,
            "title_likeness": similarity(span.phrase, title),
            "has_title": span.title is not None,
            "words": span.end - span.first,
            "capital": _capital(span.phrase),
            "neighbour_capital": _has_capital_neighbour(span, text),
            "digit": any(map(str.isdigit, span.phrase)),
            "inside_longer_span": (span.first, span.end) in inner,
            "position": span.first,
            "mentions": mentions[span.concept],
        }
        measured.append([features[name] for name in FEATURES])
    return np.array(measured, np.float32).reshape(len(spans), len(FEATURES))


def _as_name(phrase: str) -> str:
    return phrase[0].upper() + phrase[1:]


def _is_inside_compound(text: str, place: int) -> bool:
    """Whether a position is between two letters of one script. ICU splits 明治|大学 there."""
    around = text[max(place - 1, 0) : place + 1]
    scripts = {
        unicodedata.name(letter, "").replace("-", " ").partition(" ")[0] for letter in around
    }
    return len(around) == 2 and around.isalpha() and len(scripts) == 1


def _capital(phrase: str) -> float:
    return float(phrase[0].isupper()) if phrase[0].lower() != phrase[0].upper() else UNKNOWN


def _has_capital_neighbour(span: LinkCandidate, text: Text) -> bool:
    """Whether a capitalised word is next to the span, as for `York` in `New York Times`."""
    start, end = text.range_of(span)
    before_start, before_end = text.words[max(span.first - 1, 0)]
    joined_before = span.first > 0 and text.text[before_end:start] in (" ", "-")
    after = text.text[end : end + 2]
    joined_after = after[:1] in (" ", "-") and after[1:].isupper()
    return joined_after or (joined_before and text.text[before_start].isupper())


def _inner_ranges(spans: Sequence[LinkCandidate]) -> set[tuple[int, int]]:
    return {
        (first, end)
        for span in spans
        for first in range(span.first, span.end)
        for end in range(first + 1, span.end + 1)
        if end - first < span.end - span.first
    }
