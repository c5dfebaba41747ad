"""The bundled trees, which give a span its probability, and the choice among spans."""

from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wikiweave.links.suggestions.candidates import LinkCandidate
from wikiweave.links.suggestions.features import FEATURES
from wikiweave.trees.model import Trees

RANKER_FILE = Path(__file__).with_name("ranker.json")
MIN_LINKS_AS_NAME = 5


@cache
def _ranker() -> Trees:
    return Trees.load(RANKER_FILE, FEATURES)


def probabilities(features: NDArray[np.float32]) -> list[float]:
    """For each span, the probability that editors would link the span's concept in this article."""
    if not len(features):
        return []
    # Too rare among the training rows for the trees to have learnt how wrong it is.
    is_other_word = features[:, list(FEATURES).index("linked_only_as_a_name")] >= MIN_LINKS_AS_NAME
    return list(map(float, np.where(is_other_word, 0, _ranker().probabilities(features))))


def choose(scored: dict[LinkCandidate, float]) -> dict[LinkCandidate, float]:
    """The spans to link. The likeliest concepts go first, each at its earliest free mention."""
    by_concept = defaultdict(list)
    for span in sorted(scored, key=lambda span: (span.first, -scored[span])):
        by_concept[span.concept].append(span)
    chosen, taken = {}, set[int]()
    for spans in sorted(by_concept.values(), key=lambda spans: -max(scored[s] for s in spans)):
        for span in spans:
            if taken.isdisjoint(range(span.first, span.end)):
                # Of overlapping wordings at that mention, the likeliest.
                rivals = (s for s in spans if s.first < span.end)
                free = (s for s in rivals if taken.isdisjoint(range(s.first, s.end)))
                best = max(free, key=scored.__getitem__)
                chosen[best] = scored[best]
                taken.update(range(best.first, best.end))
                break
    return dict(sorted(chosen.items()))
