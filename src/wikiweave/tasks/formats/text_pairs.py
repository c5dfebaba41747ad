"""XNLI and PAWS-X, and predictions with a label on each line."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from wikiweave.tasks.examples import LanguageSplit, TextPair
from wikiweave.tasks.formats.lines import (
    Line,
    check_count,
    malformed,
    named_columns,
    nonempty_lines,
)
from wikiweave.tasks.formats.scoring import Answers, Scoring, accuracy, tally_equal

INFERENCE = {
    "contradiction": "contradiction",
    "entailment": "entailment",
    "neutral": "neutral",
    "contradictory": "contradiction",
}
YES_NO = {"0": "0", "1": "1", "f": "0", "t": "1", "false": "0", "true": "1"}


def label_in(path: Path, line: Line, spellings: Mapping[str, str]) -> str:
    if (label := spellings.get(line[1].strip().strip('"').lower())) is None:
        expected = ", ".join(dict.fromkeys(spellings.values()))
        raise malformed(path, line[0], f"the label {line[1][:40]!r} is not one of {expected}")
    return label


def label_lines(spellings: Mapping[str, str]) -> Scoring:
    def read(path: Path, gold: Answers) -> Answers:
        lines = nonempty_lines(path)
        labels = [label_in(path, line, spellings) for line in lines]
        check_count(path, [number for number, _ in lines], len(gold), "labels")
        return dict(zip(gold, labels, strict=True))

    return Scoring(
        read=read, write=one_per_line, tally=tally_equal, figures=accuracy, main="accuracy"
    )


def one_per_line(predicted: Answers, examples: Sequence[TextPair]) -> str:
    return "".join(f"{predicted[example.id]}\n" for example in examples)


def read_xnli(paths: Sequence[Path], part: LanguageSplit) -> list[TextPair]:
    (path,) = paths
    if part.split == "train":
        rows = list(named_columns(path, ("premise", "hypo", "label")))
    else:
        every = named_columns(path, ("language", "sentence1", "sentence2", "gold_label"))
        rows = [(number, cells) for number, (lang, *cells) in every if lang == part.lang]
    return _pairs(path, rows, INFERENCE)


def read_pawsx(paths: Sequence[Path], part: LanguageSplit) -> list[TextPair]:
    """Return all pairs. Those with the placeholder `NS` are kept, because XTREME scores them."""
    (path,) = paths
    return _pairs(path, list(named_columns(path, ("sentence1", "sentence2", "label"))), YES_NO)


def _pairs(
    path: Path, rows: Sequence[tuple[int, list[str]]], spellings: Mapping[str, str]
) -> list[TextPair]:
    return [
        TextPair(str(index), first, second, label_in(path, (number, label), spellings))
        for index, (number, (first, second, label)) in enumerate(rows)
    ]
