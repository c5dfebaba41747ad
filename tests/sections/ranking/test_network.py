import json

import numpy as np
import pytest

import wikiweave
from wikiweave.sections.ranking.network import Network
from wikiweave.sections.ranking.network_training import train_network
from wikiweave.trees.choice import choice_probabilities
from wikiweave.trees.training import TrainingRows

QUERIES, CANDIDATES = 4000, 4
NAMES = ["trust", "cosine", "matches", "noise"]


def examples(seed):
    """The best cosine is right where the encoder is trusted, and else the most matches."""
    random = np.random.default_rng(seed)
    rows = random.random((QUERIES, CANDIDATES, 4), np.float32)
    rows[:, :, 0] = is_trusted = random.random((QUERIES, 1)) < 0.5
    deciding = np.where(is_trusted, rows[:, :, 1], rows[:, :, 2])
    is_right = deciding == deciding.max(axis=1, keepdims=True)
    rows[::3, :, 3] = np.nan
    return rows.reshape(-1, 4), is_right.ravel(), np.repeat(np.arange(QUERIES), CANDIDATES)


@pytest.fixture(scope="module")
def network():
    rows, is_right, queries = examples(0)
    data = TrainingRows(
        features=dict.fromkeys(NAMES, 0),
        rows=rows,
        is_right=is_right.astype(np.float32),
        weights=np.ones(len(rows), np.float32),
        queries=queries,
    )
    return train_network(data)


def test_it_learns_which_evidence_counts_when(network):
    rows, is_right, queries = examples(1)
    chances = choice_probabilities(queries, network.log_odds(rows)).reshape(QUERIES, CANDIDATES)
    assert is_right.reshape(chances.shape)[np.arange(QUERIES), chances.argmax(1)].mean() > 0.9
    assert set(list(network.importances)[:2]) == {"cosine", "matches"}
    effects = network.contributions(np.float32([[1, 0.9, 0.1, 0], [1, 0.1, 0.9, 0]]))
    assert effects[0].argmax() == effects[1].argmin() == NAMES.index("cosine")


def test_a_value_beyond_what_it_saw_counts_as_the_largest(network):
    huge, largest = network.log_odds(np.float32([[1, 1e9, 0, 0], [1, 1, 0, 0]]))
    assert huge == pytest.approx(largest, abs=0.01)


def test_it_is_stored_as_json_with_its_features(network):
    document, rows = json.loads(json.dumps(network.document)), examples(1)[0]
    loaded = Network.checked(document, NAMES, "model")
    assert loaded.log_odds(rows) == pytest.approx(network.log_odds(rows), abs=0.01)
    with pytest.raises(wikiweave.InputError, match="other features"):
        Network.checked(document, NAMES[:3], "model")
