"""Gradient-boosted trees that give a candidate's probability of being a counterpart."""

from pathlib import Path

import numpy as np
import xgboost

from wikiweave.errors import InputError
from wikiweave.sections.features import FEATURE_NAMES, FEATURES
from wikiweave.sections.lexicon import Floats
from wikiweave.storage import replacing

RANKER_FORMAT = 1
TREES = 200
SETTINGS = {
    "objective": "binary:logistic",
    "eta": 0.06,
    "max_depth": 4,
    "min_child_weight": 3,
    "subsample": 0.8,
    "colsample_bytree": 0.6,
    "monotone_constraints": tuple(FEATURES.values()),
    "seed": 0,
}


class Ranker:
    def __init__(self, booster: xgboost.Booster) -> None:
        self._booster = booster

    @classmethod
    def fit(cls, features: Floats, is_answer: Floats, weights: Floats) -> "Ranker":
        rows = xgboost.DMatrix(features, is_answer, weight=weights, feature_names=FEATURE_NAMES)
        booster = xgboost.train(SETTINGS, rows, TREES)
        booster.set_attr(format=str(RANKER_FORMAT))
        return cls(booster)

    @classmethod
    def load(cls, path: Path) -> "Ranker":
        try:
            booster = xgboost.Booster(model_file=bytearray(path.read_bytes()))
        except xgboost.core.XGBoostError as error:
            raise InputError(f"{path}: is damaged. Install wikiweave again.") from error
        if booster.feature_names != FEATURE_NAMES:
            raise InputError(f"{path}: was trained on other features. Run `make rankers`.")
        return cls(booster)

    def save(self, path: Path) -> None:
        with replacing(path) as scratch:
            scratch.write_bytes(self._booster.save_raw("json") + b"\n")

    def probabilities(self, features: Floats) -> Floats:
        return np.asarray(self._booster.inplace_predict(features), np.float32)
