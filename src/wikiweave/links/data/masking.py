"""Masking the anchors of links, or random words for MLM."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wikiweave.links.config import TrainConfig
from wikiweave.links.data.paragraphs import Anchor
from wikiweave.links.data.windows import Window

# BERT's own recipe.
PREDICTED_WORD_SHARE, MASKED_WORD_SHARE, RANDOM_WORD_SHARE = 0.15, 0.8, 0.1


@dataclass(frozen=True)
class Masker:
    mask_token: int
    ordinary_tokens: NDArray[np.int64]

    def for_links(self, window: Window, config: TrainConfig, random: np.random.Generator) -> Window:
        draws = random.random(len(window.anchors))
        if config.mask_by == "window":
            draws[:] = draws[0]
        return self._masked(window, draws, config.mask_share, config.random_share, random)

    def for_words(self, window: Window, random: np.random.Generator) -> Window:
        """Return the window masked for MLM.

        The chosen tokens are its anchors, labelled with their ids.
        """
        inner = len(window.tokens) - 2
        count = max(round(inner * PREDICTED_WORD_SHARE), 1)
        chosen = np.sort(1 + random.choice(inner, count, replace=False)).tolist()
        words = Window(window.tokens, [Anchor(at, at + 1, window.tokens[at]) for at in chosen])
        draws = random.random(count)
        return self._masked(words, draws, MASKED_WORD_SHARE, RANDOM_WORD_SHARE, random)

    def _masked(
        self,
        window: Window,
        draws: NDArray[np.float64],
        mask_share: float,
        random_share: float,
        random: np.random.Generator,
    ) -> Window:
        tokens = list(window.tokens)
        for (start, end, _), draw in zip(window.anchors, draws, strict=True):
            if draw < mask_share:
                tokens[start:end] = [self.mask_token] * (end - start)
            elif draw < mask_share + random_share:
                tokens[start:end] = random.choice(self.ordinary_tokens, end - start).tolist()
        return Window(tokens, window.anchors)
