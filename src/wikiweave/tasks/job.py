"""A solver's input and output. A solver trains on English and then predicts any language."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from wikiweave.tasks.data_folder import TaskData
from wikiweave.tasks.examples import LanguageSplit, Span
from wikiweave.tasks.formats.scoring import Answers
from wikiweave.tasks.recipes import Recipe
from wikiweave.tasks.task import Task


class Linker(NamedTuple):
    concepts: Collection[str]
    link: Callable[[Sequence[tuple[str, Sequence[Span]]]], list[tuple[str, float]]]
    """Given texts with their mentions, returns each mention's best concept and its probability."""


@dataclass(frozen=True)
class LoadableModel:
    name: str
    identity: str
    """Changes when the weights do."""
    load: Callable[[], tuple[Any, Any]]
    """Loads a new copy of the tokenizer and the encoder."""
    load_linker: Callable[[], Linker] | None = None

    def supports(self, task: Task) -> bool:
        return task.kind != "linking" or self.load_linker is not None


@dataclass(frozen=True, kw_only=True)
class SolverInput:
    data: TaskData
    model: LoadableModel
    recipe: Recipe
    seed: int
    training: Sequence[Any] = ()
    selection: Sequence[Any] = ()
    """English examples on which the best epoch is chosen."""
    tuning: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """Dev examples by language, on which a probe chooses its layer and thresholds."""
    scratch: Path
    """The folder for checkpoints. Tasks with the same training share it."""

    @property
    def task(self) -> Task:
        return self.data.task


@dataclass(frozen=True)
class Predictions:
    answers: Answers
    counts: Counter[str] = field(default_factory=Counter)
    """How many examples were shortened, lost or guessed, by cause."""
    figures: dict[str, float] = field(default_factory=dict)
    """Scores that are reported in addition to the official metric."""


Predictor = Callable[[LanguageSplit, Sequence[Any]], Predictions]
