"""What a table is made from. Equal recipes give equal tables."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from wikiweave.storage import fingerprint

PACKAGE = Path(__file__).parent.parent


class Identified(Protocol):
    @property
    def id(self) -> str: ...


@dataclass(frozen=True)
class Recipe:
    code: dict[str, str]
    """Files and folders of the package, with their digests."""
    inputs: list[str]
    """The ids of the tables that were read."""
    params: dict[str, Any]
    """Settings, and the stamps of files from outside the workspace."""

    @classmethod
    def of(
        cls,
        code: Sequence[str],
        inputs: Sequence[Identified] = (),
        params: Mapping[str, Any] | None = None,
    ) -> "Recipe":
        digests = {path: code_digest(path) for path in code}
        return cls(digests, [table.id for table in inputs], dict(params or {}))

    @property
    def fingerprint(self) -> str:
        return fingerprint(asdict(self))

    def has_current_code(self) -> bool:
        return all(code_digest(path) == digest for path, digest in self.code.items())


@cache
def code_digest(path: str) -> str:
    root = PACKAGE / path
    digest = hashlib.sha256()
    for file in [root, *sorted(root.rglob("*"))]:
        if file.is_file() and "__pycache__" not in file.parts:
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
