"""Metrics, computed from counts for each item. The counts add up, so they can be resampled."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Answers = Mapping[str, Any]
"""Gold answers or predictions, by id and in the order of the file."""
Tally = dict[str, list[float]]
"""Each item's counts, by its id: for example, its right, predicted and gold answers."""
Sums = NDArray[np.float64]
"""Counts summed over items. The last axis has the columns of a `Tally`."""


@dataclass(frozen=True, kw_only=True)
class Scoring:
    read: Callable[[Path, Answers], Answers]
    """Reads predictions in the official format, given the gold answers."""
    write: Callable[[Answers, Sequence[Any]], str]
    """Writes predictions in the official format, given the examples."""
    suffix: str = ".txt"
    tally: Callable[[Answers, Answers, str], Tally]
    """Counts each item, given the gold answers, the predictions and the language."""
    figures: Callable[[Sums], dict[str, Sums]]
    """Turns summed counts into scores from 0 to 100, by metric."""
    main: str

    def score(self, tally: Tally) -> dict[str, float]:
        sums = np.array(list(tally.values()), np.float64).sum(0)
        return {name: float(value) for name, value in self.figures(sums).items()}


def percent(part: Sums, whole: Sums) -> Sums:
    return 100 * part / np.where(whole > 0, whole, 1)


def accuracy(sums: Sums) -> dict[str, Sums]:
    """Return accuracy, from the numbers of right answers and of all answers."""
    return {"accuracy": percent(sums[..., 0], sums[..., 1])}


def f1(sums: Sums) -> dict[str, Sums]:
    """Return precision, recall and F1, from the numbers of right, predicted and gold answers."""
    right, predicted, gold = (sums[..., column] for column in range(3))
    return {
        "precision": percent(right, predicted),
        "recall": percent(right, gold),
        "f1": percent(2 * right, predicted + gold),
    }


def tally_equal(gold: Answers, predicted: Answers, lang: str) -> Tally:
    return {key: [int(predicted[key] == answer), 1] for key, answer in gold.items()}


def gold_of(examples: Sequence[Any]) -> dict[str, Any]:
    return {example.id: example.gold for example in examples}
