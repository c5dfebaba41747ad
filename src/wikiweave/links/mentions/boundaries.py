"""The features that say whether a span ends where a word or a name does."""

import math

from wikiweave.links.mentions.candidates import Candidates, LinkCandidate, Text
from wikiweave.links.mentions.habits import Usage
from wikiweave.links.mentions.words import Words, shape

_OF_SIDE = {
    "joins_a_name": -1,
    "joins_a_word": -1,
    "number": 0,
    "gap": 0,
    "neighbour_share": 0,
    "neighbour_lower_case_share": 0,
    "neighbour_characters": 0,
    "edge_rate_of_boundary": 1,
    "edge_rate_of_neighbour": 1,
    "links_beside_neighbour": 1,
    "cohesion": 0,
    "name_beyond_a_word": -1,
}
BOUNDARY_FEATURES = {
    f"{name}_{s}": sign for s in ("before", "after") for name, sign in _OF_SIDE.items()
}
MIN_LINKS_FOR_A_RATE = 10
UNKNOWN = math.nan
_HYPHENATED = 2
_JOINING = " ", "-", "\xa0", "–"
_SENTENCE_ENDS = frozenset(".!?。\n")


def boundary_features(span: LinkCandidate, text: Text, found: Candidates) -> list[float]:
    sides = _side(span.first, True, text, found), _side(span.end, False, text, found)
    return [side.get(name, UNKNOWN) for side in sides for name in _OF_SIDE]


def stands_alone(span: LinkCandidate, words: Words) -> bool:
    """Whether nothing beside the span could belong to the same word or name."""
    sides = (span.first, True), (span.end, False)
    return not any(_joins_a_name(words, *side) or _joins_a_word(words, side[0]) for side in sides)


def _side(at: int, is_start: bool, text: Text, found: Candidates) -> dict[str, float]:
    """`at` is the word after the boundary."""
    words, gap = text.words, text.words.gaps[at]
    features = {
        "joins_a_name": _joins_a_name(words, at, is_start),
        "joins_a_word": _joins_a_word(words, at),
        "gap": _kind_of_gap(gap),
        "name_beyond_a_word": name_beyond_a_word(words, at, is_start),
    }
    if "\n" in gap:
        return features
    neighbour, unseen = words.words[at - is_start], Usage(0 if found.wiki.usage else UNKNOWN)
    usage = found.usage.get(neighbour, unseen)
    features |= {
        "number": neighbour[-1].isdigit() and not gap.strip(),
        "neighbour_share": usage.share,
        "neighbour_lower_case_share": found.usage.get(neighbour.lower(), unseen).share,
        "neighbour_characters": len(neighbour),
        "cohesion": text.encoded.cohesion[at],
    }
    edges, crossings = _edges(found.usage.get(words.boundary(at), unseen), is_start)
    if found.wiki.anchor_concepts and edges + crossings >= MIN_LINKS_FOR_A_RATE:
        rate, (beside, over) = edges / (edges + crossings), _edges(usage, is_start)
        features["edge_rate_of_boundary"] = rate
        features["edge_rate_of_neighbour"] = (beside + rate) / (beside + over + 1)
        features["links_beside_neighbour"] = beside / (usage.uses + 1)
    return features


def _edges(usage: Usage, is_start: bool) -> tuple[int, int]:
    if is_start:
        return usage.link_starts, usage.link_came_over
    return usage.link_ends, usage.link_goes_on


def _joins_a_name(words: Words, at: int, is_start: bool) -> bool:
    """Whether capitals stand on both sides, as in `New York`. A sentence's first does not count."""
    gap = words.gaps[at]
    if "\n" in gap:
        return False
    if name_beyond_a_word(words, at, is_start) == _HYPHENATED:
        return True
    left, right = words.words[at - 1 : at + 1]
    is_joined = gap in _JOINING or (len(left) == 1 and gap == ". ")
    opens_sentence = is_start and gap == " " and not _SENTENCE_ENDS.isdisjoint(words.gaps[at - 1])
    return (
        is_joined
        and left[0].isupper()
        and right[0].isupper()
        and not (opens_sentence and len(left) < 4)
    )


def name_beyond_a_word(words: Words, at: int, is_start: bool) -> int:
    """Return 1 for `Bank of|Hamburg`, where a short word joins two capitals, or 2 with hyphens."""
    middle = at - is_start
    if not 0 < middle < len(words) - 1:
        return 0
    (left, word, right), gaps = (
        words.words[middle - 1 : middle + 2],
        words.gaps[middle : middle + 2],
    )
    is_bridge = word.islower() and len(word) <= 5 and left[0].isupper() and right[0].isupper()
    return is_bridge * ((gaps == [" ", " "]) + _HYPHENATED * (gaps == ["-", "-"]))


def _joins_a_word(words: Words, at: int) -> bool:
    """Whether letters of one script touch. ICU divides 明治|大学 there."""
    return not words.gaps[at] and shape(words.words[at - 1][-1]) == shape(words.words[at][0])


def _kind_of_gap(gap: str) -> float:
    """Return 0 for none, then more for a hyphen, a space, other marks, a comma and an end."""
    if not _SENTENCE_ENDS.isdisjoint(gap):
        return 6 if "\n" in gap else 5
    return {"": 0, "-": 1, " ": 2, ", ": 4, "、": 4}.get(gap, 3)
