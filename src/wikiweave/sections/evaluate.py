"""How often the ranker agrees with a label file, leaving one language out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wikiweave.errors import InputError
from wikiweave.progress import log, progress
from wikiweave.sections.align import shipped_ranker
from wikiweave.sections.examples import Example, fit_ranker, lexicon_examples, workspace_examples
from wikiweave.sections.features import FEATURE_NAMES
from wikiweave.sections.labels import Labels, read_labels
from wikiweave.sections.lexicon import Floats, Indices
from wikiweave.sections.lookup import aligned_pairs
from wikiweave.sections.metrics import Outcome, RankingScores, score
from wikiweave.sections.ranker import Ranker
from wikiweave.sections.word_lists import read_lexicons
from wikiweave.vectors.encoders import Encoder
from wikiweave.workspace.folder import Workspace, open_workspace
from wikiweave.workspace.recipe import PACKAGE

MIN_TRAINING_ANSWERS = 50
SHIPPED_RANKER_LANGUAGES = ("ar", "en", "es", "fr", "ja", "ru")


@dataclass(frozen=True, kw_only=True)
class SectionEvaluation:
    overall: RankingScores
    """Pooled over all scored queries."""
    pairs: dict[str, RankingScores]
    rankers: dict[str, str]
    """Which ranker answered each source language's queries."""
    unscored: dict[str, int]
    """The other queries, by reason."""


def evaluate_sections(
    labels: str | Path,
    workspace: str | Path,
    *,
    lexicon: str | Path | None = None,
    min_articles: int = 3,
) -> SectionEvaluation:
    """Answer each query with a ranker trained on the labels that do not involve its language.

    A query is scored if its title heads `min_articles` articles and the target wiki uses one of
    its answers. Labels outside the workspace can train too, given a `lexicon` of their titles.
    """
    ws, given = open_workspace(workspace), read_labels(labels)
    encoder = workspace_encoder(ws)
    examples = workspace_examples(ws, given)
    scored, unscored = _scorable(ws, given, examples, min_articles)
    if not scored:
        reasons = "; ".join(f"{count} because {reason}" for reason, count in unscored.items())
        raise InputError(
            f"{labels}: no query can be scored on {ws.root}: {reasons}. "
            "Check the languages, or lower --min-articles."
        )
    if lexicon is not None:
        examples += lexicon_examples(read_lexicons(lexicon, Encoder(encoder)), given)
    outcomes: dict[str, list[Outcome]] = {}
    rankers: dict[str, str] = {}
    languages = sorted({example.query.source_lang for example in scored})
    with progress("Leaving each language out", len(languages)) as advance:
        for lang in languages:
            ranker, rankers[lang] = _ranker_without(lang, examples, encoder)
            for example in scored:
                if example.query.source_lang == lang:
                    pair = f"{lang}-{example.query.target_lang}"
                    outcomes.setdefault(pair, []).append(outcome_of(example, ranker))
            advance(1)
    return SectionEvaluation(
        overall=score([outcome for of_pair in outcomes.values() for outcome in of_pair]),
        pairs={pair: score(of_pair) for pair, of_pair in outcomes.items()},
        rankers=rankers,
        unscored=unscored,
    )


def workspace_encoder(ws: Workspace) -> str:
    source, _ = next(iter(aligned_pairs(ws)))
    return str(ws.table("title_vectors", source).manifest.recipe.params["encoder"])


def ranking_of(example: Example, ranker: Ranker) -> tuple[Indices, Floats]:
    """The candidates' rows, best first, and each row's probability."""
    probabilities = ranker.probabilities(example.features)
    cosines = example.features[:, FEATURE_NAMES.index("cosine")]
    return np.lexsort((-cosines, -probabilities)), probabilities


def outcome_of(example: Example, ranker: Ranker) -> Outcome:
    order, probabilities = ranking_of(example, ranker)
    right = np.flatnonzero(example.is_answer[order])
    return Outcome(right[0] + 1 if len(right) else np.inf, float(probabilities.max()))


def _scorable(
    ws: Workspace, labels: Labels, examples: Sequence[Example], min_articles: int
) -> tuple[list[Example], dict[str, int]]:
    pairs, by_query = aligned_pairs(ws), {example.query: example for example in examples}
    scored: list[Example] = []
    unscored: Counter[str] = Counter()
    for query in sorted(labels):
        example = by_query.get(query)
        if (query.source_lang, query.target_lang) not in pairs:
            unscored["the pair of languages is not aligned"] += 1
        elif example is None:
            unscored["the title is not in the corpus"] += 1
        elif example.source_articles < min_articles:
            unscored[f"the title is in fewer than {min_articles} articles"] += 1
        elif not example.answer_exists:
            unscored["no answer is in the corpus"] += 1
        else:
            scored.append(example)
    return scored, dict(unscored)


def _ranker_without(lang: str, examples: Sequence[Example], encoder: str) -> tuple[Ranker, str]:
    others = [example for example in examples if not example.involves(lang)]
    if sum(example.is_answer.any() for example in others) >= MIN_TRAINING_ANSWERS:
        return fit_ranker(others), f"trained on {len(others):,} queries without {lang}"
    description = "shipped"
    if lang in SHIPPED_RANKER_LANGUAGES:
        description += f", whose training labels include {lang}"
        log.warning("Too few labels without %s to train on. Its scores are not zero-shot.", lang)
    return Ranker.load(PACKAGE / shipped_ranker(encoder)), description
