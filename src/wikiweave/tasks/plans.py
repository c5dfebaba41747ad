"""What a task will read and where it will write, worked out before anything is trained."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from wikiweave.errors import InputError
from wikiweave.storage import fingerprint
from wikiweave.tasks.data_folder import TaskData
from wikiweave.tasks.examples import LanguageSplit
from wikiweave.tasks.job import LoadableModel, SolverInput
from wikiweave.tasks.recipes import Recipe
from wikiweave.tasks.results import LanguageRecord
from wikiweave.tasks.task import UNTRAINED_KINDS, Task
from wikiweave.tasks.versions import versions_of

Example = TypeVar("Example")
TRAINING, SELECTION = LanguageSplit("en", "train"), LanguageSplit("en", "dev")
SELECTION_SHARE = 0.1


@dataclass(frozen=True, kw_only=True)
class TaskRequest:
    """A task with its data, recipe and languages, but no model."""

    data: TaskData
    recipe: Recipe
    languages: Sequence[str]
    asked_split: str | None = None

    @property
    def task(self) -> Task:
        return self.data.task

    @property
    def is_probe(self) -> bool:
        is_cosine = self.task.kind == "word pairs" and self.recipe.pair_head == "cosine"
        return is_cosine or self.task.kind == "titles"

    @property
    def is_trained(self) -> bool:
        return not self.is_probe and self.task.kind not in UNTRAINED_KINDS

    @property
    def split(self) -> str:
        """The split to score: dev only if it is asked for, or if no language has a test set."""
        if self.asked_split:
            return self.asked_split
        exists = {
            s: any(self.data.paths(LanguageSplit(k, s)) for k in self.languages)
            for s in ("test", "dev")
        }
        # In the other tasks, dev includes the English set on which the best epoch is chosen.
        can_fall_back = self.task.kind in ("questions", "mining")
        return "dev" if can_fall_back and exists["dev"] and not exists["test"] else "test"

    def parts(self) -> list[LanguageSplit]:
        split = self.split
        return [LanguageSplit(lang, split) for lang in self.languages]

    def training_parts(self) -> list[LanguageSplit]:
        """Return the splits that training reads. No QA task has a separate English dev set."""
        if self.is_probe:
            # Every language's, so that a score does not depend on which others were asked for.
            dev = [LanguageSplit(lang, "dev") for lang in self.task.all_languages]
            return [part for part in dev if self.data.paths(part)] or dev[:1]
        if not self.is_trained:
            return []
        parts = [TRAINING] if self.task.kind == "questions" else [TRAINING, SELECTION]
        return [*parts, LanguageSplit("en", "inventory")] if self.task.kind == "senses" else parts

    def extra_splits(self, part: LanguageSplit) -> list[LanguageSplit]:
        """Return the other splits that are read when a language is scored."""
        split = {"senses": "inventory", "mining": "dev"}.get(self.task.kind)
        return [part._replace(split=split)] if split else []

    def missing_data(self) -> list[InputError]:
        """Return an error for each required file that is missing. One test language is enough."""
        present = [part for part in self.parts() if self.data.paths(part)]
        needed = self.training_parts() + [c for part in present for c in self.extra_splits(part)]
        needed += [] if present else self.parts()[:1]
        errors = (self.data.missing_error(part) for part in needed if not self.data.paths(part))
        return list({str(error): error for error in errors}.values())

    def examples(self, part: LanguageSplit) -> Sequence[Any]:
        examples = self.data.examples(part)
        if self.task.is_sorted:
            return _sample(list(examples), self.recipe.max_test)
        if self.task.kind != "mining":
            return examples[: self.recipe.max_test]
        # The sample's other half sets the threshold.
        return [e for e in examples if part.split == "test" or zlib.crc32(e.id.encode()) % 2]


@dataclass(frozen=True)
class TaskPlan:
    request: TaskRequest
    model: LoadableModel
    seed: int
    out: Path

    @property
    def folder(self) -> Path:
        name = re.sub(r"[^\w.-]", "_", Path(self.model.name).name)
        key = fingerprint([self._training_key, self.request.recipe.max_test, self.request.split])
        return self.out / self.request.task.name / f"{name}-{key[:8]}"

    @property
    def scratch(self) -> Path:
        """The folder for checkpoints. XQuAD and MLQA share it, since their training is the same."""
        return self.out / "checkpoints" / self._training_key

    @property
    def _training_key(self) -> str:
        request = self.request
        files = [request.data.stamp(part) for part in request.training_parts()]
        recipe = {**asdict(request.recipe), "max_test": None}
        key = [self.model.identity, recipe, files, self.seed if request.is_trained else None]
        # Version 1 is left out, so that results stored without a version count as version 1.
        raised = [entry for entry in versions_of(request.task).items() if entry[1] > 1]
        return fingerprint([*key, *raised])

    def record(self, part: LanguageSplit) -> LanguageRecord | None:
        return LanguageRecord.find(self._record_file(part), self._stamp(part))

    def stored_records(self) -> dict[str, LanguageRecord]:
        """Return the record of each language in the folder, whichever command computed it.

        A record is left out if its data has changed, but not if that is only stored elsewhere.
        """
        records, split = {}, self.request.split
        for lang in self.request.task.all_languages:
            part = LanguageSplit(lang, split)
            if (file := self._record_file(part)).is_file():
                stamp = self._stamp(part) if self.request.data.paths(part) else None
                if record := LanguageRecord.find(file, stamp):
                    records[lang] = record
        return records

    def is_done(self) -> bool:
        records = {part: self.record(part) for part in self.request.parts()}
        waiting = (part for part, record in records.items() if not record)
        return any(records.values()) and not any(map(self.request.examples, waiting))

    def save(self, part: LanguageSplit, record: LanguageRecord) -> None:
        record.save(self._record_file(part), self._stamp(part))

    def job(self) -> SolverInput:
        data, recipe = self.request.data, self.request.recipe
        training = selection = list[Any]()
        parts, tuning = self.request.training_parts(), {}
        if self.request.is_probe:
            tuning = {p.lang: _sample(list(data.required(p)), recipe.max_dev) for p in parts}
        elif parts:
            training = list(data.required(TRAINING))
            if SELECTION in parts:
                selection = list(data.required(SELECTION))
            elif len(training) < 2:
                raise InputError(
                    f"{data.paths(TRAINING)[0]}: has only one example. Training needs at least two."
                )
            else:
                cut = max(round(len(training) * SELECTION_SHARE), 1)
                training, selection = training[:-cut], training[-cut:]
        return SolverInput(
            data=data,
            model=self.model,
            recipe=recipe,
            seed=self.seed,
            training=_sample(training, recipe.max_train),
            selection=_sample(selection, recipe.max_dev),
            tuning=tuning,
            scratch=self.scratch,
        )

    def _record_file(self, part: LanguageSplit) -> Path:
        return self.folder / "records" / f"{part.lang}.json"

    def _stamp(self, part: LanguageSplit) -> str:
        return fingerprint(
            [self.request.data.stamp(p) for p in (part, *self.request.extra_splits(part))]
        )


def _sample(examples: list[Example], most: int | None) -> list[Example]:
    """Return a sample in the original order. It is the same for every model and seed."""
    chosen = np.random.default_rng(0).permutation(len(examples))[:most]
    return [examples[index] for index in sorted(chosen)]
