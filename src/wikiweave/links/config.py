"""The settings of a training run."""

from dataclasses import dataclass

from wikiweave.errors import InputError, require_at_least

DEFAULT_STEPS = 400
MAX_DEFAULT_PASSES = 5


@dataclass(frozen=True, kw_only=True)
class TrainConfig:
    languages: tuple[str, ...] = ()
    """To train on. By default, every language of the workspace that has links."""
    concepts: int = 20_000
    """The size of the vocabulary, at most."""
    steps: int | None = None
    """By default 400, or five passes over a corpus too small for that many."""
    max_minutes: float | None = None
    """Ends training early, with the learning rate wound down in time."""
    seed: int = 0
    batch_size: int = 16
    max_length: int = 256
    trained_layers: int = 2
    encoder_rate: float = 1e-4
    head_rate: float = 3e-4
    mask_share: float = 0.5
    """Of the anchors. Masking most of them would unlearn what their words mean."""
    max_grad_norm: float = 1.0

    def __post_init__(self) -> None:
        require_at_least(0, seed=self.seed, max_minutes=self.max_minutes, steps=self.steps)
        require_at_least(0, encoder_rate=self.encoder_rate, head_rate=self.head_rate)
        require_at_least(0, max_grad_norm=self.max_grad_norm)
        require_at_least(1, batch_size=self.batch_size, trained_layers=self.trained_layers)
        require_at_least(2, concepts=self.concepts)
        require_at_least(16, max_length=self.max_length)
        if not 0 <= self.mask_share <= 1:
            raise InputError(f"mask_share is {self.mask_share}, but must be from 0 to 1.")

    def steps_for(self, examples: int) -> int:
        if self.steps is not None:
            return self.steps
        return min(DEFAULT_STEPS, 1 + MAX_DEFAULT_PASSES * examples // self.batch_size)
