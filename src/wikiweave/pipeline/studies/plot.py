"""The layout of a forest plot: each model's difference from the baseline, by task."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from wikiweave.tasks.comparison import StudyTable

LABELS_WIDTH, AXIS_WIDTH, ROW_HEIGHT = 190, 420, 22


class PlotRow(NamedTuple):
    """A task's heading has no places."""

    label: str
    y: int
    places: tuple[float, float, float] | None = None
    is_significant: bool = False


@dataclass(frozen=True)
class Plot:
    marks: list[PlotRow]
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
    ends = [abs(end) for own in gains.values() for g in own.values() for end in (g.low, g.high)]
    if not ends:
        return None
    power = 10.0 ** math.floor(math.log10(max(*ends, 0.1)))
    reach = next(step * power for step in (1, 2, 4, 6, 10) if step * power >= max(ends))

    def place(value: float) -> float:
        return round(LABELS_WIDTH + AXIS_WIDTH * (value / reach + 1) / 2, 1)

    marks: list[PlotRow] = []
    for task, own in gains.items():
        marks += [PlotRow(task, ROW_HEIGHT * (len(marks) + 1))] if own else []
        for model, gain in own.items():
            places = place(gain.low), place(gain.value), place(gain.high)
            marks.append(
                PlotRow(model, ROW_HEIGHT * (len(marks) + 1), places, gain.low * gain.high > 0)
            )
    ticks = [(place(v), f"{v:+g}" if v else "0") for v in (reach * n / 2 for n in range(-2, 3))]
    return Plot(marks, ticks, LABELS_WIDTH + AXIS_WIDTH + 20, ROW_HEIGHT * (len(marks) + 1))
