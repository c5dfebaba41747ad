"""Word sense disambiguation: a head over synsets, on a frozen encoder."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from wikiweave.tasks.examples import LanguageSplit, SenseInstance
from wikiweave.tasks.formats.scoring import Answers, gold_of
from wikiweave.tasks.formats.senses import Inventory
from wikiweave.tasks.job import Predictions, Predictor, SolverInput
from wikiweave.tasks.solvers.epochs import fit
from wikiweave.tasks.solvers.sense_features import SenseFeatures
from wikiweave.vectors.devices import chosen_device

BACKOFF_MARGINS = (0, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4)
ROWS_PER_PREDICTION = 256


class SenseHead(nn.Module):
    """XL-WSD's head, or for the quick recipe its last layer alone, which starts from zero."""

    def __init__(self, training: Tensor, synsets: int, has_all_synsets: bool) -> None:
        super().__init__()
        width = training.shape[1]
        self._norm = nn.BatchNorm1d(width, affine=False).eval()
        self._norm.running_var, self._norm.running_mean = torch.var_mean(training, 0, correction=0)
        # The authors' code optimises only the last layer, and leaves this one random.
        hidden = nn.Sequential(nn.Linear(width, width), nn.SiLU()).requires_grad_(False)
        self._hidden = hidden if has_all_synsets else nn.Identity()
        self.output = nn.Linear(width, synsets, bias=False)
        if not has_all_synsets:
            nn.init.zeros_(self.output.weight)

    def forward(self, features: Tensor, candidates: Tensor | None = None) -> Tensor:
        """A candidate of -1 is padding."""
        hidden = self._hidden(self._norm(features))
        if candidates is None:
            return torch.as_tensor(self.output(hidden))
        scores: Tensor = (self.output.weight[candidates] * hidden[:, None]).sum(2)
        return scores.masked_fill(candidates < 0, -torch.inf)


class Disambiguator:
    def __init__(self, job: SolverInput) -> None:
        self._job, self._features, self._device = job, SenseFeatures(job), chosen_device()
        self._inventory = job.data.inventory
        english, has_all_synsets = self._inventory("en"), job.recipe.sense_head == "all-synsets"
        self._seen = {english.synset(instance.gold[0]) for instance in job.training}
        entries = english.senses if has_all_synsets else {one.entry for one in job.training}
        listed = {english.synset(s) for entry in entries for s in english.senses.get(entry, ())}
        # Row 0 stands for every synset that has none of its own.
        self._rows = {synset: row for row, synset in enumerate(sorted(listed | self._seen), 1)}
        features = torch.from_numpy(self._features.of(job.training, "training examples"))
        torch.manual_seed(job.seed)
        self._head = SenseHead(features, 1 + len(self._rows), has_all_synsets).to(self._device)
        self._train(features, has_all_synsets)
        scores = self._scores(job.selection, "en")
        self._margin = max(
            BACKOFF_MARGINS,
            key=lambda m: self._f1(job.selection, self._answers(job.selection, scores, "en", m)),
        )

    def predict(self, part: LanguageSplit, instances: Sequence[SenseInstance]) -> Predictions:
        scores, inventory = self._scores(instances, part.lang), self._inventory(part.lang)
        without_backoff, with_backoff = (
            self._answers(instances, scores, part.lang, m) for m in (None, self._margin)
        )
        figures = {
            "f1_without_backoff": self._f1(instances, without_backoff),
            "f1_with_backoff": self._f1(instances, with_backoff),
        }
        answers = with_backoff if self._job.recipe.first_sense_backoff else without_backoff
        counts = Counter(
            "with no sense seen in training"
            if one.entry in inventory.senses
            else "not in the inventory"
            for one in instances
            if not answers[one.id]
        )
        return Predictions(
            answers, Counter({f"unanswered, {c}": n for c, n in counts.items()}), figures
        )

    def _train(self, features: Tensor, has_all_synsets: bool) -> None:
        job, english = self._job, self._inventory("en")

        def loss(instances: Sequence[SenseInstance], vectors: Tensor) -> Tensor:
            gold = [self._rows.get(english.synset(one.gold[0]), 0) for one in instances]
            if has_all_synsets:
                scores, labels = self._head(vectors.to(self._device)), torch.tensor(gold)
            else:
                pairs = zip(gold, self._candidates(instances, english), strict=True)
                candidates = [[row, *(r for r in rows if r != row)] for row, rows in pairs]
                scores = self._head(vectors.to(self._device), self._padded(candidates))
                labels = torch.zeros(len(gold), dtype=torch.long)
            return nn.functional.cross_entropy(scores, labels.to(self._device))

        selection = torch.from_numpy(self._features.of(job.selection, "selection examples"))

        @torch.no_grad()
        def score() -> float:
            if has_all_synsets:
                return -float(loss(job.selection, selection))
            scores = self._scores(job.selection, "en")
            return self._f1(job.selection, self._answers(job.selection, scores, "en", 0))

        def loss_of(rows: Sequence[int]) -> Tensor:
            return loss([job.training[row] for row in rows], features[rows])

        fit(job, {"output": self._head.output.weight}, len(job.training), loss_of, score)

    def _candidates(
        self, instances: Sequence[SenseInstance], inventory: Inventory
    ) -> list[list[int]]:
        senses = (inventory.senses.get(instance.entry, ()) for instance in instances)
        return [
            [self._rows.get(inventory.synset(sense), 0) for sense in listed] for listed in senses
        ]

    def _padded(self, candidates: list[list[int]]) -> Tensor:
        rows = [torch.tensor(listed or [-1]) for listed in candidates]
        return nn.utils.rnn.pad_sequence(rows, True, -1).to(self._device)

    @torch.no_grad()
    def _scores(self, instances: Sequence[SenseInstance], lang: str) -> list[list[float]]:
        features = torch.from_numpy(self._features.of(instances, f"{self._job.task.name}, {lang}"))
        candidates, scores = self._candidates(instances, self._inventory(lang)), []
        for start in range(0, len(instances), ROWS_PER_PREDICTION):
            part = slice(start, start + ROWS_PER_PREDICTION)
            scores += self._head(
                features[part].to(self._device), self._padded(candidates[part])
            ).tolist()
        return [
            row_scores[: len(rows)] for row_scores, rows in zip(scores, candidates, strict=True)
        ]

    def _answers(
        self,
        instances: Sequence[SenseInstance],
        scores: list[list[float]],
        lang: str,
        margin: float | None,
    ) -> Answers:
        """Return each instance's sense.

        With a `margin`, it is the first sense unless another scores higher by that much.
        """
        inventory, answers = self._inventory(lang), {}
        guesses = self._job.recipe.sense_head == "all-synsets"
        for instance, row_scores in zip(instances, scores, strict=True):
            senses = inventory.senses.get(instance.entry, [])
            is_known = any(inventory.synset(sense) in self._seen for sense in senses)
            best = int(np.argmax(row_scores)) if row_scores else 0
            if margin is not None:
                best = best if is_known and row_scores[best] - row_scores[0] > margin else 0
            elif not (is_known or guesses or len(senses) == 1):
                # The scores tie, and taking the first would be an unreported first-sense backoff.
                senses = []
            answers[instance.id] = senses[best : best + 1]
        return answers

    def _f1(self, instances: Sequence[SenseInstance], answers: Answers) -> float:
        scoring = self._job.task.scoring
        return scoring.score(scoring.tally(gold_of(instances), answers, "en"))["f1"]


def senses(job: SolverInput) -> Predictor:
    return Disambiguator(job).predict
