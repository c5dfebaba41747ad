"""Retrain the models of section roles that ship in the package."""

from pathlib import Path

import numpy as np

from benchmarks.command import argument_parser, show_progress
from scripts.role_examples import Examples, training_examples
from scripts.role_wikis import read_wikis
from wikiweave.sections.roles.features import FEATURES
from wikiweave.sections.roles.model import APPENDIX, ROLES, RoleModel, bundled_file
from wikiweave.trees.model import Trees
from wikiweave.trees.training import TrainingRows, train_trees
from wikiweave.vectors.encoders import NO_ENCODER, Encoder
from wikiweave.vectors.models import LABSE, MINILM

# More of these can only speak for a role, which keeps the trees from learning one wiki's quirks.
SIGNS = {
    "references": ("has_reference_lists", "only_templates"),
    "notes": ("has_grouped_lists",),
    "see_also": ("linked_share", "link_items_per_item"),
    "external_links": ("url_items_per_item",),
    "further_reading": ("has_isbns", "years", "italics_per_item"),
}


def train_roles(examples: Examples) -> RoleModel:
    is_appendix = examples.labels.any(axis=1)
    signs = dict.fromkeys(("cosine", "lead", "has_reference_lists", "url_items_per_item"), 1)
    signs["is_blank"] = -1
    trees = {APPENDIX: _trees(examples, is_appendix, signs, 150, max_depth=5, eta=0.1)}
    appendices = examples.where(is_appendix)
    for role, shares in zip(ROLES, appendices.labels.T, strict=True):
        signs = dict.fromkeys((f"cosine_{role}", f"lead_{role}", *SIGNS[role]), 1)
        trees[role] = _trees(appendices, shares, signs, 90, eta=0.1)
    return RoleModel(trees)


def _trees(
    examples: Examples, targets: np.ndarray, signs: dict[str, int], count: int, **more: float
) -> Trees:
    features = {name: signs.get(name, 0) for name in FEATURES}
    rows = TrainingRows(
        features=features, rows=examples.rows, is_right=targets, weights=examples.weights
    )
    return train_trees(rows, count, min_child_weight=10, colsample_bytree=0.3, max_bin=64, **more)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--work", type=Path, default=Path("build/roles"), help="a scratch folder")
    parser.add_argument("--encoders", nargs="+", default=[NO_ENCODER, MINILM, LABSE])
    arguments = parser.parse_args()
    show_progress()
    wikis = list(read_wikis(arguments.data, arguments.work))
    for encoder in map(Encoder, arguments.encoders):
        train_roles(training_examples(wikis, encoder)).save(bundled_file(encoder))
        print(f"Trained {bundled_file(encoder)}")


if __name__ == "__main__":
    main()
