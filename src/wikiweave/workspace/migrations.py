"""Reading what format 1 of the workspace and of a table stored. No file is rewritten."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from wikiweave.errors import StorageError
from wikiweave.storage import read_versioned


def migrated_recipe(recipe: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had digests of source files. Its stages are those that now have version 1."""
    if "code" not in recipe:
        return recipe
    return {"version": 1, "inputs": recipe["inputs"], "params": recipe["params"]}


def migrated_settings(root: Path, table_ids: Iterable[str]) -> dict[str, Any]:
    """Format 1 kept a build's settings only in the manifest of its `model` table."""
    for table_id in table_ids:
        if table_id.startswith("model/"):
            try:
                manifest = read_versioned(root / "tables" / table_id / "manifest.json", 1)
                params = dict(manifest["recipe"]["params"])
            except (FileNotFoundError, KeyError, StorageError):
                return {}
            params.pop("hubs", None)
            return params | ({"encoder": None} if params["preset"] == "paper" else {})
    return {}
