"""Train one encoder's detector of new sentences, on X-PARADE's dev split and on whole articles."""

import csv
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.matched_pairs import LABELS
from benchmarks.x_parade import read_paragraphs
from scripts.labelled_articles import TrainingSplit, training_splits
from wikiweave.corpus.articles.outline import Outline
from wikiweave.progress import progress
from wikiweave.sections.novelty.detector import (
    FEATURES,
    SentenceEvidence,
    Sentences,
    detector_file,
)
from wikiweave.trees.model import Trees
from wikiweave.trees.training import TrainingRows, train_trees
from wikiweave.vectors.encoders import Encoder

NEW_SHARES = {"new": 1, "partly": 0.5, "said": 0}
USUAL_WORDS = 25
# Most sentences of whole articles are new, but to mark one that is said wastes an editor's time.
SAID_WEIGHT, OTHER_WEIGHT = 3, 0.5
TREES = 300


class Example(NamedTuple):
    evidence: SentenceEvidence
    shares: np.ndarray
    """Of each sentence's words that are new. NaN if it has no label."""
    weights: np.ndarray


def from_paragraphs(data: Path, encoder: Encoder) -> Iterator[Example]:
    for paragraph in read_paragraphs(data, "dev"):
        ours, theirs = (Sentences.of([t], encoder) for t in (paragraph.text, paragraph.premise))
        tokens = np.array([paragraph.within([sentence]) for sentence in ours.texts])
        counts = np.maximum(tokens.sum(axis=1), 1)
        shares = (tokens & paragraph.is_new).sum(axis=1) / counts
        yield Example(SentenceEvidence(ours, theirs, None), shares, counts / USUAL_WORDS)


def from_articles(splits: Sequence[TrainingSplit], encoder: Encoder) -> Iterator[Example]:
    pairs = {
        (split.name, pair.concept, pair.source.lang, pair.target.lang): (pair, split.advisor)
        for split in splits
        for pair in split.pairs
    }
    with (LABELS / "sentences.tsv").open() as lines:
        for row in csv.DictReader(lines, delimiter="\t", restval=""):
            languages = row["source_lang"], row["target_lang"]
            pair, advisor = pairs[row["split"], row["concept"], *languages]
            matched = [Outline(pair.source).text(top) for top in sorted(dict(pair.sure))]
            ours = Sentences.of(matched, encoder)
            theirs = Sentences.of([section.text for section in pair.target.sections], encoder)
            labels = {code: NEW_SHARES[kind] for kind in NEW_SHARES for code in row[kind].split()}
            codes = (f"{zlib.crc32(sentence.encode()):08x}" for sentence in ours.texts)
            shares = np.array([labels.get(code, np.nan) for code in codes])
            evidence = SentenceEvidence(ours, theirs, advisor.titles.clues.dictionary(languages))
            yield Example(evidence, shares, np.where(shares == 0, SAID_WEIGHT, OTHER_WEIGHT))


def close_rows(examples: Sequence[Example], first: Trees, encoder: Encoder) -> Iterator[np.ndarray]:
    """Only labelled sentences are worth reading."""
    with progress("Reading closely", len(examples)) as advance:
        for evidence, shares, _ in examples:
            estimates = first.probabilities(evidence.quick_rows())
            yield evidence.rows(np.where(np.isnan(shares), np.inf, estimates), encoder)
            advance(1)


def fit(examples: Sequence[Example], rows: Sequence[np.ndarray]) -> Trees:
    _, *columns = zip(*examples, strict=True)
    shares, weights = map(np.concatenate, columns)
    known = ~np.isnan(shares)
    data = TrainingRows(
        features=FEATURES,
        rows=np.concatenate(rows)[known],
        is_right=shares[known],
        weights=weights[known],
    )
    return train_trees(data, TREES, eta=0.04, min_child_weight=8, colsample_bytree=0.5, max_bin=64)


def main() -> None:
    data, splits = training_splits(__doc__)
    encoder = splits[0].advisor.encoder.encoder
    examples = [*from_paragraphs(data, encoder), *from_articles(splits, encoder)]
    quick = [example.evidence.quick_rows() for example in examples]
    close = list(close_rows(examples, fit(examples, quick), encoder))
    fit(2 * examples, [*quick, *close]).save(detector_file(encoder.name))


if __name__ == "__main__":
    main()
