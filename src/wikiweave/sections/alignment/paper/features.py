"""The features of the section paper's local classifier, over titles that co-occur.

Counts and sums are divided by the language pair's largest, so that a classifier trained on one
corpus serves another.
"""

from collections.abc import Iterator

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from wikiweave.sections.ranking.cooccurrence import Cooccurrence
from wikiweave.sections.ranking.feature_rows import FeatureRows, FeatureSet
from wikiweave.sections.ranking.lexicon import Lexicon
from wikiweave.sections.ranking.wikis import Wikis
from wikiweave.vectors.arrays import Indices, chunks
from wikiweave.vectors.groups import Values, ranks_within, share
from wikiweave.workspace.pairs import Pair

CELLS_PER_SOURCE = 4096
SIMILARITIES = (
    *("wikidata_cosine", "identical_cosine"),
    *("content_cosine_mean", "content_cosine_median", "shared_links_mean", "shared_links_median"),
)
MEASURES = ("length", "length_share", "links", "link_density", "position", "relative_position")
STATISTICS = [f"{name}_{how}" for name in MEASURES for how in ("mean", "median")]
FEATURES = {
    **dict.fromkeys((*SIMILARITIES, "content_cosine_sum", "shared_links_sum"), 1),
    **dict.fromkeys(("cooccurrence", "cooccurrence_idf", "reverse_cooccurrence_idf"), 1),
    **dict.fromkeys(("cooccurrence_rank", "cooccurrence_idf_rank", "edit_distance"), -1),
    **{f"{name}_difference": 0 for name in ("rank", *STATISTICS)},
}


def paper_rows(wikis: Wikis, pair: Pair, sources: Indices | None) -> Iterator[FeatureRows]:
    source, target = map(wikis.lexicon, pair)
    counts = wikis.cooccurrence(*pair)
    of_pairs = _pair_features(counts)
    wanted = np.flatnonzero(source.is_source)
    wanted = wanted if sources is None else np.intersect1d(wanted, sources)
    for rows in chunks(wanted, CELLS_PER_SOURCE):
        if (chosen := np.isin(counts.source, rows)).any():
            s, t = counts.source[chosen], counts.target[chosen]
            columns = {name: values[chosen] for name, values in of_pairs.items()}
            columns |= {
                f"{name}_rank": np.log1p(ranks_within(s, of_pairs[name][chosen]))
                for name in ("cooccurrence", "cooccurrence_idf")
            }
            columns["edit_distance"] = _edit_distances(source, s, target, t)
            columns["rank_difference"] = target.log_rank[t] - source.log_rank[s]
            columns |= {
                f"{name}_difference": target.statistics[name][t] - values[s]
                for name, values in source.statistics.items()
            }
            yield FeatureRows.of(s, t, {name: columns[name] for name in FEATURES})


TRANSLATIONS = FeatureSet(FEATURES, paper_rows)


def _pair_features(counts: Cooccurrence) -> dict[str, Values]:
    """The features that come from the articles that have both titles."""
    together, shared = counts["articles"], counts["shared_articles"]
    # As stop words are, titles that nearly every article has are discounted.
    source_idf, target_idf = (
        np.log((1 + shared) / counts[f"{side}_articles"]) for side in ("source", "target")
    )
    totals = {
        "content_cosine_sum": counts["content_cosine_sum"],
        "shared_links_sum": counts["shared_links_sum"],
        "cooccurrence": together,
    }
    return {
        **{name: counts[name] for name in SIMILARITIES},
        **{name: share(v, np.fmax.reduce(v, initial=0)) for name, v in totals.items()},
        "cooccurrence_idf": together / counts["source_articles"] * target_idf,
        "reverse_cooccurrence_idf": together / counts["target_articles"] * source_idf,
    }


def _edit_distances(source: Lexicon, s: Indices, target: Lexicon, t: Indices) -> Values:
    first, second = [source.keys[row] for row in s], [target.keys[row] for row in t]
    return np.asarray(process.cpdist(first, second, scorer=Levenshtein.normalized_distance))
