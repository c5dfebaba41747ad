"""What the title index answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

Origin = Literal["label", "rule", "model"]
MIN_CONFIDENT = 0.5
MIN_TRUSTED = 0.25


@dataclass(frozen=True)
class Candidate:
    title: str
    probability: float
    """1 for a label, and less for any other answer."""
    origin: Origin = "model"


@dataclass(frozen=True)
class Lookup:
    title: str
    """As it was asked."""
    confident: bool
    """Whether the first candidate is more likely right than wrong."""
    candidates: Sequence[Candidate]

    @classmethod
    def of(cls, title: str, candidates: Sequence[Candidate]) -> "Lookup":
        return cls(title, any(c.probability >= MIN_CONFIDENT for c in candidates), candidates)


class TitleUsage(NamedTuple):
    title: str
    """In its commonest spelling."""
    articles: int
    position: float
    """How far down its articles it stands on average, from 0 to 1."""


class EncoderTrust(NamedTuple):
    trust: float
    """From 0 to 1: how many known translations between two wikis the encoder finds."""
    probes: int
    """How many it was tested on."""


def labels_among(candidates: Sequence[Candidate]) -> list[Candidate]:
    return [candidate for candidate in candidates if candidate.origin == "label"]


def trusted(candidates: Sequence[Candidate]) -> list[Candidate]:
    """The candidates to give a client that takes each as right, as cxserver's do."""
    if (labels := labels_among(candidates)) or not candidates:
        return labels
    least = max(MIN_TRUSTED, candidates[0].probability / 2)
    strong = [candidate for candidate in candidates if candidate.probability >= least]
    is_likely = sum(candidate.probability for candidate in strong) >= MIN_CONFIDENT
    return strong if is_likely else []
