"""XLM-R base as it is, after MLM and after link training on the slice, on word meaning.

It takes about an hour on two cores, and resumes.
"""

from pathlib import Path

import numpy as np

import wikiweave
from benchmarks.command import argument_parser, show_progress
from wikiweave.cli.printing import counted, print_table
from wikiweave.cli.task_printing import print_study
from wikiweave.links.run_folder import open_run
from wikiweave.pipeline.studies.reports import write_reports
from wikiweave.pipeline.studies.study import open_study, run_jobs
from wikiweave.tasks.catalogue import TASKS
from wikiweave.tasks.comparison import Runs, compare, samples_of
from wikiweave.tasks.estimates import difference, estimate

OURS = "+links"


def print_leads(runs: Runs) -> None:
    """AM2iCo, over all its languages and over those that the link runs never saw."""
    trained = [open_run(result.model) for result, _ in runs[OURS]]
    columns, rows = samples_of(TASKS["am2ico"], runs)["accuracy"], []
    every = TASKS["am2ico"].languages
    unseen = [lang for lang in every if lang not in trained[0].links]
    for name, languages in ("all", every), ("never trained on", unseen):
        means = {model: np.mean([columns[k][model] for k in languages], axis=0) for model in runs}
        for model, samples in means.items():
            lead = difference(means[OURS], samples)
            shown = (
                "" if model == OURS else f"{lead.value:+.1f} ({lead.low:.1f} to {lead.high:.1f})"
            )
            rows.append((f"{name} ({len(languages)})", model, estimate(samples).value, shown))
    print_table(("AM2iCo's languages", "model", "accuracy", f"{OURS} leads by"), rows, 1)
    print(f"Paragraphs left out for overlap: {counted(trained[0].overlapping)}")
    print("Minutes of training:", ", ".join(f"{run.seconds / 60:.1f}" for run in trained))


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--work", type=Path, default=Path("build/transfer"))
    arguments = parser.parse_args()
    show_progress()
    ws, out = arguments.work / "ws", arguments.work / "results"
    wikiweave.build_corpus(arguments.data / "slice", ws)
    folders = {"data": arguments.data, "workspace": ws, "out": out}
    study, requests = open_study(Path(__file__).with_suffix(".toml"), folders)
    runs = run_jobs(study, requests)
    print_study(write_reports(study, compare(runs, study.baseline, study.recipe)))
    print_leads(runs["am2ico"])


if __name__ == "__main__":
    main()
