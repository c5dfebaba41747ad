"""How a workspace's titles are aligned. Each build stores one such record."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from wikiweave.errors import InputError
from wikiweave.vectors.encoders import NO_ENCODER
from wikiweave.vectors.models import LABSE
from wikiweave.workspace.folder import Workspace

Preset = Literal["default", "paper"]
Inference = Literal["local", "global", "global-no-synonyms"]
LOCAL: Inference = "local"


class AlignSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    preset: Preset = "default"
    inference: Inference = LOCAL
    encoder: str | None = None
    """None until a method that uses one has run."""
    max_titles: int = Field(default=50_000, ge=1)
    """A wiki's frequency floor is the lowest that leaves it no more titles than this."""
    pairs: tuple[str, ...] = ()
    """Pairs and hubs, as the user named them. Empty for all pairs."""

    def updated(self, **changes: Any) -> "AlignSettings":
        """A checked copy, with the changes that are not None."""
        given = {name: value for name, value in changes.items() if value is not None}
        try:
            return self.model_validate(self.model_dump() | given)
        except ValidationError as error:
            first = error.errors()[0]
            rule = first["msg"].replace("Input should", "must")
            rule = rule.replace("greater than or equal to", "at least")
            raise InputError(f"{first['loc'][0]} is {first['input']!r}, but {rule}.") from error

    def as_flags(self, *names: str) -> str:
        """These settings, as they are typed."""
        values = self.model_dump() | {"pairs": ",".join(self.pairs)}
        return " ".join(f"--{name.replace('_', '-')} {values[name]}" for name in names)


def align_command(ws: Workspace) -> str:
    """The command that brings any of the workspace's pairs up to date."""
    return f"wikiweave sections align -w {ws.root}" + " --pairs all" * bool(
        ws.settings.get("pairs")
    )


def model_file_name(encoder: str) -> str:
    """The bundled model for an encoder. Each kind of encoder spreads its cosines differently."""
    return {LABSE: "labse.json", NO_ENCODER: "spelling.json"}.get(encoder, "other.json")
