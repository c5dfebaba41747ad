"""A study's tables as Markdown, LaTeX, JSON and HTML."""

import re
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

from wikiweave.pipeline.studies.plot import difference_plot
from wikiweave.pipeline.studies.study_file import Study
from wikiweave.storage import replacing, write_versioned
from wikiweave.tasks.catalogue import TASKS
from wikiweave.tasks.comparison import Cell, StudyTable
from wikiweave.templates import render

STUDY_FORMAT = 1
SIGNIFICANT = 0.05
MOST_COLUMNS = {"md": 14, "tex": 14, "html": 6}
_LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "±": r"$\pm$",
    "−": "$-$",
    "\n": " ",
}


@dataclass(frozen=True, kw_only=True)
class StudyResult:
    title: str
    baseline: str
    seeds: list[int]
    recipe: str
    tables: list[StudyTable]
    folder: Path
    """It has `tables.md`, `tables.tex`, `tables.json` and `tables.html`."""


class CellText(NamedTuple):
    """A cell as text."""

    figure: str
    difference: str = ""
    is_significant: bool = False


class Grid(NamedTuple):
    table: StudyTable
    header: list[str]
    rows: list[tuple[str, list[CellText]]]


def write_reports(study: Study, tables: list[StudyTable]) -> StudyResult:
    result = StudyResult(
        title=study.title,
        baseline=study.baseline,
        seeds=study.seeds,
        recipe=study.recipe,
        tables=tables,
        folder=study.out,
    )
    stored = {name: value for name, value in asdict(result).items() if name != "folder"}
    write_versioned(study.out / "tables.json", STUDY_FORMAT, stored)
    plot = difference_plot(tables[0])
    for suffix, widest in MOST_COLUMNS.items():
        text = render(
            f"pipeline/studies/tables.{suffix}.jinja",
            {"markdown": _markdown, "latex": lambda text: text.translate(str.maketrans(_LATEX))},
            study=result,
            grids=[grid_of(table, widest) for table in tables if table.rows],
            plot=plot,
            method=_method(result),
        )
        with replacing(study.out / f"tables.{suffix}") as scratch:
            scratch.write_text(text, encoding="utf-8")
    return result


def grid_of(table: StudyTable, widest: int) -> Grid:
    """Return the table laid out as text.

    Languages are rows for WSD, as in the paper, and wherever they would not fit as columns.
    """
    cells = {m: [_cell_text(row.get(c)) for c in table.columns] for m, row in table.rows.items()}
    task = TASKS.get(table.name)
    if (task and task.kind == "senses") or len(table.columns) > widest:
        columns = map(list, zip(*cells.values(), strict=True))
        return Grid(table, list(cells), list(zip(table.columns, columns, strict=True)))
    return Grid(table, table.columns, list(cells.items()))


def _cell_text(cell: Cell | None) -> CellText:
    if cell is None:
        return CellText("absent")
    figure = f"{cell.value:.1f} ±{cell.high - cell.value:.1f}"
    if cell.low == 0 or cell.high == 100:
        figure = f"{cell.value:.1f} ({cell.low:.1f} to {cell.high:.1f})"
    if (gain := cell.difference) is None:
        return CellText(figure)
    p = (
        "p<.001"
        if gain.p < 0.001
        else f"p={gain.p:.{3 if gain.p < 0.1 else 2}f}".replace("=0.", "=.")
    )
    change = f"{gain.value:+.1f} ±{gain.high - gain.value:.1f}".replace("-", "−")
    return CellText(figure, f"{change}, {p}", gain.p < SIGNIFICANT)


def _method(result: StudyResult) -> str:
    seeds, over = f"{len(result.seeds)} seeds", "and seeds"
    if len(result.seeds) == 1:
        seeds, over = "one seed", "only, so variation between training runs is not included"
    return (
        f"The {result.recipe} recipe, with {seeds}. Each figure has its 95% interval, over test "
        f"items {over}. Beside it is its difference from {result.baseline}, with a paired "
        f"test that is not corrected for the number of comparisons. Bold marks p < {SIGNIFICANT}."
    )


def _markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]|#]|<(?=[A-Za-z/!])|&(?=[\w#]+;))", r"\\\1", text).replace("\n", " ")
