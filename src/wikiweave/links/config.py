"""The settings of a training run, and the presets."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Annotated, Any, Literal

from annotated_types import Ge, Gt

from wikiweave.errors import InputError
from wikiweave.languages import wiki_codes
from wikiweave.settings import (
    NonNegativeFloat,
    NonNegativeInt,
    PositiveInt,
    check_fields,
    check_names,
    checked_value,
)

DEFAULT_STEPS = 1_000
MAX_DEFAULT_PASSES = 5
PAPER_CONCEPTS = 250_000

Objective = Literal["links", "mlm", "links+mlm"]
Head = Literal["token", "concat-cls", "replace-cls"]
Preset = Literal["default", "paper", "authors-code"]


@dataclass(frozen=True, kw_only=True)
class TrainConfig:
    """docs/links.md explains each setting. `fitted` fills in those that depend on the model."""

    objective: Objective = "links"
    contrast_weight: NonNegativeFloat | None = None
    section_pairs: str | None = None
    seed: NonNegativeInt = 0

    languages: tuple[str, ...] = ()
    concepts: Annotated[int, Ge(2)] = 20_000
    links: Literal["scored", "all"] = "scored"
    max_length: Annotated[int, Ge(16)] = 64
    validation: bool = False
    leave_out: tuple[str, ...] = ()
    language_weights: Literal["capped", "square-root"] = "capped"
    one_language_per_batch: bool = False

    mask_share: NonNegativeFloat = 0.6
    random_share: NonNegativeFloat = 0.0
    mask_by: Literal["anchor", "window"] = "window"
    fixed_masks: bool = False

    head: Head = "token"
    predict_from: Literal["mean", "each-token", "first-token"] = "mean"
    start: Literal["titles", "random"] = "titles"
    projection: bool = True
    softmax: Literal["full", "adaptive"] = "full"
    tail_divisor: PositiveInt = 1
    pad_head: bool = False
    cls_share: NonNegativeFloat = 0.1
    cls_at_prediction: bool = False

    steps: NonNegativeInt | None = None
    max_minutes: NonNegativeFloat | None = None
    batch_size: PositiveInt = 16
    accumulation: PositiveInt = 1
    kept_layers: PositiveInt | Literal["all"] | None = None
    trained_layers: PositiveInt | None = None
    dropout: bool = False
    encoder_rate: NonNegativeFloat | None = None
    head_rate: NonNegativeFloat = 5e-5
    schedule: Literal["linear", "constant"] = "linear"
    max_grad_norm: Annotated[float, Gt(0)] = 1.0
    clip_separately: bool = False

    path: Literal["tuned", "plain"] = "tuned"
    precision: Literal["reduced", "full"] = "reduced"

    cache_gb: NonNegativeFloat = 1.0
    batch_pieces: PositiveInt = 1
    check_every: NonNegativeInt = 500

    def __post_init__(self) -> None:
        if self.section_pairs is not None:
            object.__setattr__(
                self, "section_pairs", _path(Path(), "section_pairs", self.section_pairs)
            )
        object.__setattr__(self, "leave_out", _paths(Path(), self.leave_out))
        object.__setattr__(self, "languages", _language_codes(self.languages))
        check_fields(self)
        shares = {"mask_share + random_share": self.mask_share + self.random_share}
        for name, share in {**shares, "cls_share": self.cls_share}.items():
            if share > 1:
                raise InputError(f"`{name}` is {share:g}, but must be from 0 to 1.")
        if self.start == "titles" and (self.tail_divisor > 1 or not self.projection):
            raise InputError(
                "A head can start from titles only with a projection and a tail_divisor of 1. "
                'Set start = "random", or restore those.'
            )

    @classmethod
    def from_preset(cls, preset: Preset = "default", **settings: Any) -> "TrainConfig":
        """Return a preset with some of its settings changed."""
        check_names(settings, (field.name for field in fields(cls)))
        return cls(**{**PRESETS[checked_value("preset", preset, Preset)], **settings})

    @property
    def has_link_head(self) -> bool:
        return self.objective != "mlm"

    @property
    def tasks(self) -> tuple[str, ...]:
        """The objectives, whose batches alternate."""
        return (*self.objective.split("+"), *(["sections"] if self.section_pairs else []))

    def identity(self) -> dict[str, Any]:
        """Return the settings that name a run's results. Those that add nothing are left out."""
        return {k: v for k, v in asdict(self).items() if (k, v) not in WITHOUT_ADDITIONS.items()}

    def steps_for(self, examples: int) -> int:
        if self.steps is not None:
            return self.steps
        max_steps = 1 + MAX_DEFAULT_PASSES * examples // (self.batch_size * self.accumulation)
        return min(DEFAULT_STEPS, max_steps) if self.max_minutes is None else max_steps


def resolve_paths(folder: Path, settings: dict[str, Any]) -> dict[str, Any]:
    """Return the settings with their paths resolved against the settings file's folder."""
    resolved = dict(settings)
    if "section_pairs" in settings:
        resolved["section_pairs"] = _path(folder, "section_pairs", settings["section_pairs"])
    if "leave_out" in settings:
        resolved["leave_out"] = _paths(folder, settings["leave_out"])
    return resolved


def _paths(folder: Path, names: object) -> tuple[str, ...]:
    listed = names if isinstance(names, list | tuple) else [names]
    return tuple(_path(folder, "leave_out", name) for name in listed)


def _path(folder: Path, setting: str, name: object) -> str:
    if not isinstance(name, str | Path):
        raise InputError(f"`{setting}` is {name!r}, but must be a path in quotes.")
    return str((folder / Path(name).expanduser()).resolve())


def _language_codes(value: object) -> tuple[str, ...]:
    """Return the sorted wiki codes of a list, a comma-separated text or a set's name, as 15."""
    items = value if isinstance(value, list | tuple) else [value]
    if not all(type(item) in (str, int) for item in items):
        raise InputError(f'`languages` is {value!r}, but must be a list such as ["en", "de"].')
    return tuple(sorted(wiki_codes(map(str, items))))


CHANGEABLE_ON_RESUME = "cache_gb", "batch_pieces", "check_every"
"""These change the memory and time that a run takes, but not what it learns."""

WITHOUT_ADDITIONS = {"contrast_weight": 0, "kept_layers": "all", "leave_out": ()}
"""The paper has none of these, and nor has a run of format 1."""

_PAPER = {
    **WITHOUT_ADDITIONS,
    "trained_layers": 2,
    "concepts": PAPER_CONCEPTS,
    "links": "all",
    "max_length": 256,
    "one_language_per_batch": True,
    "mask_share": 0.8,
    "random_share": 0.1,
    "mask_by": "anchor",
    "head": "token",
    "predict_from": "each-token",
    "start": "random",
    "softmax": "adaptive",
    "steps": 300_000,
    "batch_size": 16,
    "dropout": True,
    "encoder_rate": 5e-5,
    "head_rate": 5e-5,
    "schedule": "constant",
    "check_every": 5_000,
}
PRESETS: Mapping[str, Mapping[str, Any]] = {
    "default": {},
    "paper": _PAPER,
    "authors-code": {
        **_PAPER,
        "language_weights": "square-root",
        "fixed_masks": True,
        "predict_from": "first-token",
        "projection": False,
        "tail_divisor": 4,
        "cls_at_prediction": True,
        "accumulation": 16,
        "clip_separately": True,
    },
}
