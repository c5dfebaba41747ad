"""The results of a task, and how they are stored."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

from wikiweave.storage import read_versioned, write_versioned
from wikiweave.tasks.estimates import Estimate
from wikiweave.tasks.formats.scoring import Tally
from wikiweave.tasks.recipes import Recipe

RESULT_FORMAT = 1


@dataclass(frozen=True, kw_only=True)
class LanguageResult:
    examples: int
    scores: dict[str, float]
    """From 0 to 100."""
    baseline: float | None
    """The main score of a baseline with no model."""
    counts: dict[str, int]
    """How many examples were shortened, lost or left unanswered, by cause."""
    predictions: str
    """A file in the result's folder."""


@dataclass(frozen=True, kw_only=True)
class TaskResult:
    task: str
    model: str
    recipe: Recipe
    seed: int
    split: str
    metric: str
    baseline: str | None
    languages: dict[str, LanguageResult]
    absent: list[str]
    estimates: dict[str, Estimate]
    """The metric with its interval over test items, by language and as `average`."""
    notes: list[str]
    folder: Path


class LanguageRecord(NamedTuple):
    """One language's stored scores. It is written last, so it marks the language as done."""

    result: LanguageResult
    tally: Tally

    def save(self, path: Path, stamp: str) -> None:
        content = {"stamp": stamp, "result": asdict(self.result), "tally": self.tally}
        write_versioned(path, RESULT_FORMAT, content, indent=None, checksum=True)

    @classmethod
    def find(cls, path: Path, stamp: str | None) -> "LanguageRecord | None":
        """Return the stored record, unless `stamp` is given and shows that its data has changed."""
        if not path.is_file():
            return None
        stored = read_versioned(path, RESULT_FORMAT)
        if stamp not in (None, stored.get("stamp")):
            return None
        return cls(LanguageResult(**stored["result"]), stored["tally"])
