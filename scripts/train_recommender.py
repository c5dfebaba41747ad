"""Train the bundled recommender, by taking sections out of articles and asking for them back."""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from benchmarks.matched_pairs import without
from scripts.labelled_articles import TrainingSplit, training_splits
from wikiweave.corpus.articles.outline import Outline
from wikiweave.corpus.articles.version import ArticleVersion
from wikiweave.languages import title_key
from wikiweave.progress import progress
from wikiweave.sections.advice.advisor import Advisor
from wikiweave.sections.advice.topic_features import FEATURES
from wikiweave.sections.advice.topics import RECOMMENDER
from wikiweave.trees.model import Trees
from wikiweave.trees.training import TrainingRows, train_trees

# A rarer title was aligned by the very article that it is taken out of.
MIN_ARTICLES = 3
MAX_VERSIONS = 4
ONE_VERSION, NO_VERSION, UNWRITTEN = 0.25, 0.05, 0.12
SHARES_REMOVED = 0.15, 0.15, 0.3, 0.7
TREES = 250
Examples = tuple[np.ndarray, np.ndarray]


def examples_of(own: ArticleVersion, advisor: Advisor, rng: random.Random) -> Iterator[Examples]:
    others = advisor.versions(own.title, own.lang).others
    count = rng.choices([0, 1, MAX_VERSIONS], [NO_VERSION, ONE_VERSION, 1 - ONE_VERSION])[0]
    encoded = [advisor.encoder.encode(v) for v in rng.sample(others, min(count, len(others)))]
    whole, usages = Outline(own), advisor.titles.usages(own.lang)
    for _ in range(2):
        tops = rng.sample(whole.tops, 1 + int(rng.choice(SHARES_REMOVED) * len(whole.tops)))
        places = {place for top in tops for place in whole.subtree(top)}
        article = without(own, places)
        if rng.random() < UNWRITTEN:
            places, article = (
                range(1, len(own.sections)),
                ArticleVersion.unread(own.lang, own.title),
            )

        gaps = advisor.gaps(advisor.encoder.encode(article), encoded)
        keys = list(map(title_key, gaps.candidate_titles))
        if keys:
            is_removed = np.isin(keys, [title_key(whole.heading(place)) for place in places])
            is_rare = np.array(
                [key not in usages or usages[key].articles < MIN_ARTICLES for key in keys]
            )
            kept = ~(is_removed & is_rare)
            yield gaps.rows()[kept], is_removed[kept]


def examples_by_article(splits: Sequence[TrainingSplit]) -> Iterator[list[Examples]]:
    rng = random.Random(0)
    with progress("Removing sections", sum(len(split.pairs) for split in splits)) as advance:
        for split in splits:
            for pair in split.pairs:
                yield list(examples_of(pair.target, split.advisor, rng))
                advance(1)


def fit(found: Sequence[Examples]) -> Trees:
    rows, is_removed = map(np.concatenate, zip(*found, strict=True))
    weights = np.ones(len(rows))
    data = TrainingRows(features=FEATURES, rows=rows, is_right=is_removed, weights=weights)
    return train_trees(data, TREES, eta=0.04)


def main() -> None:
    _, splits = training_splits(__doc__)
    fit([found for own in examples_by_article(splits) for found in own]).save(RECOMMENDER)


if __name__ == "__main__":
    main()
