"""Choosing among the concepts that share a name, by a softmax over a few weighted features.

Most rivals in training are near-synonyms, so trees learn to trust a wiki's habit over any context.
A linear model still lets a clear context win.
"""

import json
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from wikiweave.links.mentions.features import FEATURES
from wikiweave.links.mentions.finder import Measured
from wikiweave.trees.model import require_features

SENSE_FILE = Path(__file__).with_name("models") / "senses.json"
SENSE_FEATURES = (
    *("articles_linked", "is_linked", "is_primary_title", "title_likeness"),
    *("model_score", "outside_head", "name_cosine", "context_cosine"),
)
LOWEST_SCORE = -10
COSINE_SCALE = 10
_COLUMNS = {name: column for column, name in enumerate(FEATURES)}


def rival_groups(measured: Measured) -> list[list[int]]:
    """Return the rows of the candidates for each ambiguous span."""
    groups = defaultdict(list)
    for row in np.flatnonzero(~np.isnan(measured.features[:, _COLUMNS["name_margin"]])).tolist():
        groups[measured.spans[row].first, measured.spans[row].phrase].append(row)
    return list(groups.values())


def sense_rows(features: NDArray[np.float32]) -> NDArray[np.float64]:
    """Return a column for each of `SENSE_FEATURES`, given the rows of one span's rivals."""
    own = {name: features[:, _COLUMNS[name]] for name in SENSE_FEATURES if name in _COLUMNS}
    scores = own["model_score"]
    best = np.nan_to_num(scores, nan=-np.inf).max()
    own |= {
        "articles_linked": np.log1p(own["articles_linked"]),
        "is_linked": own["articles_linked"] > 0,
        "model_score": np.nan_to_num(np.maximum(scores - best, LOWEST_SCORE)),
        "outside_head": np.isnan(scores),
        "name_cosine": COSINE_SCALE * own["name_cosine"],
        "context_cosine": COSINE_SCALE * own["context_cosine"],
    }
    return np.column_stack([own[name] for name in SENSE_FEATURES]).astype(np.float64)


def shared_out(probabilities: NDArray[np.float32], measured: Measured) -> NDArray[np.float32]:
    """Return the probabilities with each ambiguous span's total divided among its concepts."""
    shared = probabilities.copy()
    for rows in rival_groups(measured):
        shares = softmax(sense_rows(measured.features[rows]) @ _weights())
        shared[rows] = min(probabilities[rows].sum(), 1) * shares
    return shared


@cache
def _weights() -> NDArray[np.float64]:
    weights = json.loads(SENSE_FILE.read_bytes())
    require_features(list(weights), SENSE_FEATURES, SENSE_FILE)
    return np.array(list(weights.values()))
