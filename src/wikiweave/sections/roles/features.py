"""The row that the role model reads for each of a wiki's titles."""

import numpy as np

from wikiweave.sections.roles.contents import CONTENTS
from wikiweave.sections.roles.wording import KINDS
from wikiweave.trees.choice import Array
from wikiweave.vectors.groups import Floats

# Beyond this many articles, more do not make a title's contents any surer.
ENOUGH_ARTICLES = 30
FREQUENCY = ("articles", "commonest", "frequency", "rank")
WORDING = (
    *(f"cosine_{kind}" for kind in KINDS),
    *(f"lead_{kind}" for kind in KINDS),
    *("cosine", "lead", "wiki_cosine"),
)
# Wikis differ in these habits, so each is also given less its mean over the wiki's sections.
HABITS = ("article_has_footnotes", "empty_before", "empty_after", "footnote_list_before")
# A wiki has one customary title for each kind of section, which has most sections of that kind.
SECTION_KINDS = ("is_empty", "has_reference_lists", "link_items_per_item", "url_items_per_item")
FEATURES = (
    *(*FREQUENCY, *WORDING, *CONTENTS),
    *(f"{name}_lift" for name in HABITS),
    *(f"{name}_against_most" for name in SECTION_KINDS),
)


def feature_rows(articles: Array, cosines: Floats, contents: Floats | None = None) -> Floats:
    """A column for each of `FEATURES`. A title with 0 articles changes no other title's row."""
    if contents is None:
        contents = np.full((len(articles), len(CONTENTS)), np.nan, np.float32)
    of_title = frequency_rows(articles), wording_rows(articles, cosines)
    return np.column_stack([*of_title, content_rows(articles, contents)])


def frequency_rows(articles: Array) -> Floats:
    counts = np.where(articles > 0, articles, np.nan)
    most = np.where(articles > 0, articles.max(initial=0), np.nan)
    # Ties share their mean rank.
    falling = np.sort(-articles.astype(np.int64))
    ends = (np.searchsorted(falling, -counts, side) for side in ("left", "right"))
    ranks = np.where(articles > 0, (1 + sum(ends)) / 2, np.nan)
    capped = np.minimum([counts, most], ENOUGH_ARTICLES)
    # Capped too, as a large wiki's rare titles are rarer than any in training.
    frequency = np.maximum(np.log(counts / most), -6)
    return np.column_stack([*capped, frequency, np.minimum(ranks, 300)]).astype(np.float32)


def wording_rows(articles: Array, cosines: Floats) -> Floats:
    second, first = np.sort(cosines, axis=1)[:, -2:].T
    leads = cosines - np.where(cosines == first[:, None], second[:, None], first[:, None])
    nearest = cosines[:, :-1].max(axis=1)
    # A wiki's commonest titles are mostly appendices, so this says if the encoder can read it.
    weights = articles.astype(np.float64) ** 2
    wiki = np.where(articles > 0, nearest @ weights / max(weights.sum(), 1), np.nan)
    columns = [cosines, leads, nearest, nearest - cosines[:, -1], wiki]
    return np.column_stack(columns).astype(np.float32)


def content_rows(articles: Array, contents: Floats) -> Floats:
    habits = contents[:, [CONTENTS.index(name) for name in HABITS]]
    usual = articles @ np.nan_to_num(habits) / np.maximum(articles @ np.isfinite(habits), 1)
    held = articles[:, None] * contents[:, [CONTENTS.index(name) for name in SECTION_KINDS]]
    against_most = held / np.nan_to_num(held).max(axis=0, initial=1)
    return np.column_stack([contents, habits - usual, against_most]).astype(np.float32)
