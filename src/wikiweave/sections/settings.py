"""The choices that a workspace's titles were aligned with."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from wikiweave.errors import InputError, require_at_least
from wikiweave.sections.results import not_aligned
from wikiweave.vectors.encoders import NO_ENCODER
from wikiweave.vectors.models import LABSE
from wikiweave.workspace.folder import Workspace

Preset = Literal["default", "paper"]
Inference = Literal["local", "global", "global-no-synonyms"]
PAPER = "paper"
LOCAL = "local"
WORD_VECTORS = "fastText"
WHOLE_WORKSPACE = "all"
MAX_TITLES = 50_000
ALIGN_COMMAND = "wikiweave sections align"


@dataclass(frozen=True, kw_only=True)
class Settings:
    preset: str
    inference: str
    encoder: str
    max_titles: int = MAX_TITLES
    """A wiki's frequency floor is the lowest that leaves it no more titles than this."""
    hubs: Sequence[str] = ()
    """The languages that may serve as pivots, best first."""

    def __post_init__(self) -> None:
        require_at_least(1, max_titles=self.max_titles)
        for name, choices in (("preset", get_args(Preset)), ("inference", get_args(Inference))):
            if (given := getattr(self, name)) not in choices:
                raise InputError(f"No {name} {given!r}. Choose from {', '.join(choices)}.")

    @classmethod
    def find(cls, ws: Workspace) -> "Settings | None":
        table = ws.find("model", WHOLE_WORKSPACE)
        return cls(**table.manifest.recipe.params) if table and table.is_complete() else None

    @classmethod
    def of(cls, ws: Workspace) -> "Settings":
        if (settings := cls.find(ws)) is None:
            raise not_aligned(ws, "has no alignments yet")
        return settings

    @property
    def flags(self) -> str:
        method = "--preset paper" if self.preset == PAPER else f"--encoder {self.encoder}"
        return f"{method} --inference {self.inference}"

    @property
    def shipped_model(self) -> str:
        return f"sections/rankers/{model_kind(self.encoder)}.json"


def model_kind(encoder: str) -> str:
    """Encoders spread their cosines differently, so each kind has its own models."""
    return {LABSE: "labse", NO_ENCODER: "spelling", WORD_VECTORS: PAPER}.get(encoder, "other")
