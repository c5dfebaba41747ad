"""Retrain the section-title models that ship in the package."""

import argparse
import logging
from itertools import product
from pathlib import Path

from wikiweave.corpus.build import build_corpus
from wikiweave.engine.local import Engine
from wikiweave.sections.alignment.align import gather_evidence, with_synonyms
from wikiweave.sections.evaluation.lexicons import listed_wikis, read_lexicons
from wikiweave.sections.labels.files import answers_of, read_label_file
from wikiweave.sections.ranking.global_model import STARTING_RULES
from wikiweave.sections.ranking.training import (
    CORPUS_WEIGHT,
    LabelledWikis,
    train_ranker,
    with_learned_rules,
)
from wikiweave.sections.settings import AlignSettings
from wikiweave.vectors.encoders import NO_ENCODER
from wikiweave.vectors.models import LABSE, MINILM
from wikiweave.workspace.folder import update_workspace
from wikiweave.workspace.pairs import all_pairs

KINDS = {
    "paper": AlignSettings(preset="paper"),
    "spelling": AlignSettings(encoder=NO_ENCODER),
    "other": AlignSettings(encoder=MINILM),
    "labse": AlignSettings(encoder=LABSE),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True, help="dumps and a concept table")
    parser.add_argument("--labels", type=Path, required=True)
    parser.add_argument("--lexicon", type=Path, required=True)
    parser.add_argument("--workspace", type=Path, required=True, help="a scratch folder")
    parser.add_argument("--only", choices=KINDS, nargs="+", default=list(KINDS))
    arguments = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("wikiweave").setLevel(logging.INFO)

    answers = answers_of(read_label_file(arguments.labels))
    build_corpus(arguments.corpus, arguments.workspace)
    for settings in map(KINDS.__getitem__, arguments.only):
        with update_workspace(arguments.workspace) as ws:
            setup = gather_evidence(ws, Engine(), settings, all_pairs(ws.languages))
        method, ranked = setup.method, with_synonyms(all_pairs(ws.languages))
        wikis = setup.wikis(ws, ranked).load()
        sets = [LabelledWikis(wikis, method.features, ranked, answers, CORPUS_WEIGHT)]
        if encoder := method.encoder(settings):
            wikis = listed_wikis(read_lexicons(arguments.lexicon, encoder))
            listed = list(product(wikis.sizes, repeat=2))
            sets.append(LabelledWikis(wikis, method.features, listed, answers))
        ranker = train_ranker(sets)
        for inference in STARTING_RULES:
            ranker = with_learned_rules(ranker, sets, inference)
        method.bundled_ranker(settings).write_text(ranker.to_json(), encoding="utf-8")
        print(f"Trained {method.bundled_ranker(settings)}")


if __name__ == "__main__":
    main()
