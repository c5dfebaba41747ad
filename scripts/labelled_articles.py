"""The command line and the labelled pairs of the scripts that train on whole articles."""

from pathlib import Path
from typing import NamedTuple

from benchmarks.command import argument_parser, show_progress
from benchmarks.matched_pairs import TRAINING_SPLITS, MatchedPair, advisor_for, read_pairs
from wikiweave.sections.advice.advisor import Advisor
from wikiweave.vectors.models import LABSE


class TrainingSplit(NamedTuple):
    name: str
    advisor: Advisor
    pairs: list[MatchedPair]


def training_splits(description: str | None) -> tuple[Path, list[TrainingSplit]]:
    """The folder of real data, and the splits."""
    parser = argument_parser(description)
    parser.add_argument("--work", type=Path, default=Path("build/section-matching"))
    parser.add_argument("--encoder", default=LABSE)
    arguments = parser.parse_args()
    show_progress()
    splits = []
    for name in TRAINING_SPLITS:
        advisor = advisor_for(name, arguments.data, arguments.work, arguments.encoder)
        splits.append(TrainingSplit(name, advisor, list(read_pairs(name, advisor.stored))))
    return arguments.data, splits
