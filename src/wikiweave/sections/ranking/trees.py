"""Gradient-boosted trees that give a pair of titles its probability of matching."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from wikiweave.errors import InputError
from wikiweave.sections.ranking.choice import choice_loss, choice_probabilities
from wikiweave.sections.ranking.groups import Floats, Values
from wikiweave.sections.ranking.scores import Scores
from wikiweave.sections.ranking.wikis import Wikis
from wikiweave.vectors.arrays import Indices
from wikiweave.workspace.pairs import Pair

if TYPE_CHECKING:
    import xgboost

Measured = TypeVar("Measured")
STARTING_FEATURE = "first_pass"
TREES = 200
TUNING_TREES = 40
# The mark, in a saved model, that a title's candidates share one probability of 1.
RIVALS = "rivals"
SETTINGS = {
    "objective": "binary:logistic",
    "eta": 0.06,
    "max_depth": 4,
    "min_child_weight": 3,
    "subsample": 0.8,
    "colsample_bytree": 0.6,
    "seed": 0,
    # The rows are few, and threads that wait for each other crawl on a busy machine.
    "nthread": 1,
}


@dataclass(frozen=True)
class FeatureRows:
    """Pairs of titles, sorted, with a row of features for each."""

    source: Indices
    target: Indices
    features: Floats
    directions: Mapping[str, int]
    """By column name: 1 if it may only raise the probability, -1 only lower it, and 0 either."""

    @classmethod
    def measured(
        cls,
        source: Indices,
        target: Indices,
        pairs: Measured,
        features: Mapping[Callable[[Measured], Values], int],
    ) -> "FeatureRows":
        return cls.of(source, target, {f.__name__: (f(pairs), way) for f, way in features.items()})

    @classmethod
    def of(
        cls, source: Indices, target: Indices, columns: Mapping[str, tuple[Values, int]]
    ) -> "FeatureRows":
        matrix = np.stack([values for values, _ in columns.values()], axis=1, dtype=np.float32)
        return cls(source, target, matrix, {name: way for name, (_, way) in columns.items()})

    @classmethod
    def joined(cls, parts: Sequence["FeatureRows"]) -> "FeatureRows":
        columns = zip(*((part.source, part.target, part.features) for part in parts), strict=True)
        source, target, features = map(np.concatenate, columns)
        return cls(source, target, features, parts[0].directions)

    def of_source(self, source: int) -> "FeatureRows":
        return self.where(slice(*np.searchsorted(self.source, [source, source + 1])))

    def where(self, kept: Values | slice) -> "FeatureRows":
        return FeatureRows(
            self.source[kept], self.target[kept], self.features[kept], self.directions
        )

    @property
    def starting_odds(self) -> Floats:
        if STARTING_FEATURE not in self.directions:
            return np.full(len(self.source), -3, np.float32)
        return self.features[:, list(self.directions).index(STARTING_FEATURE)].copy()


Describe = Callable[[Wikis, Pair, Indices | None], Iterator[FeatureRows]]
"""Finds the candidates of some sorted source rows, or of all, and measures them."""


class Trees:
    """XGBoost takes a second to import, which a command that scores nothing should not pay."""

    def __init__(self, booster: "xgboost.Booster | None") -> None:
        self._trained = booster

    @classmethod
    def untrained(cls) -> "Trees":
        """With no labels to learn from, each pair keeps its starting odds."""
        return cls(None)

    @property
    def _booster(self) -> "xgboost.Booster":
        if self._trained is None:
            raise InputError("The labels teach nothing. Add some whose titles are in the corpus.")
        return self._trained

    @classmethod
    def fit(
        cls,
        rows: FeatureRows,
        is_right: Values,
        weights: Values,
        *,
        queries: Indices | None = None,
        start: "Trees | None" = None,
    ) -> "Trees":
        """From nothing, or by adding a few trees to `start`.

        Rows with the same number in `queries` compete. Without it, each row is judged alone.
        """
        import xgboost

        settings = SETTINGS | {"monotone_constraints": tuple(rows.directions.values())}
        matrix = _matrix(rows, label=is_right, weight=weights)
        loss = None if queries is None else choice_loss(queries, is_right, weights)
        count, earlier = (TUNING_TREES, start._booster) if start else (TREES, None)
        booster = xgboost.train(settings, matrix, count, obj=loss, xgb_model=earlier)
        booster.set_attr(**{RIVALS: None if queries is None else "1"})
        return cls(booster)

    @classmethod
    def from_json(cls, content: Mapping[str, Any]) -> "Trees":
        import xgboost

        return cls(
            xgboost.Booster({"nthread": 1}, model_file=bytearray(json.dumps(content).encode()))
        )

    def to_json(self) -> dict[str, Any]:
        return dict(json.loads(self._booster.save_raw("json")))

    def probabilities(self, rows: FeatureRows) -> Floats:
        """`rows` must hold all of a title's candidates, or none."""
        log_odds, groups = rows.starting_odds, np.arange(len(rows.source))
        if self._trained is not None and len(rows.source):
            log_odds = self._trained.inplace_predict(
                rows.features, base_margin=log_odds, predict_type="margin"
            )
            groups = rows.source if self._trained.attr(RIVALS) else groups
        return choice_probabilities(groups, log_odds).astype(np.float32)

    def scores(self, rows: FeatureRows) -> Scores:
        return Scores.ranked(rows.source, rows.target, self.probabilities(rows))

    def contributions(self, rows: FeatureRows) -> Floats:
        """What each feature adds to each row's log-odds."""
        added = self._booster.predict(_matrix(rows), pred_contribs=True)[:, :-1]
        if STARTING_FEATURE in rows.directions:
            odds = rows.starting_odds
            added[:, list(rows.directions).index(STARTING_FEATURE)] += odds - odds.mean()
        return np.asarray(added, np.float32)

    def importances(self) -> dict[str, float]:
        """Each feature's share of the loss that the trees removed, largest first."""
        gains: dict[str, Any] = self._booster.get_score(importance_type="total_gain")
        total = sum(gains.values())
        return {name: gains[name] / total for name in sorted(gains, key=lambda n: -gains[n])}


def _matrix(rows: FeatureRows, **given: Any) -> "xgboost.DMatrix":
    import xgboost

    names = list(rows.directions)
    return xgboost.DMatrix(
        rows.features, base_margin=rows.starting_odds, feature_names=names, nthread=1, **given
    )
