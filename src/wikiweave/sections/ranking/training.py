"""Training a ranker on labels, with or without those of one language."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wikiweave.sections.labels.files import Answers
from wikiweave.sections.ranking.feature_rows import FeatureRows, Features, FeatureSet
from wikiweave.sections.ranking.global_model import STARTING_RULES, TitleGraph
from wikiweave.sections.ranking.network_training import train_network
from wikiweave.sections.ranking.ranker import Ranker
from wikiweave.sections.ranking.scores import Scores
from wikiweave.sections.ranking.wikis import Wikis
from wikiweave.sections.settings import LOCAL
from wikiweave.trees.model import Trees
from wikiweave.trees.training import TREES, TrainingRows, train_trees
from wikiweave.vectors.groups import Floats, pair_codes
from wikiweave.workspace.pairs import Pair, languages_of

# Rows from a corpus are few, and only they can teach the corpus features.
CORPUS_WEIGHT = 2.0
MIN_ANSWERS = 50
TUNING_TREES = 40
# More titles than this with one answer are a catch-all, not synonyms.
MAX_SYNONYMS = 10


class Examples(NamedTuple):
    rows: FeatureRows
    is_right: NDArray[np.bool_]
    weights: Floats

    def half(self, which: int | None) -> "Examples":
        """Those of the even (0) or the odd (1) titles, or all."""
        if which is None:
            return self
        kept = self.rows.source % 2 == which
        return Examples(self.rows.where(kept), self.is_right[kept], self.weights[kept])


@dataclass(frozen=True)
class LabelledWikis:
    wikis: Wikis
    features: Features
    pairs: Sequence[Pair]
    """Those that can be ranked. Each language is also paired with itself."""
    answers: Answers
    weight: float = 1
    is_complete: bool = False
    """Whether every right answer is given, so that a title without one has no counterpart."""
    _labelled_rows: dict[Pair, list[FeatureRows]] = field(default_factory=dict, init=False)
    _common_rows: dict[Pair, list[FeatureRows]] = field(default_factory=dict, init=False)

    def translation_examples(self, without: str | None) -> Iterator[tuple[Pair, Examples]]:
        for pair in self.pairs:
            if pair in self.answers and without not in pair and pair[0] != pair[1]:
                if pair not in self._labelled_rows:
                    self._labelled_rows[pair] = self.rows_of(pair, self.answers[pair])
                yield from self._examples(pair, self._labelled_rows[pair], self.answers[pair])

    def synonym_examples(self, without: str | None) -> Iterator[tuple[Pair, Examples]]:
        implied = implied_synonyms(self.answers, without)
        for lang in languages_of(pair for pair in self.pairs if pair[0] == pair[1]):
            if known := self._known_synonyms(lang, implied.get(lang, {}), without):
                yield from self._examples((lang, lang), self.rows_of((lang, lang), known), known)

    def _known_synonyms(
        self, lang: str, implied: Mapping[str, set[str]], without: str | None
    ) -> dict[str, set[str]]:
        """Complete labels also show that most titles have no synonym, though some look like one."""
        index = self.wikis.lexicon(lang).index
        pairs = (p for p in self.answers if self.is_complete and p[0] == lang and without not in p)
        alone = {key: set[str]() for pair in pairs for key in self.answers[pair]}
        return alone | {key: keys for key, keys in implied.items() if keys & index.keys()}

    def truth(self, without: str | None, half: int) -> dict[Pair, Scores]:
        """The labelled titles' candidates, with 1 for an answer or synonym and 0 for any other."""
        found: dict[Pair, list[Scores]] = {}
        for pair, examples in *self.translation_examples(without), *self.synonym_examples(without):
            rows, is_right, _ = examples.half(half)
            known = Scores(rows.source, rows.target, is_right.astype(np.float32))
            found.setdefault(pair, []).append(known)
        return {pair: Scores.joined(parts) for pair, parts in found.items()}

    def graph(self, ranker: Ranker, inference: str) -> TitleGraph:
        """The global model over the common titles, as this ranker scores them."""
        is_source = {lang: self.wikis.lexicon(lang).is_source for lang, _ in self.pairs}
        for pair in set(self.pairs) - set(self._common_rows):
            self._common_rows[pair] = self._rows(pair, np.flatnonzero(is_source[pair[0]]))
        local = {
            pair: Scores.joined(ranker.score(pair, rows) for rows in self._common_rows[pair])
            for pair in self.pairs
        }
        return TitleGraph(local, is_source, STARTING_RULES[inference])

    def rows_of(self, pair: Pair, keys: Collection[str]) -> list[FeatureRows]:
        """The candidates of these titles."""
        index = self.wikis.lexicon(pair[0]).index
        return self._rows(pair, np.array(sorted(index[k] for k in keys if k in index), np.int64))

    def _rows(self, pair: Pair, sources: NDArray[np.int64]) -> list[FeatureRows]:
        features = self.features.for_pair(pair)
        return list(features.rows(self.wikis, pair, sources)) if len(sources) else []

    def _examples(
        self, pair: Pair, parts: Sequence[FeatureRows], answers: Mapping[str, set[str]]
    ) -> Iterator[tuple[Pair, Examples]]:
        source, target = (self.wikis.lexicon(lang).index for lang in pair)
        known = ((s, t) for s, keys in answers.items() for t in keys if s in source and t in target)
        right = np.array([(source[s], target[t]) for s, t in known], np.int64).reshape(-1, 2)
        has_corpus = np.isfinite(self.wikis.lexicon(pair[1]).position).any()
        is_sure = self.is_complete or not has_corpus
        unanswered_weight = 1 if is_sure else self.features.for_pair(pair).unanswered_weight
        for rows in parts:
            is_right = np.isin(pair_codes(rows.source, rows.target), pair_codes(*right.T))
            weights = np.full(len(is_right), self.weight, np.float32)
            weights[~np.isin(rows.source, rows.source[is_right])] *= unanswered_weight
            yield pair, Examples(rows, is_right, weights)


def implied_synonyms(
    answers: Answers, without: str | None = None
) -> dict[str, dict[str, set[str]]]:
    """By language: two answers to one query are synonyms, and so are two titles with one answer."""
    groups: list[tuple[str, set[str]]] = []
    for (source, target), of_pair in answers.items():
        if without not in (source, target):
            by_answer: dict[str, set[str]] = {}
            for key, keys in of_pair.items():
                groups.append((target, keys | {key} if source == target else keys))
                for answer in keys:
                    by_answer.setdefault(answer, set()).add(key)
            groups += [(source, keys) for keys in by_answer.values()]
    synonyms: dict[str, dict[str, set[str]]] = {}
    for lang, keys in groups:
        for first, second in permutations(keys, 2) if len(keys) <= MAX_SYNONYMS else ():
            synonyms.setdefault(lang, {}).setdefault(first, set()).add(second)
    return dict(sorted(synonyms.items()))


def count_answers(sets: Sequence[LabelledWikis], without: str | None) -> int:
    """How many labelled translations are among the candidates, and so can be trained on."""
    return sum(int(e.is_right.sum()) for s in sets for _, e in s.translation_examples(without))


def train_ranker(
    sets: Sequence[LabelledWikis],
    *,
    without: str | None = None,
    start: Ranker | None = None,
    half: int | None = None,
) -> Ranker:
    """A new ranker, or `start` with a few more trees. The rules' weights are not learned."""
    features, rules = sets[0].features, start.rules if start else STARTING_RULES
    translations = _training_rows(
        [e.half(half) for s in sets for _, e in s.translation_examples(without)],
        features.translations,
    )
    synonyms = _training_rows(
        [e.half(half) for s in sets for _, e in s.synonym_examples(without)], features.synonyms
    )
    # An editor gives one translation, but a title has any number of synonyms.
    synonyms = synonyms and replace(synonyms, queries=None)
    synonym_trees = _trees(synonyms, features.synonyms, start.synonyms if start else None)
    if translations and features.translations.has_network and not start:
        no_trees = Trees.untrained(translations.features, is_choice=True)
        return Ranker(no_trees, synonym_trees, rules, train_network(translations))
    network = start.network if start else None
    if translations and network:
        log_odds = network.log_odds(translations.rows) + np.asarray(translations.start)
        translations = replace(translations, start=log_odds)
    trees = _trees(translations, features.translations, start.translations if start else None)
    return Ranker(trees, synonym_trees, rules, network)


def with_learned_rules(
    ranker: Ranker,
    sets: Sequence[LabelledWikis],
    inference: str,
    *,
    without: str | None = None,
    start: Ranker | None = None,
) -> Ranker:
    """The ranker with the global model's weights learned on the first set, if it has enough labels.

    Trees are too sure of their own training labels for any rule to help. So the weights are learned
    on half the titles, from trees that saw only the other half.
    """
    if inference == LOCAL or count_answers(sets[:1], without) < MIN_ANSWERS:
        return ranker
    graph = sets[0].graph(train_ranker(sets, without=without, start=start, half=0), inference)
    rules = graph.learned_rules(sets[0].truth(without, half=1))
    return replace(ranker, rules={**ranker.rules, inference: rules})


def _training_rows(examples: Sequence[Examples], features: FeatureSet) -> TrainingRows | None:
    """None if they have no right answer to learn from."""
    if not any(e.is_right.any() for e in examples):
        return None
    starts_query = np.concatenate([np.diff(e.rows.source, prepend=-1) != 0 for e in examples])
    return TrainingRows(
        features=features.directions,
        rows=np.concatenate([e.rows.values for e in examples]),
        is_right=np.concatenate([e.is_right for e in examples]).astype(np.float32),
        weights=np.concatenate([e.weights for e in examples]),
        start=np.concatenate([e.rows.starting_log_odds for e in examples]),
        queries=starts_query.cumsum(),
    )


def _trees(data: TrainingRows | None, features: FeatureSet, earlier: Trees | None) -> Trees:
    if data is None:
        return earlier or Trees.untrained(features.directions)
    return train_trees(data, TUNING_TREES if earlier else TREES, earlier)
