"""The paper's Token head: a linear layer, then an adaptive softmax over concepts."""

from itertools import pairwise

import torch
from torch import Tensor, nn

# The paper's bins, by frequency rank. A vocabulary that fits the first needs no others.
BIN_ENDS = (10_000, 40_000, 50_000, 70_000)
SCALES = tuple(2 ** (power / 4) for power in range(4, 25))


class AdaptiveSoftmax(nn.Module):
    """Rarer bins are reached through a gate, and computed only for the rows that need them.

    PyTorch's own module narrows those bins and gives them no bias, so they could not start from
    title vectors and counts.
    """

    def __init__(self, width: int, concepts: int) -> None:
        super().__init__()
        self.edges = [0, *(end for end in BIN_ENDS if end < concepts), concepts]
        self.bins = nn.ModuleList(nn.Linear(width, b - a) for a, b in pairwise(self.edges))
        self.gate_weight = nn.Parameter(torch.zeros(len(self.bins) - 1, width))
        self.gate_bias = nn.Parameter(torch.zeros(len(self.bins) - 1))

    def _first_level(self, states: Tensor) -> Tensor:
        gates = states @ self.gate_weight.T + self.gate_bias
        return torch.cat([self.bins[0](states), gates], dim=1).log_softmax(1)

    def losses(self, states: Tensor, labels: Tensor) -> Tensor:
        bins = torch.bucketize(labels, labels.new_tensor(self.edges[1:]), right=True)
        first_labels = torch.where(bins == 0, labels, self.edges[1] + bins - 1)
        losses = nn.functional.nll_loss(self._first_level(states), first_labels, reduction="none")
        for index in bins[bins > 0].unique().tolist():
            rows = (bins == index).nonzero()[:, 0]
            logits, within = self.bins[index](states[rows]), labels[rows] - self.edges[index]
            inner = nn.functional.cross_entropy(logits, within, reduction="none")
            losses = losses.index_add(0, rows, inner)
        return losses

    def log_probabilities(self, states: Tensor) -> Tensor:
        common, gates = self._first_level(states).tensor_split([self.edges[1]], dim=1)
        rare = (
            gates[:, index, None] + layer(states).log_softmax(1)
            for index, layer in enumerate(self.bins[1:])
        )
        return torch.cat([common, *rare], dim=1)


class TokenHead(nn.Module):
    scale: Tensor

    def __init__(self, width: int, concepts: int) -> None:
        super().__init__()
        self.projection = nn.Linear(width, width)
        self.softmax = AdaptiveSoftmax(width, concepts)
        self.register_buffer("scale", torch.ones(()))

    def forward(self, states: Tensor) -> Tensor:
        return self.scale * torch.as_tensor(self.projection(states))

    @torch.no_grad()
    def start_from_titles(
        self, titles: Tensor, counts: Tensor, anchors: Tensor, labels: Tensor
    ) -> None:
        """Make a concept's score its title's likeness to the anchor, plus its log frequency.

        A few training `anchors` set the centre and the temperature, which differ by encoder.
        """
        rows = nn.functional.normalize(titles - titles.mean(0), dim=1)
        prior = (counts / counts.sum()).log()
        centred = anchors - anchors.mean(0)
        length = centred.norm(dim=1).mean().clamp(min=1e-6)
        likeness = centred @ rows.T / length
        losses = [nn.functional.cross_entropy(s * likeness + prior, labels) for s in SCALES]
        scale = SCALES[int(torch.stack(losses).argmin())]
        self.scale.fill_(scale / length)
        nn.init.eye_(self.projection.weight)
        self.projection.bias.copy_(-anchors.mean(0))
        for index, (start, end) in enumerate(pairwise(self.softmax.edges)):
            self.softmax.bins[index].load_state_dict(
                {"weight": rows[start:end], "bias": prior[start:end]}
            )
            if index:
                bin_scores = (scale * likeness[:, start:end] + prior[start:end]).logsumexp(1)
                self.softmax.gate_bias[index - 1] = bin_scores.mean()
