"""The paper's three heads, which differ in how they use the first token, CLS."""

import torch
from torch import Tensor, nn

from wikiweave.links.config import TrainConfig
from wikiweave.links.model.softmax import AdaptiveSoftmax, bin_edges


class LinkHead(nn.Module):
    scale: Tensor

    def __init__(self, width: int, concepts: int, config: TrainConfig) -> None:
        super().__init__()
        self._config, self.concepts = config, concepts
        input_width = 2 * width if config.head == "concat-cls" else width
        self.projection = nn.Linear(input_width, width) if config.projection else nn.Identity()
        rows = config.concepts if config.pad_head else concepts
        edges = bin_edges(rows) if config.softmax == "adaptive" else [0, rows]
        projected = width if config.projection else input_width
        self.softmax = AdaptiveSoftmax(projected, edges, config.tail_divisor)
        self.register_buffer("scale", torch.ones(()))

    def forward(self, states: Tensor, cls: Tensor) -> Tensor:
        """Return the input of the softmax, by the paper's equations 1 to 3."""
        config = self._config
        if config.head == "concat-cls":
            states = torch.cat([states, cls], dim=1)
        elif config.head == "replace-cls" and (self.training or config.cls_at_prediction):
            is_replaced = torch.rand(len(states), 1, device=states.device) < config.cls_share
            states = torch.where(is_replaced, cls, states)
        return self.scale * torch.as_tensor(self.projection(states))

    def log_probabilities(self, states: Tensor, cls: Tensor) -> Tensor:
        return self.softmax.log_probabilities(self(states, cls))[:, : self.concepts]
