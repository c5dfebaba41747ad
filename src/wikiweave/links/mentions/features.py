"""The features of each link candidate. NaN means that the wiki or the model has no value."""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from wikiweave.links.mentions.boundaries import BOUNDARY_FEATURES, boundary_features
from wikiweave.links.mentions.candidates import Candidates, LinkCandidate, Text, similarity
from wikiweave.links.mentions.habits import Usage
from wikiweave.links.mentions.words import Words

if TYPE_CHECKING:
    from torch import Tensor

# 1 if a feature may only raise the probability, -1 only lower it, and 0 either.
_OF_PHRASE = {
    "link_rate": 1,
    "articles_seen": 0,
    "articles_linked": 1,
    "commonness": 1,
    "concept_links": 0,
    "linked_only_as_a_name": -1,
    "rarest_word_share": 0,
    "lower_case_share": 0,
    "is_title": 1,
    "is_primary_title": 1,
    "title_likeness": 1,
    "has_title": 0,
    "concept_popularity": 0,
    "words": 0,
    "characters": 0,
    "capital": 0,
    "last_capital": 0,
    "digit": 0,
}
_OF_MODEL = {
    "model_score": 1,
    "model_margin": 1,
    "name_cosine": 1,
    "context_cosine": 1,
    "name_margin": 1,
    "context_margin": 1,
    "typicality": 0,
}
_OF_TEXT = {
    "rivals": 0,
    "inside_longer_span": -1,
    "overlapping_link_rate": -1,
    "position": 0,
    "mentions": 0,
    "earlier_mentions": 0,
    "earlier_link_rate": 0,
    "was_named_in_full": 0,
    "line_words": 0,
    "place_in_line": 0,
    "line_link_rate": 0,
    "text_link_rate": 0,
}
FEATURES = _OF_PHRASE | _OF_MODEL | _OF_TEXT | BOUNDARY_FEATURES
UNKNOWN = math.nan
Row = list[float]


def to_describe(spans: Sequence[LinkCandidate], found: Candidates) -> dict[str, str]:
    """Return the titles of the concepts that share a name with another, in the head or not."""
    return {s.concept: found.title_of(s.concept) for s in spans if s.phrase in found.ambiguous}


def measure(
    spans: Sequence[LinkCandidate], text: Text, found: Candidates, described: Mapping[str, "Tensor"]
) -> NDArray[np.float32]:
    """Return a column for each of `FEATURES`."""
    parts = zip(
        (_of_phrase(span, text.words, found) for span in spans),
        _of_model(spans, text, found, described),
        _of_text(spans, text.words, found),
        (boundary_features(span, text, found) for span in spans),
        strict=True,
    )
    rows = [[value for part in row for value in part] for row in parts]
    return np.array(rows, np.float32).reshape(len(spans), len(FEATURES))


def _of_phrase(span: LinkCandidate, words: Words, found: Candidates) -> Row:
    phrase, concept, has_links = span.phrase, span.concept, bool(found.wiki.anchor_concepts)
    unseen = Usage(0 if found.wiki.usage else UNKNOWN)
    usage, own = found.usage.get(phrase, unseen), words.words[span.first : span.end]
    targets, row = found.targets.get(phrase, Counter()), found.vocabulary.rows.get(concept)
    features = {
        "link_rate": usage.linked / usage.seen if usage.seen and has_links else UNKNOWN,
        "articles_seen": usage.seen if has_links else 0,
        "articles_linked": targets[concept],
        "commonness": targets[concept] / targets.total() if targets else UNKNOWN,
        "concept_links": found.links_to[concept],
        "linked_only_as_a_name": 0
        if concept in targets
        else found.linked_as_name(phrase).get(concept, 0),
        "rarest_word_share": min(found.usage.get(word, unseen).share for word in own),
        "lower_case_share": min(found.usage.get(word.lower(), unseen).share for word in own),
        "is_title": span.title is not None and span.title[1:] == phrase[1:],
        "is_primary_title": found.titled(phrase) == concept,
        "title_likeness": similarity(phrase, found.title_of(concept)),
        "has_title": span.title is not None,
        "concept_popularity": UNKNOWN if row is None else found.vocabulary.shares[row],
        "words": len(own),
        "characters": len(phrase),
        "capital": _capital(own[0]),
        "last_capital": _capital(own[-1]),
        "digit": any(map(str.isdigit, phrase)),
    }
    return [features[name] for name in _OF_PHRASE]


def _of_model(
    spans: Sequence[LinkCandidate], text: Text, found: Candidates, described: Mapping[str, "Tensor"]
) -> Iterator[Row]:
    encoded, rows = text.encoded, found.vocabulary.rows
    known = [span for span in spans if span.concept in rows]
    compared = [span for span in spans if span.phrase in found.ambiguous]
    scores = encoded.score_ranges([s[:2] for s in known], [rows[s.concept] for s in known])
    cosines = encoded.compare([s[:2] for s in compared], [described[s.concept] for s in compared])
    scored, by_range = (
        dict(zip(known, scores, strict=True)),
        defaultdict[object, dict[LinkCandidate, Row]](dict),
    )
    for span, own in zip(compared, cosines, strict=True):
        by_range[span[:2]][span] = own
    for span in spans:
        score, best = scored.get(span, (UNKNOWN, UNKNOWN))
        own = by_range[span[:2]].get(span, [UNKNOWN, UNKNOWN])
        rivals = [other for rival, other in by_range[span[:2]].items() if rival != span]
        margins = (own[n] - max((other[n] for other in rivals), default=UNKNOWN) for n in (0, 1))
        yield [score, score - best, *own, *margins, max(encoded.typicality[span.first : span.end])]


def _of_text(spans: Sequence[LinkCandidate], words: Words, found: Candidates) -> Iterator[Row]:
    rates = {span[:2]: _smoothed_rate(span.phrase, found) for span in spans}
    covering, by_word = defaultdict(list), [0.0] * len(words)
    for (first, end), rate in rates.items():
        by_word[first] = max(by_word[first], rate)
        for word in range(first, end):
            covering[word].append((first, end))
    sums, lines = (
        [0, *accumulate(by_word)],
        [at for at, gap in enumerate(words.gaps) if "\n" in gap],
    )
    rivals, mentions = Counter(span[:2] for span in spans), Counter(span.concept for span in spans)
    earlier, best_earlier, named = Counter[str](), dict[str, float](), set[str]()
    for span in spans:
        others = {other for word in range(*span[:2]) for other in covering[word]} - {span[:2]}
        outer = [(a, b) for a, b in others if a < span.first or b > span.end]
        start, stop = lines[(line := bisect_right(lines, span.first)) - 1], lines[line]
        features = {
            "rivals": rivals[span[:2]] - 1,
            "inside_longer_span": any(a <= span.first and span.end <= b for a, b in outer),
            "overlapping_link_rate": max((rates[other] for other in outer), default=0),
            "position": span.first,
            "mentions": mentions[span.concept],
            "earlier_mentions": earlier[span.concept],
            "earlier_link_rate": best_earlier.get(span.concept, UNKNOWN),
            "was_named_in_full": span.concept in named,
            "line_words": stop - start,
            "place_in_line": span.first - start,
            "line_link_rate": (sums[stop] - sums[start]) / (stop - start),
            "text_link_rate": sums[-1] / len(words),
        }
        yield [features[name] for name in _OF_TEXT]
        earlier[span.concept] += 1
        best_earlier[span.concept] = max(best_earlier.get(span.concept, 0), rates[span[:2]])
        if span.end - span.first > 1 and found.titled(span.phrase) == span.concept:
            named.add(span.concept)


def _smoothed_rate(phrase: str, found: Candidates) -> float:
    usage = found.usage.get(phrase, Usage()) if found.wiki.anchor_concepts else Usage()
    return (usage.linked + 0.5 * bool(found.titled(phrase))) / (usage.seen + 1)


def _capital(word: str) -> float:
    return float(word[0].isupper()) if word[0].lower() != word[0].upper() else UNKNOWN
