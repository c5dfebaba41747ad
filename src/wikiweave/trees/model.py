"""Trained trees, stored in XGBoost's JSON format, which names their features."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import expit, logit

from wikiweave.errors import StaleError, first_few
from wikiweave.trees.choice import Array, choice_probabilities
from wikiweave.trees.forest import Forest

# An attribute of the model file, set if it was trained with `choice_loss`.
IS_CHOICE = "rivals"


def require_features(trained: Sequence[str], features: Iterable[str], name: object) -> None:
    if list(trained) != (wanted := list(features)):
        differing = first_few(sorted({*trained} ^ {*wanted})) or "their order"
        raise StaleError(
            f"{name}: was trained on other features than this wikiweave computes "
            f"({differing}). Repeat the command that made it."
        )


@dataclass(frozen=True)
class Trees:
    document: Mapping[str, Any]
    """The model, as XGBoost saves it."""

    @classmethod
    def checked(cls, document: Mapping[str, Any], features: Iterable[str], name: object) -> "Trees":
        """The model called `name`, if it was trained on exactly these features, in this order."""
        trees = cls(document)
        require_features(trees.features, features, name)
        return trees

    @classmethod
    def load(cls, file: Path, features: Iterable[str]) -> "Trees":
        return cls.checked(json.loads(file.read_bytes()), features, file)

    @classmethod
    def untrained(cls, features: Iterable[str], *, is_choice: bool = False) -> "Trees":
        """A model without trees, which leaves each row its starting log-odds."""
        learner = {"feature_names": list(features), "gradient_booster": {"model": {"trees": []}}}
        return cls({"learner": {**learner, "attributes": {IS_CHOICE: "1"} if is_choice else {}}})

    def save(self, file: Path) -> None:
        file.write_text(json.dumps(self.document, separators=(",", ":")) + "\n", encoding="utf-8")

    @property
    def features(self) -> list[str]:
        return list(self.document["learner"]["feature_names"])

    @property
    def is_trained(self) -> bool:
        return bool(self._trees)

    def probabilities(
        self, rows: Array, start: Array | float | None = None, queries: Array | None = None
    ) -> Array:
        """Each row's probability. `start` and `queries` mean what they meant to `train_trees`."""
        learner = self.document["learner"]
        if start is None:
            start = logit(float(learner["learner_model_param"]["base_score"].strip("[]")))
        log_odds = start + self._forest.sums(rows)
        if queries is not None and learner["attributes"].get(IS_CHOICE):
            return choice_probabilities(queries, log_odds).astype(np.float32)
        return np.asarray(expit(log_odds), np.float32)

    def contributions(self, rows: Array) -> Array:
        """What each feature adds to each row's log-odds, along the row's path through each tree."""
        return self._forest.contributions(rows)

    def importances(self) -> dict[str, float]:
        """Each feature's share of the loss that the trees removed, largest first."""
        gains, names = Counter[str](), self.features
        for tree in self._trees:
            for node, child in enumerate(tree["left_children"]):
                if child >= 0:
                    gains[names[tree["split_indices"][node]]] += tree["loss_changes"][node]
        return {name: gain / gains.total() for name, gain in gains.most_common()}

    @property
    def _trees(self) -> list[dict[str, Any]]:
        return list(self.document["learner"]["gradient_booster"]["model"]["trees"])

    @cached_property
    def _forest(self) -> Forest:
        return Forest(self._trees)
