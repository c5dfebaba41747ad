"""Reduced precision, where the hardware gains from it."""

import torch


def fast_precision(device: torch.device) -> torch.autocast:
    """bfloat16 doubles an encoder's speed where it is native, and slows it elsewhere."""
    if device.type == "cuda":
        is_native = torch.cuda.is_bf16_supported(including_emulation=False)
        return torch.autocast("cuda", torch.bfloat16, enabled=is_native)
    is_native = device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast("cpu", torch.bfloat16, enabled=is_native)
