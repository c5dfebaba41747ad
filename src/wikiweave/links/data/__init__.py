"""From a corpus to masked batches. Nothing here needs PyTorch."""
