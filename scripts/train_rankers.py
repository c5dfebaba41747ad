"""Retrain the section-title models that ship in the package."""

import argparse
import logging
from itertools import product
from pathlib import Path

from wikiweave.corpus.build import build_corpus
from wikiweave.engine.local import Engine
from wikiweave.sections.align import Request, gather_evidence, with_synonyms
from wikiweave.sections.evaluation.word_lists import listed_wikis, read_lexicons
from wikiweave.sections.labels import answers_of, read_label_file
from wikiweave.sections.ranking.global_model import STARTING_RULES
from wikiweave.sections.stages.stored import StoredWikis
from wikiweave.sections.training import CORPUS_WEIGHT, LabelledWikis, fit_model, with_learned_rules
from wikiweave.storage import PACKAGE
from wikiweave.vectors.encoders import NO_ENCODER
from wikiweave.vectors.models import LABSE, MINILM
from wikiweave.workspace.folder import update_workspace
from wikiweave.workspace.pairs import chosen_pairs

KINDS = {
    "paper": Request.of(preset="paper"),
    "spelling": Request.of(NO_ENCODER),
    "other": Request.of(MINILM),
    "labse": Request.of(LABSE),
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
    for request in map(KINDS.__getitem__, arguments.only):
        with update_workspace(arguments.workspace) as ws:
            pairs = chosen_pairs(ws, None)
            settings = gather_evidence(ws, Engine(), request, pairs)
        ranked = with_synonyms(pairs)
        wikis = StoredWikis.for_ranking(ws, settings, ranked).load()
        sets = [LabelledWikis(wikis, settings.preset, ranked, answers, CORPUS_WEIGHT)]
        if request.encoder:
            wikis = listed_wikis(read_lexicons(arguments.lexicon, request.encoder))
            listed = list(product(wikis.sizes, repeat=2))
            sets.append(LabelledWikis(wikis, settings.preset, listed, answers))
        model = fit_model(sets)
        for inference in STARTING_RULES:
            model = with_learned_rules(model, sets, inference)
        (PACKAGE / settings.shipped_model).write_text(model.to_json())
        print(f"Trained {settings.shipped_model}")


if __name__ == "__main__":
    main()
