"""The role model: trees for whether a title is an appendix, and trees for each role it may have."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, get_args

import numpy as np

from wikiweave.sections.roles.features import FEATURES, feature_rows
from wikiweave.sections.roles.wording import KINDS, prototype_cosines, title_vectors
from wikiweave.sections.settings import model_file_name
from wikiweave.trees.choice import Array
from wikiweave.trees.model import Trees
from wikiweave.vectors.encoders import Encoder
from wikiweave.vectors.groups import Floats

Role = Literal["references", "notes", "see_also", "external_links", "further_reading"]
ROLES: tuple[Role, ...] = get_args(Role)
APPENDIX = "appendix"
TITLES_PER_BATCH = 8192


@dataclass(frozen=True)
class RoleModel:
    trees: Mapping[str, Trees]
    """For `APPENDIX`, trained on all titles, and for each role, trained on the appendices."""

    def probabilities(self, rows: Floats) -> Floats:
        """A column for each of `ROLES`. What a row leaves of 1 is the probability of content."""
        shares = np.column_stack([self.trees[role].probabilities(rows) for role in ROLES])
        scale = self.trees[APPENDIX].probabilities(rows) / shares.sum(axis=1)
        # Just under 1, so that rounding never takes a sum above it.
        return np.asarray(shares * scale[:, None] * 0.9999, np.float32)

    def save(self, file: Path) -> None:
        documents = {name: trees.document for name, trees in self.trees.items()}
        file.write_text(json.dumps(documents, separators=(",", ":")) + "\n", encoding="utf-8")


def bundled_file(encoder: Encoder) -> Path:
    return Path(__file__).with_name("models") / model_file_name(encoder.name)


def roles_from_titles(titles: Sequence[str], articles: Array, encoder: Encoder) -> Floats:
    """A row for each of one wiki's titles and a column for each of `ROLES`, without any sections.

    `articles` counts the articles that use each title. It is 0 for one that the corpus never saw.
    """
    return role_probabilities(titles, np.asarray(articles), None, encoder)


def role_probabilities(
    titles: Sequence[str], articles: Array, contents: Floats | None, encoder: Encoder
) -> Floats:
    cosines = np.zeros((len(titles), len(KINDS)), np.float32)
    for start in range(0, len(titles), TITLES_PER_BATCH):
        batch = slice(start, start + TITLES_PER_BATCH)
        cosines[batch] = prototype_cosines(title_vectors(titles[batch], encoder), encoder)
    return _load(bundled_file(encoder)).probabilities(feature_rows(articles, cosines, contents))


def likeliest_roles(probabilities: Floats) -> Array:
    """Each title's place in `ROLES`, or -1 where it is more likely content than an appendix."""
    return np.where(probabilities.sum(axis=1) >= 0.5, probabilities.argmax(axis=1), -1)


@cache
def _load(file: Path) -> RoleModel:
    documents = json.loads(file.read_bytes())
    return RoleModel({name: Trees.checked(d, FEATURES, file) for name, d in documents.items()})
