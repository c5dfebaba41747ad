"""Retrain the section-title models that ship in the package."""

import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import product
from pathlib import Path
from unittest.mock import patch

from benchmarks.command import argument_parser, show_progress
from benchmarks.published_titles import Published, with_asked_titles
from scripts.training_wikis import LabelledCorpus, labelled_corpora
from wikiweave.engine.local import Engine
from wikiweave.sections.alignment import pair_evidence
from wikiweave.sections.alignment.align import gather_evidence, with_synonyms
from wikiweave.sections.alignment.setup import METHODS
from wikiweave.sections.evaluation.lexicons import with_new_wiki
from wikiweave.sections.labels.files import Answers
from wikiweave.sections.ranking.global_model import STARTING_RULES
from wikiweave.sections.ranking.training import (
    CORPUS_WEIGHT,
    LabelledWikis,
    train_ranker,
    with_learned_rules,
)
from wikiweave.sections.ranking.wikis import Wikis, listed_wikis
from wikiweave.sections.settings import AlignSettings
from wikiweave.vectors.encoders import NO_ENCODER, Encoder
from wikiweave.vectors.models import LABSE, MINILM
from wikiweave.workspace.folder import update_workspace
from wikiweave.workspace.pairs import Pair, all_pairs

KINDS = {
    "paper": AlignSettings(preset="paper"),
    "spelling": AlignSettings(encoder=NO_ENCODER),
    "other": AlignSettings(encoder=MINILM),
    "labse": AlignSettings(encoder=LABSE),
}
FEATURES = METHODS["default"].features
# The weight of a query, where an editor's on the published lexicon has 1.
EDITORS_WEIGHT, EDITORS_WITHOUT_PIVOTS_WEIGHT = 5.0, 1.0
WITH_PIVOTS = ("slice", "disguised")
WEIGHTS = {"slice": 1.0, "disguised": 0.4} | dict.fromkeys(("tiny", "tiny related", "tiniest"), 0.6)
OTHER_WEIGHT = 0.3
UNSEEN_WEIGHT = 0.25
NEW_WIKI_WEIGHT = 0.6
UNSEEN_ONE_IN = {"slice": 2, "disguised": 2, "floored": 1}
MOST_ARTICLES_OF_UNSEEN = 20


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--scratch", type=Path, required=True, help="a folder for the workspaces")
    parser.add_argument("--only", choices=KINDS, nargs="+", default=list(KINDS))
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    show_progress()
    published, engine = Published(arguments.data / "sections"), Engine(arguments.jobs)
    corpora = labelled_corpora(arguments.data / "slice", arguments.scratch)
    for settings in map(KINDS.__getitem__, arguments.only):
        method, sets = METHODS[settings.preset], list(_sets(settings, published, corpora, engine))
        ranker = train_ranker(sets)
        for inference in STARTING_RULES:
            ranker = with_learned_rules(ranker, sets, inference)
        method.bundled_ranker(settings).write_text(ranker.to_json(), encoding="utf-8")
        print(f"Trained {method.bundled_ranker(settings)}")


def _sets(
    settings: AlignSettings,
    published: Published,
    corpora: Mapping[str, LabelledCorpus],
    engine: Engine,
) -> Iterator[LabelledWikis]:
    """The global model's weights are learned on the first."""
    method, real = METHODS[settings.preset], _wikis(corpora["slice"], settings, engine)
    pairs = with_synonyms(all_pairs(list(real.sizes)))
    weight = EDITORS_WEIGHT if method.features.translations.has_network else CORPUS_WEIGHT
    yield LabelledWikis(real, method.features, pairs, published.answers, weight)
    if encoder := method.encoder(settings):
        # Two wikis alone have no pivots.
        yield _labelled(replace(real, hubs=[]), published.answers, EDITORS_WITHOUT_PIVOTS_WEIGHT)
        yield from _from_lexicon(published, encoder)
        for name, corpus in corpora.items():
            yield from _from_corpus(name, _wikis(corpus, settings, engine), corpus.answers, encoder)


def _wikis(corpus: LabelledCorpus, settings: AlignSettings, engine: Engine) -> Wikis:
    settings = settings.updated(max_titles=corpus.max_titles)
    sample = corpus.matched_articles or pair_evidence.MAX_ARTICLES
    with (
        update_workspace(corpus.workspace) as ws,
        patch.object(pair_evidence, "MAX_ARTICLES", sample),
    ):
        setup = gather_evidence(ws, engine, settings, all_pairs(ws.languages))
    return setup.wikis(ws, with_synonyms(all_pairs(ws.languages))).load()


def _from_lexicon(published: Published, encoder: Encoder) -> Iterator[LabelledWikis]:
    """The editors' labels without a corpus, and again with each language as a small wiki."""
    lexicons, answers = published.lexicons(encoder), published.answers
    wikis = listed_wikis(lexicons, clues=published.clues(lexicons, encoder))
    asked = with_asked_titles(wikis, published.queries, encoder)
    yield LabelledWikis(asked, FEATURES, list(product(lexicons, repeat=2)), answers)
    for lang in lexicons:
        own = _chosen(answers, lambda pair, key, lang=lang: pair[0] == lang)
        titles = (key for queries in own.values() for key in queries)
        yield _labelled(with_new_wiki(wikis, lang, titles, encoder), own, NEW_WIKI_WEIGHT)


def _from_corpus(
    name: str, wikis: Wikis, answers: Answers, encoder: Encoder
) -> Iterator[LabelledWikis]:
    """With and without pivots, and with some titles as if the corpus had never seen them."""
    weight, alone = WEIGHTS.get(name, OTHER_WEIGHT), replace(wikis, hubs=[])
    if name in WITH_PIVOTS:
        pairs = with_synonyms(all_pairs(list(wikis.sizes)))
        most = _chosen(answers, lambda pair, key: not _is_drawn(key, 3))
        yield LabelledWikis(wikis, FEATURES, pairs, most, weight, is_complete=True)
        answers = _chosen(answers, lambda pair, key: _is_drawn(key, 3))
    yield replace(_labelled(alone, answers, weight), is_complete=True)

    def is_unseen(pair: Pair, key: str) -> bool:
        if not set(pair) <= wikis.sizes.keys():
            return False
        lexicon = wikis.lexicon(pair[0])
        is_rare = (
            key not in lexicon.index
            or lexicon.articles[lexicon.index[key]] <= MOST_ARTICLES_OF_UNSEEN
        )
        return is_rare and _is_drawn(key, UNSEEN_ONE_IN.get(name, 5))

    unseen, extended = _chosen(answers, is_unseen), wikis if name in WITH_PIVOTS else alone
    for lang in sorted({source for source, _ in unseen}):
        own = _chosen(unseen, lambda pair, key, lang=lang: pair[0] == lang)
        titles = sorted({key for queries in own.values() for key in queries})
        yield replace(
            _labelled(extended.with_unseen(lang, titles, encoder), own, UNSEEN_WEIGHT),
            is_complete=True,
        )


def _labelled(wikis: Wikis, answers: Answers, weight: float) -> LabelledWikis:
    return LabelledWikis(wikis, FEATURES, all_pairs(list(wikis.sizes)), answers, weight)


def _chosen(answers: Answers, is_chosen: Callable[[Pair, str], bool]) -> Answers:
    kept = {
        p: {key: keys for key, keys in q.items() if is_chosen(p, key)} for p, q in answers.items()
    }
    return {pair: queries for pair, queries in kept.items() if queries}


def _is_drawn(key: str, one_in: int) -> bool:
    return zlib.crc32(key.encode()) % one_in == 0


if __name__ == "__main__":
    main()
