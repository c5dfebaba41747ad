"""Training settings from a TOML file."""

from pathlib import Path
from typing import Any

from wikiweave.errors import InputError
from wikiweave.links.config import TrainConfig, resolve_paths
from wikiweave.settings import by_setting_name
from wikiweave.tabular import read_toml


def read_train_config(path: str | Path, **overrides: Any) -> TrainConfig:
    """`overrides` outrank the file, and the file outranks its `preset`."""
    written = read_toml(path, "Write a setting on each line, as in batch_size = 16.")
    try:
        settings = resolve_paths(Path(path).parent, _flat(written))
        return TrainConfig.from_preset(**{**settings, **overrides})
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _flat(table: dict[str, Any]) -> dict[str, Any]:
    """Headings such as `[training]` only group settings."""
    settings: dict[str, Any] = {}
    for key, value in table.items():
        inner = _flat(value) if isinstance(value, dict) else by_setting_name({key: value})
        for name in inner.keys() & settings.keys():
            raise InputError(f"{name} is set twice. Keep one.")
        settings |= inner
    return settings
