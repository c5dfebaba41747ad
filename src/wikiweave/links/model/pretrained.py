"""Loading the base model, and refusing one that cannot be trained this way."""

from typing import Any

import torch
from torch import nn
from transformers import AutoModelForMaskedLM

from wikiweave.errors import InputError
from wikiweave.links.config import TrainConfig
from wikiweave.vectors.models import MINILM, load_pretrained, loading, max_tokens


def load_encoder(base: str, config: TrainConfig) -> tuple[Any, Any]:
    """The tokenizer and the encoder."""
    tokenizer, encoder = load_pretrained(base)
    special = [getattr(tokenizer, f"{name}_token_id") for name in ("mask", "cls", "sep", "pad")]
    depth = len(layers_of(encoder))
    if None in special or encoder.config.is_encoder_decoder or not depth:
        raise InputError(
            f"{base}: is not an encoder with a mask token and a stack of layers. "
            f"Choose a model of BERT's kind, such as {MINILM}."
        )
    if config.trained_layers > depth:
        raise InputError(
            f"{base}: has {depth} layers, so {config.trained_layers} cannot be trained. "
            "Lower trained_layers."
        )
    if config.max_length > (most := max_tokens(encoder.config)):
        raise InputError(
            f"{base}: reads at most {most} tokens, not {config.max_length}. Lower max_length."
        )
    return tokenizer, encoder


def layers_of(encoder: Any) -> list[nn.Module]:
    depth = getattr(encoder.config, "num_hidden_layers", 0)
    lists = (module for module in encoder.modules() if isinstance(module, nn.ModuleList))
    return next((list(layers) for layers in lists if len(layers) == depth), [])


def load_word_head(base: str, encoder: Any) -> tuple[nn.Module, bool]:
    """The MLM head, and whether it is new. Its output matrix, the word embeddings, stays frozen."""
    with loading(base):
        whole, report = AutoModelForMaskedLM.from_pretrained(
            base, use_safetensors=True, dtype=torch.float32, output_loading_info=True
        )
    head: nn.Module
    head, *others = (part for part in whole.children() if part is not whole.base_model)
    if others:
        raise InputError(
            f"{base}: its MLM head is not one module, as BERT's and XLM-R's are. "
            "Choose such a model, or --objective links."
        )
    output = whole.get_output_embeddings()
    if output.weight is whole.get_input_embeddings().weight:
        output.weight = encoder.get_input_embeddings().weight
    output.weight.requires_grad_(False)
    return head, bool(report["missing_keys"])
