import numpy as np
import pytest

from wikiweave.tasks.catalogue import TASKS
from wikiweave.tasks.estimates import difference, estimate, resampled


def samples(task, *runs, languages=("de",)):
    tallies = [{str(n): [int(right), 1] for n, right in enumerate(run)} for run in runs]
    by_language = [dict.fromkeys(languages, tally) for tally in tallies]
    return resampled(TASKS[task], by_language)["average"]["accuracy"]


def test_one_run_gets_the_binomial_interval():
    found = estimate(samples("xl-wic", np.arange(1000) < 700))
    assert found.value == 70
    assert found.high - 70 == pytest.approx(196 * (0.7 * 0.3 / 1000) ** 0.5, rel=0.1)


def test_translated_items_do_not_narrow_an_average_and_separate_ones_do():
    run, languages = np.arange(400) < 200, ("de", "fr", "ja", "ko")
    parallel, apart = (estimate(samples(t, run, languages=languages)) for t in ("pawsx", "xl-wic"))
    assert (parallel.high - 50) / (apart.high - 50) == pytest.approx(2, rel=0.15)


def test_pairing_finds_a_small_steady_gain_unless_seeds_disagree():
    items = np.arange(1000)
    base, better = np.split(samples("xl-wic", items < 700, items < 715), 2)
    assert estimate(base).high > estimate(better).value
    assert difference(better, base).p < 0.001
    assert difference(base, base).p == 1
    base, unsteady = np.split(samples("xl-wic", *(items < n for n in (700, 680, 715, 750))), [1])
    assert difference(unsteady, base).p > 0.3


def test_equal_systems_seldom_seem_to_differ():
    random, tests = np.random.default_rng(0), 200
    skill = 0.7 + 0.03 * random.standard_normal((6 * tests, 1))
    runs = samples("xl-wic", *(random.random((6 * tests, 200)) < skill)).reshape(tests, 2, 3, -1)
    assert 0 < np.mean([difference(*pair).p < 0.05 for pair in runs]) <= 0.05
