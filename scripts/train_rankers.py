"""Retrain the section-title rankers that ship in the package."""

import argparse
import logging
from pathlib import Path

from wikiweave.corpus.build import build_corpus
from wikiweave.engine.local import Engine
from wikiweave.sections.align import shipped_ranker
from wikiweave.sections.evidence import PairTables
from wikiweave.sections.examples import CORPUS_WEIGHT, examples_of, fit_ranker, lexicon_examples
from wikiweave.sections.labels import by_pair, read_labels
from wikiweave.sections.statistics import count_titles, encode_titles
from wikiweave.sections.word_lists import read_lexicons
from wikiweave.vectors.encoders import NO_ENCODER, Encoder
from wikiweave.vectors.models import LABSE, MINILM
from wikiweave.workspace.folder import update_workspace
from wikiweave.workspace.recipe import PACKAGE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True, help="dumps and a concept table")
    parser.add_argument("--labels", type=Path, required=True)
    parser.add_argument("--lexicon", type=Path, required=True)
    parser.add_argument("--workspace", type=Path, required=True, help="a scratch folder")
    arguments = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("wikiweave").setLevel(logging.INFO)

    labels = read_labels(arguments.labels)
    languages = set(build_corpus(arguments.corpus, arguments.workspace).languages)
    in_corpus = {pair: found for pair, found in by_pair(labels).items() if set(pair) <= languages}
    for encoder in map(Encoder, (NO_ENCODER, MINILM, LABSE)):
        examples = lexicon_examples(read_lexicons(arguments.lexicon, encoder), labels)
        with update_workspace(arguments.workspace) as ws:
            count_titles(ws, Engine(), list(in_corpus))
            encode_titles(ws, encoder, sorted({lang for pair in in_corpus for lang in pair}))
        for pair, found in in_corpus.items():
            examples += examples_of(PairTables.of(ws, *pair).load(), found, CORPUS_WEIGHT)
        fit_ranker(examples).save(PACKAGE / shipped_ranker(encoder.name))
        print(f"Trained {shipped_ranker(encoder.name)} on {len(examples):,} queries")


if __name__ == "__main__":
    main()
