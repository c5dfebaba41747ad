"""Reduced precision, where the hardware gains from it."""

import torch


def has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def has_int8(device: torch.device) -> bool:
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_vnni"))


def fast_precision(device: torch.device, wanted: bool = True) -> torch.autocast:
    """Return an autocast to bfloat16, enabled only where the hardware has it.

    Elsewhere it is slower.
    """
    kind = "cuda" if device.type == "cuda" else "cpu"
    return torch.autocast(kind, torch.bfloat16, enabled=wanted and has_bfloat16(device))
