"""How an encoder is trained for a task, or read for one."""

from dataclasses import dataclass
from typing import Literal

from wikiweave.errors import require_at_least
from wikiweave.settings import check_kinds

RecipeName = Literal["quick", "published"]


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """docs/tasks.md explains each setting."""

    rate: float = 0.0
    epochs: int = 0
    batch_size: int = 32
    max_length: int = 128
    schedule: Literal["linear", "constant"] = "linear"
    patience: int | None = None
    max_train: int | None = None
    max_dev: int | None = None
    max_test: int | None = None
    train_embeddings: bool = True
    layer: int | None = None
    sense_head: Literal["all-synsets", "candidates"] = "all-synsets"
    pair_head: Literal["first-token", "subword-matches"] = "first-token"
    first_sense_backoff: bool = False

    def __post_init__(self) -> None:
        check_kinds(self)
        require_at_least(0, rate=self.rate, epochs=self.epochs)
        require_at_least(16, max_length=self.max_length)
        counts = "batch_size", "patience", "max_train", "max_dev", "max_test"
        require_at_least(1, **{name: getattr(self, name) for name in counts})


def fine_tuning(rate: float, epochs: int, max_length: int, batch_size: int) -> Recipe:
    return Recipe(rate=rate, epochs=epochs, max_length=max_length, batch_size=batch_size)


def quick_fine_tuning(
    epochs: int, max_train: int, max_length: int = 128, batch_size: int = 32
) -> Recipe:
    """The word embeddings are most of a multilingual model's weights, and stay frozen."""
    return Recipe(
        rate=1e-4,
        epochs=epochs,
        batch_size=batch_size,
        max_length=max_length,
        max_train=max_train,
        max_dev=700,
        train_embeddings=False,
    )
