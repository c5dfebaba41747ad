"""Confidence intervals and paired tests, over the sampling of test items and over seeds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from wikiweave.tasks.formats.scoring import Sums, Tally
from wikiweave.tasks.task import Task

RESAMPLES = 1000
ITEMS_PER_DRAW = 4096
AVERAGE = "average"
Samples = Sums
"""A row for each seed: the score itself, then its value in each bootstrap resample."""


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float
    """The ends of a 95% interval."""


@dataclass(frozen=True)
class Difference(Estimate):
    p: float
    """Two-sided, and not corrected for the number of comparisons."""


def resampled(task: Task, runs: Sequence[Mapping[str, Tally]]) -> dict[str, dict[str, Samples]]:
    """Return bootstrap samples by language (or `average`) and by metric, with a row for each run.

    All runs get the same resamples, which makes the tests paired. So do translations of one item.
    """
    languages, sums = list(runs[0]), dict[str, Sums]()
    for group in [languages] if task.is_parallel else [[lang] for lang in languages]:
        together = _sums([run[lang] for lang in group for run in runs], f"{task.name}/{group[0]}")
        sums |= dict(zip(group, np.split(together, len(group)), strict=True))
    figures = {lang: task.scoring.figures(lang_sums) for lang, lang_sums in sums.items()}
    if official := [lang for lang in languages if lang in task.languages]:
        pooled = task.scoring.figures(np.sum([sums[lang] for lang in official], axis=0))
        means = {
            name: np.mean([figures[lang][name] for lang in official], axis=0) for name in pooled
        }
        figures[AVERAGE] = pooled if task.pools_languages else means
    return figures


def _sums(tallies: Sequence[Tally], name: str) -> Sums:
    """Return each tally's sums in each resample.

    The bootstrap is Poisson, so an item has the same weight even if only some systems count it.
    """
    keys = sorted({key for tally in tallies for key in tally})
    nothing = [0.0] * len(next(row for tally in tallies for row in tally.values()))
    random = np.random.default_rng(list(name.encode()))
    sums = np.zeros((len(tallies), 1 + RESAMPLES, len(nothing)))
    for start in range(0, len(keys), ITEMS_PER_DRAW):
        chosen = keys[start : start + ITEMS_PER_DRAW]
        weights = np.vstack([np.ones(len(chosen)), random.poisson(1, (RESAMPLES, len(chosen)))])
        sums += weights @ np.array(
            [[tally.get(key, nothing) for key in chosen] for tally in tallies]
        )
    return sums


def estimate(samples: Samples) -> Estimate:
    value, margin, _ = _t_test(samples.mean(0), [samples])
    return Estimate(value, max(value - margin, 0), min(value + margin, 100))


def difference(samples: Samples, baseline: Samples) -> Difference:
    value, margin, p = _t_test(samples.mean(0) - baseline.mean(0), [samples, baseline])
    return Difference(value, value - margin, value + margin, p)


def _t_test(mean: Sums, systems: Sequence[Samples]) -> tuple[float, float, float]:
    """Return the value, its 95% margin and its p-value, with Welch's degrees of freedom."""
    from scipy.stats import t

    parts = [(float(mean[1:].var(ddof=1)), RESAMPLES - 1)]
    parts += [(float(s[:, 0].var(ddof=1)) / len(s), len(s) - 1) for s in systems if len(s) > 1]
    value, variance = float(mean[0]), sum(part for part, _ in parts)
    if variance < 1e-18:
        return value, 0, float(abs(value) < 1e-9)
    freedom = variance**2 / sum(part**2 / degrees for part, degrees in parts)
    error = variance**0.5
    return value, float(t.ppf(0.975, freedom)) * error, float(2 * t.sf(abs(value) / error, freedom))
