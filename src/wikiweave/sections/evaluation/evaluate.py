"""How often a workspace's method agrees with a label file, leaving one language out."""

from collections import Counter
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from wikiweave.errors import InputError
from wikiweave.progress import log, progress
from wikiweave.sections.align import with_synonyms
from wikiweave.sections.evaluation.held_out import Rankings, model_without, rankings_from
from wikiweave.sections.evaluation.metrics import Outcome, RankingScores, score
from wikiweave.sections.evaluation.other_systems import read_rankings
from wikiweave.sections.evaluation.word_lists import listed_wikis, read_lexicons
from wikiweave.sections.labels import Answers, answers_of, read_label_file
from wikiweave.sections.results import aligned_pairs
from wikiweave.sections.settings import ALIGN_COMMAND, LOCAL, PAPER, Settings
from wikiweave.sections.stages.stored import StoredWikis
from wikiweave.sections.training import CORPUS_WEIGHT, LabelledWikis
from wikiweave.vectors.encoders import Encoder
from wikiweave.workspace.folder import Workspace, open_for_review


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
    settings = Settings.of(ws)
    sets = [labelled_workspace(ws, settings, answers)]
    scored, unscored = _scorable(sets[0], min_articles)
    if not scored:
        reasons = "; ".join(f"{count} because {reason}" for reason, count in unscored.items())
        raise InputError(
            f"{labels}: no query can be scored on {ws.root}: {reasons}. "
            "Check the languages, or lower --min-articles."
        )
    if lexicon is not None and settings.preset == PAPER:
        log.warning("The paper's features need a corpus, so the lexicon is not used.")
    elif lexicon is not None:
        wikis = listed_wikis(read_lexicons(lexicon, Encoder(settings.encoder)))
        sets.append(
            LabelledWikis(wikis, settings.preset, list(product(wikis.sizes, wikis.sizes)), answers)
        )
    rankings: Rankings = {}
    rankers: dict[str, str] = {}
    languages = sorted({source for source, _ in scored})
    with progress("Leaving each language out", len(languages)) as advance:
        for lang in languages:
            model, rankers[lang] = model_without(lang, sets, settings)
            rankings |= rankings_from(lang, sets[0], model, settings.inference, scored)
            advance(1)
    ours = system_scores(rankings, scored)
    other = None if theirs is None else system_scores(theirs, scored)
    return SectionEvaluation(
        ours.overall, ours.pairs, rankers=rankers, unscored=unscored, other=other
    )


def labelled_workspace(ws: Workspace, settings: Settings, answers: Answers) -> LabelledWikis:
    tables, stale = aligned_pairs(ws), ws.stale_tables(by_version=False)
    pairs = [pair for pair in tables if pair in answers]
    ws.require_current([tables[pair] for pair in pairs], ALIGN_COMMAND)
    if settings.inference != LOCAL:
        pairs = [pair for pair, table in tables.items() if table.key not in stale]
    wikis = StoredWikis.for_ranking(ws, settings, with_synonyms(pairs)).load()
    return LabelledWikis(wikis, settings.preset, with_synonyms(pairs), answers, CORPUS_WEIGHT)


def system_scores(rankings: Rankings, answers: Answers) -> SystemScores:
    """A query that was not answered is a miss."""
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
