"""MiniLM as it is, after MLM and after link training on the slice, on three zero-shot tasks.

It takes over two hours on one core, and resumes.
"""

from pathlib import Path

import wikiweave
from benchmarks.command import argument_parser, show_progress
from wikiweave.cli.task_printing import print_study


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--work", type=Path, default=Path("build/transfer"))
    arguments = parser.parse_args()
    show_progress()
    ws, study = arguments.work / "ws", Path(__file__).with_suffix(".toml")
    wikiweave.build_corpus(arguments.data / "slice", ws)
    data, out = arguments.data / "tasks", arguments.work / "results"
    print_study(wikiweave.run_study(study, data=data, workspace=ws, out=out))


if __name__ == "__main__":
    main()
