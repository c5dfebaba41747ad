"""Train one encoder's detector of new sentences, on X-PARADE's dev split and on whole articles."""

import csv
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks.matched_pairs import LABELS
from benchmarks.x_parade import read_paragraphs
from scripts.labelled_articles import TrainingSplit, training_splits
from wikiweave.corpus.articles.outline import Outline
from wikiweave.sections.novelty.detector import Sentences, detector_file
from wikiweave.sections.novelty.features import FEATURES
from wikiweave.trees.model import Trees
from wikiweave.trees.training import TrainingRows, train_trees
from wikiweave.vectors.encoders import Encoder

NEW_SHARES = {"new": 1, "partly": 0.5, "said": 0}
USUAL_WORDS = 25
# Most sentences of whole articles are new, but to mark one that is said wastes an editor's time.
SAID_WEIGHT = 6
TREES = 250
Examples = tuple[np.ndarray, np.ndarray, np.ndarray]
"""Rows, the share of each sentence that is new, and weights."""


def from_paragraphs(data: Path, encoder: Encoder) -> Iterator[Examples]:
    for paragraph in read_paragraphs(data, "dev"):
        ours, theirs = (Sentences.of([t], encoder) for t in (paragraph.text, paragraph.premise))
        tokens = np.array([paragraph.within([sentence]) for sentence in ours.texts])
        counts = np.maximum(tokens.sum(axis=1), 1)
        yield (
            ours.rows(theirs, None),
            (tokens & paragraph.is_new).sum(1) / counts,
            counts / USUAL_WORDS,
        )


def from_articles(splits: Sequence[TrainingSplit], encoder: Encoder) -> Iterator[Examples]:
    pairs = {
        (split.name, pair.concept, pair.source.lang, pair.target.lang): (pair, split.advisor)
        for split in splits
        for pair in split.pairs
    }
    with (LABELS / "sentences.tsv").open() as lines:
        for row in csv.DictReader(lines, delimiter="\t", restval=""):
            languages = row["source_lang"], row["target_lang"]
            pair, advisor = pairs[row["split"], row["concept"], *languages]
            shares = {
                code: share for kind, share in NEW_SHARES.items() for code in row[kind].split()
            }
            ours = Sentences.of(
                [Outline(pair.source).text(top) for top in sorted(dict(pair.sure))], encoder
            )
            theirs = Sentences.of([section.text for section in pair.target.sections], encoder)
            codes = (f"{zlib.crc32(sentence.encode()):08x}" for sentence in ours.texts)
            truth = np.array([shares.get(code, np.nan) for code in codes])
            rows, known = ours.rows(theirs, advisor.titles.clues.dictionary(languages)), truth >= 0
            yield rows[known], truth[known], np.interp(truth[known], (0, 0.5), (SAID_WEIGHT, 1))/2


def fit(found: Sequence[Examples]) -> Trees:
    rows, shares, weights = map(np.concatenate, zip(*found, strict=True))
    data = TrainingRows(features=FEATURES, rows=rows, is_right=shares, weights=weights)
    return train_trees(data, TREES, eta=0.04, min_child_weight=5, colsample_bytree=0.5, max_bin=64)


def main() -> None:
    data, splits = training_splits(__doc__)
    encoder = splits[0].advisor.encoder.encoder
    found = [*from_paragraphs(data, encoder), *from_articles(splits, encoder)]
    fit(found).save(detector_file(encoder.name))


if __name__ == "__main__":
    main()
