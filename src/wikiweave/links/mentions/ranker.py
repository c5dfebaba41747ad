"""The bundled trees, which give each candidate its probability."""

from functools import cache
from pathlib import Path
from typing import Literal

from wikiweave.links.mentions.candidates import LinkCandidate
from wikiweave.links.mentions.features import FEATURES
from wikiweave.links.mentions.finder import Measured
from wikiweave.links.mentions.senses import shared_out
from wikiweave.trees.model import Trees

Question = Literal["mention", "link"]
"""Whether the words name the concept, or whether the wiki's editors would link them to it."""


def ranker_file(question: Question) -> Path:
    return Path(__file__).with_name("models") / f"{question}.json"


def probabilities(measured: Measured, question: Question) -> dict[LinkCandidate, float]:
    if not measured.spans:
        return {}
    found = shared_out(_ranker(question).probabilities(measured.features), measured)
    return dict(zip(measured.spans, found.tolist(), strict=True))


@cache
def _ranker(question: Question) -> Trees:
    return Trees.load(ranker_file(question), FEATURES)
