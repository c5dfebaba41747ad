"""What a table is made from. Equal recipes give equal tables."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Protocol

from wikiweave.storage import fingerprint
from wikiweave.workspace.versions import STAGE_VERSIONS, UNVERSIONED


class Identified(Protocol):
    @property
    def id(self) -> str: ...


@dataclass(frozen=True)
class TableRecipe:
    version: int
    """Of the stage that wrote the table."""
    inputs: list[str]
    """The ids of the tables that were read."""
    params: dict[str, Any]
    """Settings, and the stamps of files from outside the workspace."""

    @classmethod
    def of(
        cls, stage: str, inputs: Sequence[Identified] = (), params: Mapping[str, Any] | None = None
    ) -> "TableRecipe":
        return cls(version_of(stage), [table.id for table in inputs], dict(params or {}))

    @property
    def fingerprint(self) -> str:
        return fingerprint(asdict(self))


def version_of(stage: str) -> int:
    return STAGE_VERSIONS.get(stage, UNVERSIONED)
