"""Labelled queries with their candidates' features, for training and for testing."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wikiweave.errors import InputError
from wikiweave.sections.candidates import find_candidates
from wikiweave.sections.evidence import Evidence, PairTables
from wikiweave.sections.features import feature_matrix
from wikiweave.sections.labels import LabelQuery, Labels, by_pair
from wikiweave.sections.lexicon import Floats, Lexicon
from wikiweave.sections.ranker import Ranker
from wikiweave.sections.statistics import pair_name
from wikiweave.workspace.folder import Workspace

# Rows with a corpus behind them are few, and alone can teach the corpus features.
CORPUS_WEIGHT = 2.0


@dataclass(frozen=True)
class Example:
    query: LabelQuery
    titles: list[str]
    features: Floats
    is_answer: NDArray[np.bool_]
    source_articles: float
    answer_exists: bool
    """Whether the target wiki uses one of the answers at all."""
    weight: float

    def involves(self, lang: str) -> bool:
        return lang in (self.query.source_lang, self.query.target_lang)


def workspace_examples(ws: Workspace, labels: Labels) -> list[Example]:
    stale = ws.stale_tables()
    examples: list[Example] = []
    for pair, of_pair in by_pair(labels).items():
        if table := ws.find("alignments", pair_name(*pair)):
            if table.key in stale:
                raise InputError(
                    f"{ws.root}: {table.key} is out of date ({stale[table.key]}). "
                    "Repeat `wikiweave run`, or `wikiweave sections align`."
                )
            examples += examples_of(PairTables.of(ws, *pair).load(), of_pair, CORPUS_WEIGHT)
    return examples


def lexicon_examples(lexicons: Mapping[str, Lexicon], labels: Labels) -> list[Example]:
    return [
        example
        for (source, target), of_pair in by_pair(labels).items()
        if source in lexicons and target in lexicons
        for example in examples_of(
            Evidence.without_corpus(lexicons[source], lexicons[target]), of_pair
        )
    ]


def examples_of(evidence: Evidence, labels: Labels, weight: float = 1) -> Iterator[Example]:
    """An example for each query whose title the source lexicon has."""
    source, target = evidence.source, evidence.target
    queries = {source.index[q.source_key]: q for q in labels if q.source_key in source.index}
    for pairs in find_candidates(evidence, np.array(list(queries), np.int64)):
        features = feature_matrix(pairs)
        for row in np.unique(pairs.source):
            query, own = queries[row], pairs.source == row
            yield Example(
                query,
                titles=[target.titles[index] for index in pairs.target[own]],
                features=features[own],
                is_answer=np.array([target.keys[i] in labels[query] for i in pairs.target[own]]),
                source_articles=float(source.articles[row]),
                answer_exists=any(answer in target.index for answer in labels[query]),
                weight=weight,
            )


def fit_ranker(examples: Iterable[Example]) -> Ranker:
    used = list(examples)
    return Ranker.fit(
        np.concatenate([example.features for example in used]),
        np.concatenate([example.is_answer for example in used]).astype(np.float32),
        np.concatenate([np.full(len(e.titles), e.weight, np.float32) for e in used]),
    )
