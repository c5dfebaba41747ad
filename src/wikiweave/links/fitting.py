"""The default settings that depend on the kind of encoder. Choosing them needs no PyTorch."""

from dataclasses import replace
from typing import Any

from wikiweave.links.config import TrainConfig
from wikiweave.vectors.models import model_config

BERT_LIKE_MODELS = ("bert", "camembert", "roberta", "xlm-roberta")
# The last third of a masked language model spells words out, and loses their meaning.
FROZEN_SHARE = 2 / 3
FOR_MASKED_LM: dict[str, Any] = {"trained_layers": 1, "encoder_rate": 1e-3, "contrast_weight": 2}
# Its top layers were taught meaning, and contrasting mentions only costs it link accuracy.
FOR_FINE_TUNED: dict[str, Any] = {"trained_layers": 2, "encoder_rate": 3e-4, "contrast_weight": 0}


def fitted(config: TrainConfig, model: str) -> TrainConfig:
    """Return the settings with those that were left open chosen for this model."""
    unset = [name for name in (*FOR_MASKED_LM, "kept_layers") if getattr(config, name) is None]
    if not unset:
        return config
    design = model_config(model)
    is_masked_lm = design.get("model_type") in BERT_LIKE_MODELS and any(
        name.endswith("ForMaskedLM") for name in design.get("architectures") or ()
    )
    chosen = {**FOR_FINE_TUNED, "kept_layers": "all"}
    if is_masked_lm:
        depth = design["num_hidden_layers"]
        kept = round(FROZEN_SHARE * depth) + (config.trained_layers or 1)
        chosen = {**FOR_MASKED_LM, "kept_layers": min(kept, depth)}
    return replace(config, **{name: chosen[name] for name in unset})
