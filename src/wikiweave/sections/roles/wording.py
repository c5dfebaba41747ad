"""How near each title is to a few typical titles of each role, by an encoder's cosines."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from wikiweave.vectors.arrays import Vectors
from wikiweave.vectors.encoders import Encoder
from wikiweave.vectors.groups import Floats

KINDS = ("references", "notes", "see_also", "external_links", "further_reading", "lists")


def prototypes(without: str | None = None) -> list[tuple[str, str]]:
    """Each typical title, after its kind. Training leaves out those of a wiki's own language."""
    by_kind = (kinds for lang, kinds in _listed().items() if lang != without)
    return [(kind, title) for kinds in by_kind for kind in kinds for title in kinds[kind]]


def prototype_texts() -> list[str]:
    return [title for _, title in prototypes()]


def title_vectors(titles: Sequence[str], encoder: Encoder) -> Vectors:
    """In lower case, as for ranking, so that both find their vectors in the same cache."""
    return encoder.encode([title.lower() for title in titles])


def prototype_cosines(vectors: Vectors, encoder: Encoder, without: str | None = None) -> Floats:
    """For each title and each of `KINDS`, the cosine with the nearest prototype."""
    kinds, titles = zip(*prototypes(without), strict=True)
    cosines = vectors @ encoder.encode(titles).T
    return np.column_stack([cosines[:, np.equal(kinds, kind)].max(axis=1) for kind in KINDS])


@cache
def _listed() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_name("prototypes.toml").read_text(encoding="utf-8"))
