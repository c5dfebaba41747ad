"""Contrastive losses, which shape the encoder's own cosines and need no head."""

import torch
from torch import Tensor, nn

COSINE_SCALE = 20


def mention_loss(states: Tensor, labels: Tensor, windows: Tensor) -> Tensor:
    """Return the summed loss of telling, among other windows' anchors, those of the same concept.

    `windows` numbers each anchor's window.
    """
    is_rival = windows[:, None] != windows
    is_same = (labels[:, None] == labels) & is_rival
    scores = _cosines(states).masked_fill(~is_rival, -1e4).log_softmax(1)
    return -((scores * is_same).sum(1) / is_same.sum(1).clamp(min=1)).sum()


def counterpart_loss(vectors: Tensor) -> Tensor:
    """Return the summed loss of finding each row's counterpart. Rows 2n and 2n + 1 are a pair."""
    counterparts = torch.arange(len(vectors), device=vectors.device) ^ 1
    scores = _cosines(vectors).fill_diagonal_(-torch.inf)
    return nn.functional.cross_entropy(scores, counterparts, reduction="sum")


def _cosines(vectors: Tensor) -> Tensor:
    units = nn.functional.normalize(vectors)
    return COSINE_SCALE * units @ units.T
