"""The adaptive softmax over concepts. With one bin it is the full softmax."""

from itertools import pairwise

import torch
from torch import Tensor, nn

from wikiweave.links.config import PAPER_CONCEPTS

PAPER_BIN_ENDS = (10_000, 40_000, 50_000, 70_000)


def bin_edges(concepts: int) -> list[int]:
    """Return the edges of the paper's five frequency bins, scaled down for a smaller vocabulary."""
    size = min(concepts, PAPER_CONCEPTS)
    return sorted({0, *(end * size // PAPER_CONCEPTS for end in PAPER_BIN_ENDS), concepts})


class AdaptiveSoftmax(nn.Module):
    """Rarer bins are reached through a gate, and computed only for the rows that need them.

    PyTorch's own module gives those bins an extra matrix and no bias, so it is neither the paper's
    layer nor able to start from titles and counts.
    """

    def __init__(self, width: int, edges: list[int], tail_divisor: int = 1) -> None:
        super().__init__()
        self.edges = edges
        sizes = [end - start for start, end in pairwise(edges)]
        self.first = nn.Linear(width, sizes[0] + len(sizes) - 1)
        """The commonest concepts, then a gate for each tail."""
        self.tails = nn.ModuleList(
            _narrow_tail(width, max(width // tail_divisor**depth, 1), size)
            if tail_divisor > 1
            else nn.Linear(width, size)
            for depth, size in enumerate(sizes[1:], 1)
        )

    def loss(self, states: Tensor, labels: Tensor) -> Tensor:
        """Return the cross-entropy, summed over the rows."""
        bins = torch.bucketize(labels, labels.new_tensor(self.edges[1:]), right=True)
        first_labels = torch.where(bins == 0, labels, self.edges[1] + bins - 1)
        loss = nn.functional.cross_entropy(self.first(states), first_labels, reduction="sum")
        # A tail with no rows still gets its zero gradient, which other processes wait for.
        for index, tail in enumerate(self.tails, 1):
            rows = (bins == index).nonzero()[:, 0]
            within = labels[rows] - self.edges[index]
            loss = loss + nn.functional.cross_entropy(tail(states[rows]), within, reduction="sum")
        return loss

    def log_probabilities(self, states: Tensor) -> Tensor:
        common, gates = self.first(states).log_softmax(1).tensor_split([self.edges[1]], dim=1)
        rare = (
            gates[:, index, None] + tail(states).log_softmax(1)
            for index, tail in enumerate(self.tails)
        )
        return torch.cat([common, *rare], dim=1)


def _narrow_tail(width: int, narrow: int, size: int) -> nn.Module:
    return nn.Sequential(nn.Linear(width, narrow, bias=False), nn.Linear(narrow, size, bias=False))
