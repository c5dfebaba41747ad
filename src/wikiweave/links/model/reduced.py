"""Copies of frozen layers in bfloat16 or int8, where the hardware makes that faster."""

import copy

import torch
from torch import Tensor, nn

from wikiweave.vectors.precision import has_bfloat16, has_int8


class Int8Linear(nn.Module):
    """Each token and each output has its own scale, so one large value spoils no other row."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight, scales = _quantised(linear.weight.detach())
        self._weight, self._scales, self._bias = weight.T, scales.T, linear.bias.detach()

    def forward(self, states: Tensor) -> Tensor:
        rounded, scales = _quantised(states)
        product = torch._int_mm(rounded, self._weight).float().mul_(scales)
        return torch.addcmul(self._bias, product, self._scales, out=product)


def _quantised(rows: Tensor) -> tuple[Tensor, Tensor]:
    scales = rows.abs().amax(1, keepdim=True).clamp_(min=1e-12).div_(127)
    return (rows / scales).round_().to(torch.int8), scales


def reduced_type(device: torch.device) -> torch.dtype:
    if has_bfloat16(device):
        return torch.bfloat16
    # PyTorch has no public int8 matrix product. Without the private one, training is only slower.
    return torch.int8 if has_int8(device) and hasattr(torch, "_int_mm") else torch.float32


def reduced(layer: nn.Module, dtype: torch.dtype) -> nn.Module:
    """Return a copy in `dtype`. The original layer is kept for scoring and export."""
    if dtype == torch.float32:
        return layer
    narrow = copy.deepcopy(layer)
    if dtype != torch.int8:
        return narrow.to(dtype)
    for name, module in list(narrow.named_modules()):
        if isinstance(module, nn.Linear):
            narrow.set_submodule(name, Int8Linear(module))
    return narrow
