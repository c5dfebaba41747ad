"""Train the trees that are bundled for `links suggest` and `links annotate`.

They learn from the validation articles, which the link model and the anchor statistics have not
seen. Each article counts several times: with all that its wiki knows, as if the wiki had never
linked some concepts, as if it had no links, and as if nothing were known of it.
"""

import argparse
import json
import zlib
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import get_args

import numpy as np
from scipy.optimize import minimize

from benchmarks.linked_articles import LinkedArticle, linked_articles
from scripts.invented_names import with_invented_names
from scripts.link_labels import labels_of
from wikiweave.corpus.articles.wiki_titles import WikiTitles
from wikiweave.corpus.sites.site import site_for
from wikiweave.links.data.paragraphs import Split
from wikiweave.links.mentions.features import FEATURES
from wikiweave.links.mentions.finder import Measured, MentionFinder
from wikiweave.links.mentions.ranker import Question, ranker_file
from wikiweave.links.mentions.senses import SENSE_FEATURES, SENSE_FILE, rival_groups, sense_rows
from wikiweave.links.mentions.wiki import Wiki
from wikiweave.links.mentions.words import Words
from wikiweave.trees.training import TrainingRows, train_trees

TREES = 300
PARAMETERS = {"eta": 0.06, "max_depth": 6, "min_child_weight": 10, "colsample_bytree": 0.6}
# Or a few long articles would supply most of the rows.
MAX_CHARACTERS = 8_000
WEIGHTS = {"known": 1, "forgetful": 0.3, "without links": 0.5, "unknown": 0.2}
Example = tuple[str, LinkedArticle, Measured]


def is_forgotten(concept: str) -> bool:
    return zlib.crc32(concept.encode()) % 3 == 0


@dataclass(frozen=True)
class ForgetfulWiki(Wiki):
    def concepts_linked(self, phrases: Collection[str]) -> dict[str, Counter[str]]:
        found = super().concepts_linked(phrases).items()
        kept = {
            p: Counter({c: n for c, n in own.items() if not is_forgotten(c)}) for p, own in found
        }
        return {phrase: own for phrase, own in kept.items() if own}

    def links_to(self, concepts: Collection[str]) -> Counter[str]:
        return super().links_to([concept for concept in concepts if not is_forgotten(concept)])


def measured_articles(finder: MentionFinder, lang: str) -> Iterator[Example]:
    split = Split.scoring(validation=True)
    articles = list(linked_articles(finder.ws, lang, split, MAX_CHARACTERS))
    yield from _in_each_wiki(finder, lang, articles)
    yield from invented_examples(finder, lang, articles)


def invented_examples(
    finder: MentionFinder, lang: str, articles: list[LinkedArticle]
) -> Iterator[Example]:
    """Only the spans inside the chosen links, as the excerpts' other links are left out."""
    for name, article, (words, spans, features) in _in_each_wiki(
        finder, lang, list(with_invented_names(articles))
    ):
        ranges = enumerate(span.range_in(words) for span in spans)
        kept = [n for n, (a, b) in ranges if any(k[0] <= a and b <= k[1] for k in article.links)]
        yield name, article, Measured(words, [spans[n] for n in kept], features[kept])


def _in_each_wiki(
    finder: MentionFinder, lang: str, articles: list[LinkedArticle]
) -> Iterator[Example]:
    texts, known = finder.read([Words(article.text) for article in articles]), finder.wiki(lang)
    wikis = {
        "known": known,
        "forgetful": ForgetfulWiki(known.titles, known.site, known.anchor_concepts, known.usage),
        "without links": replace(known, anchor_concepts=None),
    }
    # The vocabulary's own titles are English, so that wiki is never quite unknown.
    wikis |= {} if lang == "en" else {"unknown": Wiki(WikiTitles(lang), site_for(lang))}
    vocabulary = finder.vocabulary
    for name, wiki in wikis.items():
        rows = {
            c: row
            for c, row in vocabulary.rows.items()
            if name != "forgetful" or not is_forgotten(c)
        }
        measured = finder.measure(texts, wiki, replace(vocabulary, rows=rows))
        yield from ((name, *pair) for pair in zip(articles, measured, strict=True))


def training_rows(examples: list[Example], question: Question) -> TrainingRows:
    labels = np.concatenate([labels_of(article, m, question) for _, article, m in examples])
    weights = np.concatenate([np.full(len(m.spans), WEIGHTS[name]) for name, _, m in examples])
    rows, is_known = np.concatenate([m.features for *_, m in examples]), ~np.isnan(labels)
    return TrainingRows(
        features=FEATURES, rows=rows[is_known], is_right=labels[is_known], weights=weights[is_known]
    )


def sense_weights(examples: list[Example]) -> dict[str, float]:
    """Fit a softmax over rivals, to the ambiguous words that editors linked to one of them."""
    groups, answers, weights = [], [], []
    for name, article, measured in examples:
        links = set(article.links)
        for rows in rival_groups(measured):
            spans = (measured.spans[row] for row in rows)
            if any(right := [(*s.range_in(measured.words), s.concept) in links for s in spans]):
                groups.append(sense_rows(measured.features[rows]))
                answers += right
                weights.append(WEIGHTS[name])
    features, starts = np.concatenate(groups), np.cumsum([0, *map(len, groups[:-1])])

    def loss(own: np.ndarray) -> float:
        scores = features @ own
        return weights @ (np.logaddexp.reduceat(scores, starts) - scores[answers]) + own @ own / 2

    best = minimize(loss, np.zeros(len(SENSE_FEATURES))).x
    return dict(zip(SENSE_FEATURES, best.round(3).tolist(), strict=True))


def train(examples: list[Example]) -> None:
    SENSE_FILE.write_text(json.dumps(sense_weights(examples), indent=1) + "\n")
    for question in get_args(Question):
        data = training_rows(examples, question)
        train_trees(data, TREES, **PARAMETERS).save(ranker_file(question))
        print(f"{question}: {data.is_right.sum():,.0f} of {len(data.rows):,} spans are right.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", help="trained with validation = true")
    parser.add_argument("workspace")
    arguments = parser.parse_args()
    finder = MentionFinder(arguments.run, arguments.workspace)
    if not finder.run.config.validation:
        parser.error("the run has seen the validation articles")
    train([found for lang in finder.run.examples for found in measured_articles(finder, lang)])


if __name__ == "__main__":
    main()
