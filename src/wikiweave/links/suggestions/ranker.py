"""The shipped trees, which give a span its probability, and the choice among spans."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import xgboost
from numpy.typing import NDArray

from wikiweave.links.suggestions.candidates import Span
from wikiweave.links.suggestions.features import FEATURES

RANKER_FILE = Path(__file__).with_name("ranker.json")
MIN_LINKS_AS_NAME = 5


def matrix(features: NDArray[np.float32], labels: Sequence[bool] | None = None) -> xgboost.DMatrix:
    return xgboost.DMatrix(features, labels, feature_names=list(FEATURES), nthread=1)


@cache
def _ranker() -> xgboost.Booster:
    return xgboost.Booster({"nthread": 1}, model_file=RANKER_FILE)


def probabilities(features: NDArray[np.float32]) -> list[float]:
    """That the wiki's editors would link the span's concept in this article."""
    if not len(features):
        return []
    # Too rare among the training rows for the trees to have learnt how wrong it is.
    is_other_word = features[:, list(FEATURES).index("linked_only_as_a_name")] >= MIN_LINKS_AS_NAME
    return list(map(float, np.where(is_other_word, 0, _ranker().predict(matrix(features)))))


def choose(scored: dict[Span, float]) -> dict[Span, float]:
    """The likeliest concepts go first, each at its earliest mention that is still free."""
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
