"""Loading the base model, and refusing one that cannot be trained this way."""

import zlib
from typing import Any

import torch
from torch import nn
from transformers import AutoModelForMaskedLM

from wikiweave.errors import InputError
from wikiweave.links.config import TrainConfig
from wikiweave.links.fitting import BERT_LIKE_MODELS
from wikiweave.vectors.models import MINILM, load_pretrained, loading, loading_options, max_tokens

CHECKED_VALUES = 4096


def load_encoder(base: str, config: TrainConfig, revision: str | None) -> tuple[Any, Any]:
    """Return the tokenizer and the encoder, without the layers that are not kept."""
    tokenizer, encoder = load_pretrained(base, revision)
    remedy = f"Choose a BERT-like model, such as {MINILM}."
    for name in ("mask", "cls", "sep", "pad"):
        if getattr(tokenizer, f"{name}_token_id") is None:
            raise InputError(f"{base}: its tokenizer has no {name} token. {remedy}")
    if not (depth := len(layers_of(encoder))):
        raise InputError(
            f"{base}: has no separate layers, so its top layers cannot be trained. {remedy}"
        )
    depth = _cut(base, encoder, config, depth)
    if (config.trained_layers or 0) > depth:
        raise InputError(
            f"{base}: has {depth} layers, so {config.trained_layers} cannot be trained. "
            "Lower trained_layers."
        )
    if config.max_length > (most := max_tokens(encoder.config)):
        raise InputError(
            f"{base}: reads at most {most} tokens, not {config.max_length}. Lower max_length."
        )
    return tokenizer, encoder


def _cut(base: str, encoder: Any, config: TrainConfig, depth: int) -> int:
    """Remove the layers above `kept_layers`, and return how many are left."""
    kept = config.kept_layers or "all"
    if kept in ("all", depth):
        return depth
    if int(kept) > depth:
        raise InputError(f"{base}: has {depth} layers, not {kept}. Lower kept_layers.")
    if encoder.config.model_type not in BERT_LIKE_MODELS:
        raise InputError(f"{base}: is not of BERT's or XLM-R's design. Set kept_layers = \"all\".")
    del encoder.encoder.layer[kept:]
    encoder.config.num_hidden_layers = kept
    return int(kept)


def layers_of(encoder: Any) -> list[nn.Module]:
    """Return the encoder's layers. XLM spreads each layer over several module lists."""
    depth = getattr(encoder.config, "num_hidden_layers", 0)
    for module in encoder.modules():
        lists = [p for p in module.children() if isinstance(p, nn.ModuleList) and len(p) == depth]
        if lists:
            return list(
                lists[0] if len(lists) == 1 else map(nn.ModuleList, zip(*lists, strict=True))
            )
    return []


def weights_checksum(encoder: Any) -> int:
    """Return the CRC-32 of a sample of the weights, without the pooler, which is often random."""
    weights = (weight for name, weight in encoder.named_parameters() if "pooler" not in name)
    sample = torch.cat([weight.detach().flatten()[:CHECKED_VALUES].cpu() for weight in weights])
    return zlib.crc32(sample.numpy().tobytes())


def load_word_head(base: str, encoder: Any, revision: str | None) -> tuple[nn.Module, bool]:
    """Return the MLM head, and whether it is untrained. Its output matrix stays frozen."""
    with loading(base):
        mlm_model, report = AutoModelForMaskedLM.from_pretrained(
            base,
            use_safetensors=True,
            dtype=torch.float32,
            output_loading_info=True,
            **loading_options(base, revision),
        )
    head: nn.Module
    head, *others = (part for part in mlm_model.children() if part is not mlm_model.base_model)
    if others:
        raise InputError(
            f"{base}: its MLM head is not one module, as BERT's and XLM-R's are. "
            "Choose such a model, or --objective links."
        )
    output = mlm_model.get_output_embeddings()
    if output.weight is mlm_model.get_input_embeddings().weight:
        output.weight = encoder.get_input_embeddings().weight
    output.weight.requires_grad_(False)
    return head, bool(report["missing_keys"])
