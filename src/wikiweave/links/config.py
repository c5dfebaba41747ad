"""The settings of a training run, and the presets."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from wikiweave.errors import InputError, require_at_least
from wikiweave.settings import as_kind, check_kinds, check_names

DEFAULT_STEPS = 1_000
MAX_DEFAULT_PASSES = 5
PAPER_CONCEPTS = 250_000

Objective = Literal["links", "mlm", "links+mlm"]
Head = Literal["token", "concat-cls", "replace-cls"]
Preset = Literal["default", "paper", "authors-code"]


@dataclass(frozen=True, kw_only=True)
class TrainConfig:
    """docs/links.md explains each setting."""

    objective: Objective = "links"
    section_pairs: str | None = None
    seed: int = 0

    languages: tuple[str, ...] = ()
    concepts: int = 20_000
    links: Literal["scored", "all"] = "scored"
    max_length: int = 64
    validation: bool = False
    language_weights: Literal["capped", "square-root"] = "capped"
    one_language_per_batch: bool = False

    mask_share: float = 0.6
    random_share: float = 0.0
    mask_by: Literal["anchor", "window"] = "window"
    fixed_masks: bool = False

    head: Head = "token"
    predict_from: Literal["mean", "each-token", "first-token"] = "mean"
    start: Literal["titles", "random"] = "titles"
    projection: bool = True
    softmax: Literal["full", "adaptive"] = "full"
    tail_divisor: int = 1
    pad_head: bool = False
    cls_share: float = 0.1
    cls_at_prediction: bool = False

    steps: int | None = None
    max_minutes: float | None = None
    batch_size: int = 16
    accumulation: int = 1
    trained_layers: int = 2
    dropout: bool = False
    encoder_rate: float = 3e-4
    head_rate: float = 5e-5
    schedule: Literal["linear", "constant"] = "linear"
    max_grad_norm: float = 1.0
    clip_separately: bool = False

    path: Literal["tuned", "plain"] = "tuned"
    precision: Literal["reduced", "full"] = "reduced"

    cache_gb: float = 1.0
    batch_pieces: int = 1
    check_every: int = 500

    def __post_init__(self) -> None:
        if self.section_pairs is not None:
            object.__setattr__(self, "section_pairs", _pairs_file(Path(), self.section_pairs))
        check_kinds(self)
        settings = vars(self)
        require_at_least(0, **{n: v for n, v in settings.items() if isinstance(v, int | float)})
        require_at_least(1, **{name: settings[name] for name in _COUNTS})
        require_at_least(2, concepts=self.concepts)
        require_at_least(16, max_length=self.max_length)
        if self.max_grad_norm == 0:
            raise InputError("max_grad_norm is 0, so nothing would be learnt. Raise it.")
        shares = {"mask_share + random_share": self.mask_share + self.random_share}
        for name, share in {**shares, "cls_share": self.cls_share}.items():
            if share > 1:
                raise InputError(f"{name} is {share:g}, but must be from 0 to 1.")
        if self.start == "titles" and (self.tail_divisor > 1 or not self.projection):
            raise InputError(
                "A head can start from titles only with a projection and a tail_divisor of 1. "
                'Set start = "random", or restore those.'
            )

    @classmethod
    def from_preset(cls, preset: Preset = "default", **settings: Any) -> "TrainConfig":
        """A preset with some of its settings changed."""
        check_names(settings, cls.__dataclass_fields__)
        return cls(**{**PRESETS[as_kind("preset", preset, Preset)], **settings})

    @property
    def has_link_head(self) -> bool:
        return self.objective != "mlm"

    @property
    def tasks(self) -> tuple[str, ...]:
        """What the batches train, in turn."""
        return (*self.objective.split("+"), *(["sections"] if self.section_pairs else []))

    def steps_for(self, examples: int) -> int:
        if self.steps is not None:
            return self.steps
        enough = 1 + MAX_DEFAULT_PASSES * examples // (self.batch_size * self.accumulation)
        return min(DEFAULT_STEPS, enough) if self.max_minutes is None else enough


def resolve_paths(folder: Path, settings: dict[str, Any]) -> dict[str, Any]:
    """A file that a settings file names is relative to it."""
    if "section_pairs" not in settings:
        return settings
    return {**settings, "section_pairs": _pairs_file(folder, settings["section_pairs"])}


def _pairs_file(folder: Path, name: object) -> str:
    if not isinstance(name, str | Path):
        raise InputError(f'section_pairs is {name!r}, but must be a file, as "sections.parquet".')
    return str((folder / Path(name).expanduser()).resolve())


_COUNTS = "batch_size", "accumulation", "trained_layers", "tail_divisor", "batch_pieces"
CHANGEABLE_ON_RESUME = "cache_gb", "batch_pieces", "check_every"
"""They change the memory and time that a run takes, and not what it learns."""

_PAPER = {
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
