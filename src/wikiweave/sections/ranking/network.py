"""A small neural network that corrects the first pass's log-odds.

How much one kind of evidence counts depends on the others, and a network learns that from fewer
labels than trees do. It is also several times as fast to apply.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from wikiweave.trees.model import require_features
from wikiweave.vectors.groups import Floats

ROWS_PER_BLOCK = 2048
DIGITS = 5


@dataclass(frozen=True)
class Scaling:
    """Each feature becomes two inputs: its standard score, and whether it is missing."""

    mean: Floats
    deviation: Floats
    lowest: Floats
    """Values are held to the range that training saw, as nothing is known beyond it."""
    highest: Floats

    @classmethod
    def fitted(cls, rows: Floats) -> "Scaling":
        known = (column[~np.isnan(column)] for column in rows.T)
        columns = (column if len(column) else np.zeros(1) for column in known)
        measured = [(c.mean(), c.std() + 0.02, c.min(), c.max()) for c in columns]
        return cls(*np.array(measured, np.float32).T)

    def inputs(self, rows: Floats) -> Floats:
        is_missing = np.isnan(rows)
        scores = (np.clip(rows, self.lowest, self.highest) - self.mean) / self.deviation
        scores[is_missing] = 0
        return np.concatenate([scores, is_missing], axis=1, dtype=np.float32)


@dataclass(frozen=True)
class Layers:
    """One hidden layer of rectified units, beside a direct weight for each input."""

    hidden: Floats
    hidden_bias: Floats
    output: Floats
    direct: Floats
    bias: Floats

    def activations(self, inputs: Floats) -> Floats:
        return np.maximum(inputs @ self.hidden + self.hidden_bias, 0)

    def log_odds(self, inputs: Floats, activations: Floats) -> Floats:
        return np.asarray(activations @ self.output + inputs @ self.direct + self.bias)


@dataclass(frozen=True)
class Network:
    features: list[str]
    scaling: Scaling
    layers: Layers
    importances: dict[str, float]
    """Each feature's share of the effects on the training rows, largest first."""

    @classmethod
    def checked(
        cls, document: Mapping[str, Any], features: Iterable[str], name: object
    ) -> "Network":
        require_features(document["features"], features, name)

        def arrays(kind: type) -> list[Floats]:
            return [np.array(document[field.name], np.float32) for field in fields(kind)]

        scaling, layers = Scaling(*arrays(Scaling)), Layers(*arrays(Layers))
        return cls(document["features"], scaling, layers, document["importances"])

    @property
    def document(self) -> dict[str, Any]:
        arrays = vars(self.scaling) | vars(self.layers)
        rounded = {
            name: array.astype(float).round(DIGITS).tolist() for name, array in arrays.items()
        }
        return {"features": self.features, "importances": self.importances, **rounded}

    def log_odds(self, rows: Floats) -> Floats:
        added = np.zeros(len(rows), np.float32)
        for start in range(0, len(rows), ROWS_PER_BLOCK):
            inputs = self.scaling.inputs(rows[start : start + ROWS_PER_BLOCK])
            added[start : start + ROWS_PER_BLOCK] = self.layers.log_odds(
                inputs, self.layers.activations(inputs)
            )
        return added

    def contributions(self, rows: Floats) -> Floats:
        """Of one title's candidates: how much each would lose if a feature had its mean value."""
        inputs, count = self.scaling.inputs(rows), len(self.features)
        whole = self.layers.log_odds(inputs, self.layers.activations(inputs))
        lost = np.zeros(rows.shape, np.float32)
        for feature in range(count):
            evened = inputs.copy()
            evened[:, feature::count] = inputs[:, feature::count].mean(axis=0)
            lost[:, feature] = whole - self.layers.log_odds(evened, self.layers.activations(evened))
        return lost
