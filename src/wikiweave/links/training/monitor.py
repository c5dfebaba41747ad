"""Logging during training: the loss, and accuracy on articles that are not trained on."""

import heapq
import zlib
from collections import Counter

import numpy as np
from torch.utils.tensorboard import SummaryWriter

from wikiweave.engine.local import Engine
from wikiweave.links.data.masking import Masker
from wikiweave.links.data.paragraphs import ParagraphReader, Split
from wikiweave.links.data.windows import tokenise
from wikiweave.links.hits import Check, HitCounter, LinkScores
from wikiweave.links.model.link_model import LinkModel
from wikiweave.links.run_folder import LinkRun
from wikiweave.links.scoring import predict_links
from wikiweave.progress import log, progress
from wikiweave.workspace.folder import Workspace

SAMPLE_PARAGRAPHS = 400
WORD_SAMPLE_PARAGRAPHS = 100


class Monitor:
    """Only logs: nothing in training depends on it."""

    def __init__(
        self, ws: Workspace, run: LinkRun, masker: Masker, steps_done: int, engine: Engine
    ) -> None:
        self._config, self._masker = run.config, masker
        self._name = "validation" if run.config.validation else "held-out"
        reader = ParagraphReader(ws, Split.scoring(run.config.validation), run.labels(), engine)
        paragraphs = (p for lang in run.examples for p in reader.scored(lang, Counter()))
        self._sample = heapq.nsmallest(
            SAMPLE_PARAGRAPHS, paragraphs, lambda paragraph: zlib.crc32(paragraph.text.encode())
        )
        if not self._sample:
            log.warning("No %s article has a scored link, so accuracy is not checked.", self._name)
        # Steps that an interrupted run took after its checkpoint are hidden.
        self._board = SummaryWriter(run.folder / "tensorboard", purge_step=steps_done + 1)

    def record(self, step: int, figures: dict[str, float]) -> None:
        for name, value in figures.items():
            self._board.add_scalar(name, value, step)

    def check(self, model: LinkModel, step: int, *, show_progress: bool = True) -> Check:
        """Return and log the accuracy on the sample."""
        model.eval()
        links = (
            self._links(model, show_progress)
            if self._sample and self._config.has_link_head
            else None
        )
        words = self._words(model) if self._sample and self._config.objective != "links" else None
        check = Check(step, links, words)
        if figures := check.figures():
            self.record(step, {f"{self._name}/{name}": value for name, value in figures.items()})
            shown = ", ".join(f"{name} {value:.3f}" for name, value in figures.items())
            log.info("Step %s, %s sample: %s", f"{step:,}", self._name, shown)
        return check

    def close(self) -> None:
        self._board.close()

    def _links(self, model: LinkModel, show_progress: bool) -> LinkScores:
        counter = HitCounter()
        links = sum(len(paragraph.anchors) for paragraph in self._sample)
        with progress(f"Checking {self._name} links" * show_progress, links) as advance:
            for predicted in predict_links(model, self._sample):
                counter.add(predicted.label, predicted.visible, predicted.masked)
                advance(1)
        return counter.scores()

    def _words(self, model: LinkModel) -> float:
        random, sample = np.random.default_rng(0), self._sample[:WORD_SAMPLE_PARAGRAPHS]
        tokenised = tokenise(sample, model.tokenizer, self._config.max_length)
        windows = [window for _, windows in tokenised for window in windows]
        return model.word_accuracy([self._masker.for_words(window, random) for window in windows])
