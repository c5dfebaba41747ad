"""Training settings from a TOML file."""

from pathlib import Path
from typing import Any

from wikiweave.errors import InputError
from wikiweave.links.config import TrainConfig, resolve_paths
from wikiweave.settings import by_setting_name
from wikiweave.tabular import read_toml


def read_train_config(path: str | Path, **overrides: Any) -> TrainConfig:
    """Return the file's settings.

    `overrides` replace them, and they replace the file's `preset`.
    """
    written = read_toml(path, "Write a setting on each line, as in batch_size = 16.")
    try:
        settings = resolve_paths(Path(path).parent, _flat(written))
        return TrainConfig.from_preset(**{**settings, **overrides})
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _flat(table: dict[str, Any]) -> dict[str, Any]:
    """Return all settings in one table. Headings such as `[training]` only group them."""
    settings: dict[str, Any] = {}
    for key, value in table.items():
        inner = _flat(value) if isinstance(value, dict) else by_setting_name({key: value})
        for name in inner.keys() & settings.keys():
            raise InputError(f"`{name}` is set twice. Remove one of them.")
        settings |= inner
    return settings
