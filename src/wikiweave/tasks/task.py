"""What a task is: data, a reader and a metric."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from wikiweave.tasks.examples import LanguageSplit
from wikiweave.tasks.formats.scoring import Answers, Scoring
from wikiweave.tasks.recipes import PROBE, Recipe

Kind = Literal[
    "senses",
    "titles",
    "word pairs",
    "text pairs",
    "tagging",
    "questions",
    "retrieval",
    "mining",
    "linking",
]
UNTRAINED_KINDS = ("titles", "retrieval", "mining", "linking")


@dataclass(frozen=True, kw_only=True)
class Task:
    name: str
    title: str
    kind: Kind
    credit: str
    source: str
    licence: str
    archives: Sequence[str]
    """Patterns for the file names of its downloads."""
    languages: Sequence[str]
    """The languages in the official average."""
    other_languages: Sequence[str] = ()
    names: Mapping[str, str] = field(default_factory=dict)
    """What `{name}` is in a path, by language."""
    files: Mapping[str, Sequence[str]]
    """Patterns for the ends of the files' paths, by split or `split:lang`. `|` means "or"."""
    joins_files: bool = False
    """Whether to read every file that matches, and not only one."""
    read: Callable[[Sequence[Path], LanguageSplit], Sequence[Any]]
    read_gold: Callable[[Path, LanguageSplit], Answers] | None = None
    """For a task whose answers are in a file of their own."""
    scoring: Scoring
    pools_languages: bool = False
    """Whether the average is over all examples, and not over languages."""
    is_parallel: bool = False
    """Whether the languages' examples are translations of each other, with the same ids."""
    is_sorted: bool = False
    """Whether its files are sorted by answer, so that their first examples are no sample."""
    quotes_wikipedia: bool = False
    """Whether its passages were chosen for their links, which link training must not see."""
    published: Recipe
    quick: Recipe

    @property
    def all_languages(self) -> list[str]:
        return [*self.languages, *self.other_languages]

    @property
    def probe(self) -> Recipe:
        """A task that has no probe keeps its quick recipe."""
        return PROBE if self.kind == "word pairs" else self.quick

    def patterns(self, part: LanguageSplit) -> list[str]:
        patterns = self.files.get(f"{part.split}:{part.lang}", self.files.get(part.split, ()))
        name = self.names.get(part.lang, part.lang)
        return [pattern.format(lang=part.lang, name=name) for pattern in patterns]
