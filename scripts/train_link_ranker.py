"""Train the trees that are bundled for `links suggest`.

They learn from the validation articles, which the link model and the anchor statistics have not
seen. Each article counts three times: with all that its wiki knows, as if the wiki had no links,
and as if nothing were known of the wiki.
"""

import argparse
from dataclasses import replace

import numpy as np

from benchmarks.linked_articles import linked_articles
from wikiweave.corpus.articles.wiki_titles import WikiTitles
from wikiweave.corpus.sites.site import site_for
from wikiweave.links.data.paragraphs import Split
from wikiweave.links.model.checkpoints import load_model
from wikiweave.links.run_folder import open_run
from wikiweave.links.suggestions.candidates import Text, Vocabulary, find_spans
from wikiweave.links.suggestions.encoded_text import EncodedText
from wikiweave.links.suggestions.features import FEATURES, measure
from wikiweave.links.suggestions.ranker import RANKER_FILE
from wikiweave.links.suggestions.wiki import Wiki
from wikiweave.trees.training import TrainingRows, train_trees
from wikiweave.vectors.words import word_spans
from wikiweave.workspace.folder import open_workspace

TREES = 150
PARAMETERS = {"eta": 0.1, "max_depth": 5, "min_child_weight": 10, "colsample_bytree": 0.8}
# Or a few long articles would supply most of the rows.
MAX_CHARACTERS = 8_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", help="trained with validation = true")
    parser.add_argument("workspace")
    arguments = parser.parse_args()
    run, ws = open_run(arguments.run), open_workspace(arguments.workspace)
    if not run.config.validation:
        parser.error("the run has seen the validation articles")
    model, vocabulary = load_model(run), Vocabulary.of(run)
    features, labels = [], list[bool]()
    for lang in run.examples:
        known = Wiki.of(ws, lang, Split.training(validation=True))
        for article in linked_articles(ws, lang, Split.scoring(validation=True), MAX_CHARACTERS):
            words = word_spans(article.text)
            text = Text(article.text, words, EncodedText.of(model, article.text, words))
            # The vocabulary's own titles are English, so that wiki is never quite unknown.
            unknown = [] if lang == "en" else [Wiki(WikiTitles(lang), site_for(lang))]
            for wiki in known, replace(known, anchor_concepts=None), *unknown:
                spans = find_spans(text, wiki, vocabulary)
                kept = [index for index, s in enumerate(spans) if s.concept != article.concept]
                features.append(measure(spans, text, wiki, vocabulary)[kept])
                labels += (article.has_link(spans[i].concept, spans[i].phrase) for i in kept)
    rows, weights = np.concatenate(features), np.ones(len(labels))
    data = TrainingRows(features=FEATURES, rows=rows, is_right=np.array(labels), weights=weights)
    train_trees(data, TREES, **PARAMETERS).save(RANKER_FILE)
    print(f"Trained on {len(labels):,} spans, of which editors linked {sum(labels):,}.")


if __name__ == "__main__":
    main()
