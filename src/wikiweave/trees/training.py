"""Training trees with XGBoost."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from wikiweave.engine.pool import call_in_own_process
from wikiweave.errors import MissingExtraError
from wikiweave.trees.choice import Array, choice_loss
from wikiweave.trees.model import IS_CHOICE, Trees

TREES = 200
PARAMETERS = {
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


@dataclass(frozen=True, kw_only=True)
class TrainingRows:
    features: Mapping[str, int]
    """By name: 1 if a feature may only raise the probability, -1 only lower it, and 0 either."""
    rows: Array
    is_right: Array
    weights: Array
    start: Array | None = None
    """The log-odds that the trees add to. By default, those of the share that is right."""
    queries: Array | None = None
    """Rows with the same number compete for one probability. By default each is judged alone."""


def train_trees(
    data: TrainingRows, count: int = TREES, earlier: Trees | None = None, **parameters: Any
) -> Trees:
    """`count` new trees, after the `earlier` ones if given. `parameters` are XGBoost's."""
    document = earlier.document if earlier and earlier.is_trained else None
    return Trees(call_in_own_process(_train, data, count, document, PARAMETERS | parameters))


def _train(
    data: TrainingRows, count: int, earlier: Mapping[str, Any] | None, parameters: dict[str, Any]
) -> dict[str, Any]:
    try:
        import xgboost
    except ValueError as error:
        # Its macOS wheel loads the system's OpenMP runtime.
        raise MissingExtraError("XGBoost cannot load. Run `brew install libomp`.") from error

    matrix = xgboost.DMatrix(
        data.rows,
        data.is_right,
        weight=data.weights,
        base_margin=data.start,
        feature_names=list(data.features),
        nthread=1,
    )
    booster = xgboost.train(
        parameters | {"monotone_constraints": tuple(data.features.values())},
        matrix,
        count,
        obj=None
        if data.queries is None
        else choice_loss(data.queries, data.is_right, data.weights),
        xgb_model=bytearray(json.dumps(earlier).encode()) if earlier else None,
    )
    booster.set_attr(**{IS_CHOICE: None if data.queries is None else "1"})
    return dict(json.loads(booster.save_raw("json")))
