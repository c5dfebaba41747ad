"""Link training with and without matched sections, at equal steps, for two encoders.

It takes about two hours on one core, and resumes.
"""

import shutil
from pathlib import Path

import wikiweave
from benchmarks.command import argument_parser, show_progress
from wikiweave.cli.task_printing import print_study

STUDIES = {file.stem: file for file in Path(__file__).with_name("section_pair_studies").iterdir()}


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--work", type=Path, default=Path("build/section-pairs"))
    parser.add_argument("--only", nargs="+", choices=STUDIES, default=sorted(STUDIES))
    arguments = parser.parse_args()
    show_progress()
    ws, pairs = arguments.work / "ws", arguments.work / "sections.parquet"
    if not pairs.exists():
        wikiweave.run(arguments.data / "slice", ws, encoder="none")
        wikiweave.export_section_corpus(ws, pairs)
    for name in arguments.only:
        # A study finds the pairs and the workspace beside its own file.
        study = shutil.copy(STUDIES[name], arguments.work)
        print_study(wikiweave.run_study(study, data=arguments.data / "tasks"))


if __name__ == "__main__":
    main()
