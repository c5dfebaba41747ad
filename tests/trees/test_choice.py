import numpy as np
import pytest

from wikiweave.trees.choice import choice_loss, choice_probabilities

QUERIES = np.array([0, 0, 0, 1, 1, 2])


def test_candidates_share_their_probability_with_no_counterpart():
    found = choice_probabilities(QUERIES, np.log([4, 2, 1, 0.5, 0.5, 1]))
    assert found == pytest.approx([0.5, 0.25, 0.125, 0.25, 0.25, 0.5])


@pytest.mark.parametrize("seed", range(3))
def test_the_gradient_is_that_of_choosing_any_answer_or_rightly_none(seed):
    log_odds, is_right = np.random.default_rng(seed).normal(size=6), np.array([1, 0, 1, 0, 0, 1])

    def loss(values):
        p = choice_probabilities(QUERIES, values)
        return -2 * np.log([p[0] + p[2], 1 - p[3] - p[4], p[5]]).sum()

    expected = [(loss(log_odds + step) - loss(log_odds - step)) / 2e-5 for step in np.eye(6) * 1e-5]
    gradient, _ = choice_loss(QUERIES, is_right, np.full(6, 2))(log_odds, None)
    assert gradient == pytest.approx(expected, abs=1e-6)
