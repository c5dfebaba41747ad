"""The layout of a forest plot: each model's difference from the baseline, by task."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from wikiweave.tasks.comparison import StudyTable

LABELS_WIDTH, AXIS_WIDTH, ROW_HEIGHT = 190, 420, 22


class PlotRow(NamedTuple):
    """One line of the plot. A task's heading has no x positions."""

    label: str
    y: int
    positions: tuple[float, float, float] | None = None
    is_significant: bool = False


@dataclass(frozen=True)
class Plot:
    rows: list[PlotRow]
    ticks: list[tuple[float, str]]
    width: int
    height: int


def difference_plot(summary: StudyTable) -> Plot | None:
    gains = {
        task: {
            m: gain
            for m, row in summary.rows.items()
            if task in row and (gain := row[task].difference)
        }
        for task in summary.columns
    }
    ends = [
        abs(end)
        for by_model in gains.values()
        for g in by_model.values()
        for end in (g.low, g.high)
    ]
    if not ends:
        return None
    power = 10.0 ** math.floor(math.log10(max(*ends, 0.1)))
    axis_limit = next(step * power for step in (1, 2, 4, 6, 10) if step * power >= max(ends))

    def position(value: float) -> float:
        return round(LABELS_WIDTH + AXIS_WIDTH * (value / axis_limit + 1) / 2, 1)

    rows: list[PlotRow] = []
    for task, by_model in gains.items():
        rows += [PlotRow(task, ROW_HEIGHT * (len(rows) + 1))] if by_model else []
        for model, gain in by_model.items():
            positions = position(gain.low), position(gain.value), position(gain.high)
            rows.append(
                PlotRow(model, ROW_HEIGHT * (len(rows) + 1), positions, gain.low * gain.high > 0)
            )
    ticks = [
        (position(v), f"{v:+g}" if v else "0") for v in (axis_limit * n / 2 for n in range(-2, 3))
    ]
    return Plot(rows, ticks, LABELS_WIDTH + AXIS_WIDTH + 20, ROW_HEIGHT * (len(rows) + 1))
