"""How often a workspace's method agrees with a label file, leaving one language out."""

from collections import Counter
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from wikiweave.errors import InputError, StaleError
from wikiweave.progress import log, progress
from wikiweave.sections.alignment.align import with_synonyms
from wikiweave.sections.alignment.guesses import stale_pairs
from wikiweave.sections.evaluation.held_out import (
    Rankings,
    as_ranking,
    ranker_without,
    rankings_from,
)
from wikiweave.sections.evaluation.lexicons import read_lexicons
from wikiweave.sections.evaluation.metrics import Outcome, RankingScores, score
from wikiweave.sections.evaluation.other_systems import read_rankings
from wikiweave.sections.labels.files import Answers, answers_of, read_label_file
from wikiweave.sections.ranking.training import CORPUS_WEIGHT, LabelledWikis
from wikiweave.sections.ranking.wikis import listed_wikis
from wikiweave.sections.settings import LOCAL, align_command
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.workspace.folder import open_for_review


@dataclass(frozen=True)
class SystemScores:
    overall: RankingScores
    """Pooled over all scored queries."""
    pairs: dict[str, RankingScores]


@dataclass(frozen=True, kw_only=True)
class SectionEvaluation(SystemScores):
    rankers: dict[str, str]
    """Which model answered each source language's queries."""
    unscored: dict[str, int]
    """The other queries, by reason."""
    other: SystemScores | None
    """The other system, on the same queries."""
    served: SystemScores
    """What `lookup` answers now, with the workspace's labels. It may have learned from these."""


def evaluate_sections(
    labels: str | Path,
    workspace: str | Path,
    *,
    lexicon: str | Path | None = None,
    predictions: str | Path | None = None,
    min_articles: int = 3,
    unpublished: bool = False,
) -> SectionEvaluation:
    """Answer each query with a model that saw no label involving its source language.

    A query is scored if its title heads `min_articles` articles and the target wiki uses one of
    its answers. Labels outside the workspace can train too, given a `lexicon` of their titles.
    `predictions` is a table of another system's answers.
    """
    ws, answers = open_for_review(workspace, unpublished), answers_of(read_label_file(labels))
    theirs = None if predictions is None else read_rankings(predictions)
    index = TitleIndex(ws)
    setup, sets = index.on_demand.setup, [labelled_workspace(index, answers)]
    scored, unscored = _scorable(sets[0], min_articles)
    if not scored:
        reasons = "; ".join(f"{count} because {reason}" for reason, count in unscored.items())
        raise InputError(
            f"{labels}: no query can be scored on {ws.root}: {reasons}. "
            "Check the languages, or lower --min-articles."
        )
    if lexicon is not None and (encoder := index.on_demand.encoder):
        wikis = listed_wikis(read_lexicons(lexicon, encoder))
        pairs = list(product(wikis.sizes, wikis.sizes))
        sets.append(LabelledWikis(wikis, setup.method.features, pairs, answers))
    elif lexicon is not None:
        log.warning("The paper's features need a corpus, so the lexicon is not used.")
    rankings: Rankings = {}
    rankers: dict[str, str] = {}
    languages = sorted({source for source, _ in scored})
    with progress("Leaving each language out", len(languages)) as advance:
        for lang in languages:
            ranker, rankers[lang] = ranker_without(lang, sets, setup)
            rankings |= rankings_from(lang, sets[0], ranker, setup.settings.inference, scored)
            advance(1)
    ours = system_scores(rankings, scored)
    other = None if theirs is None else system_scores(theirs, scored)
    answered = {p: {key: as_ranking(index.candidates(p, key)) for key in scored[p]} for p in scored}
    served = system_scores(answered, scored)
    return SectionEvaluation(
        ours.overall, ours.pairs, rankers=rankers, unscored=unscored, other=other, served=served
    )


def labelled_workspace(index: TitleIndex, answers: Answers) -> LabelledWikis:
    ws, setup, aligned = index.ws, index.on_demand.setup, index.aligned_pairs()
    pairs = [pair for pair in aligned if pair in answers]
    ws.require_current([index.tables[pair] for pair in pairs], align_command(ws))
    if not all(map(index.on_demand.has_evidence, pairs)):
        raise StaleError(
            f"{ws.root}: another version of wikiweave aligned it. Run `{align_command(ws)}`."
        )
    if setup.settings.inference != LOCAL:
        stale = set(stale_pairs(ws, aligned))
        pairs = [pair for pair in aligned if "-".join(pair) not in stale]
    wikis = setup.wikis(ws, ranked := with_synonyms(pairs)).load()
    return LabelledWikis(wikis, setup.method.features, ranked, answers, CORPUS_WEIGHT)


def system_scores(rankings: Rankings, answers: Answers) -> SystemScores:
    """The scores over all queries and by pair. A query that was not answered is a miss."""
    outcomes = {
        "-".join(pair): [
            Outcome.of(rankings.get(pair, {}).get(key, []), keys) for key, keys in queries.items()
        ]
        for pair, queries in answers.items()
    }
    pooled = [outcome for of_pair in outcomes.values() for outcome in of_pair]
    return SystemScores(score(pooled), {name: score(of_pair) for name, of_pair in outcomes.items()})


def _scorable(labelled: LabelledWikis, min_articles: int) -> tuple[Answers, dict[str, int]]:
    scored: Answers = {}
    unscored: Counter[str] = Counter()
    for pair, queries in sorted(labelled.answers.items()):
        if pair not in labelled.pairs:
            unscored["the pair of languages is not aligned"] += len(queries)
            continue
        source, target = map(labelled.wikis.lexicon, pair)
        for key, keys in queries.items():
            if key not in source.index:
                unscored["the title is not in the corpus"] += 1
            elif source.articles[source.index[key]] < min_articles:
                unscored[f"the title is in fewer than {min_articles} articles"] += 1
            elif not keys & target.index.keys():
                unscored["no answer is in the corpus"] += 1
            else:
                scored.setdefault(pair, {})[key] = keys
    return scored, dict(unscored)
