"""From an encoder and English examples to predictions in any language."""
