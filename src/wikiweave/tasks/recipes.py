"""Recipes: the settings with which an encoder is trained for a task, or used for one."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Ge

from wikiweave.settings import NonNegativeFloat, NonNegativeInt, PositiveInt, check_fields

RecipeName = Literal["quick", "published", "probe"]


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """docs/tasks.md explains each setting."""

    rate: NonNegativeFloat = 0.0
    epochs: NonNegativeInt = 0
    batch_size: PositiveInt = 32
    max_length: Annotated[int, Ge(16)] = 128
    schedule: Literal["linear", "constant"] = "linear"
    patience: PositiveInt | None = None
    max_train: PositiveInt | None = None
    max_dev: PositiveInt | None = None
    max_test: PositiveInt | None = None
    train_embeddings: bool = True
    layer: int | None = None
    sense_head: Literal["all-synsets", "candidates"] = "all-synsets"
    pair_head: Literal["first-token", "subword-matches", "cosine"] = "first-token"
    first_sense_backoff: bool = False

    def __post_init__(self) -> None:
        check_fields(self)


PROBE = Recipe(pair_head="cosine", max_length=64, max_dev=200)


def fine_tuning(rate: float, epochs: int, max_length: int, batch_size: int) -> Recipe:
    return Recipe(rate=rate, epochs=epochs, max_length=max_length, batch_size=batch_size)


def quick_fine_tuning(
    epochs: int, max_train: int, max_length: int = 128, batch_size: int = 32
) -> Recipe:
    """Return a recipe that freezes the word embeddings, which are most of a model's weights."""
    return Recipe(
        rate=1e-4,
        epochs=epochs,
        batch_size=batch_size,
        max_length=max_length,
        max_train=max_train,
        max_dev=700,
        train_embeddings=False,
    )
