"""Fitting a model to labels, with or without those of one language."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wikiweave.sections.labels import Answers
from wikiweave.sections.ranking.global_model import STARTING_RULES, TitleGraph
from wikiweave.sections.ranking.groups import Floats, pair_codes
from wikiweave.sections.ranking.model import Model, describer
from wikiweave.sections.ranking.scores import Scores
from wikiweave.sections.ranking.trees import FeatureRows, Trees
from wikiweave.sections.ranking.wikis import Wikis
from wikiweave.sections.settings import LOCAL, PAPER
from wikiweave.workspace.pairs import Pair

# Rows with a corpus behind them are few, and alone can teach the corpus features.
CORPUS_WEIGHT = 2.0
# A small corpus often lacks the editor's title but has one as good, which is then no wrong answer.
UNANSWERED_SHARE = 0.1
ENOUGH_ANSWERS = 50
# More titles than this with one answer are a catch-all, not synonyms.
MOST_SYNONYMS = 10


class Examples(NamedTuple):
    pair: Pair
    rows: FeatureRows
    is_right: NDArray[np.bool_]
    weights: Floats

    def half(self, which: int | None) -> "Examples":
        """Those of every other title, or all."""
        if which is None:
            return self
        kept = self.rows.source % 2 == which
        return Examples(self.pair, self.rows.where(kept), self.is_right[kept], self.weights[kept])


@dataclass(frozen=True)
class LabelledWikis:
    wikis: Wikis
    preset: str
    pairs: Sequence[Pair]
    """Those that can be ranked. Each language is also paired with itself."""
    answers: Answers
    weight: float = 1
    _asked: dict[Pair, list[FeatureRows]] = field(default_factory=dict, init=False)
    _sources: dict[Pair, list[FeatureRows]] = field(default_factory=dict, init=False)

    def asked_rows(self, pair: Pair) -> list[FeatureRows]:
        """The candidates of the titles that have labels."""
        if pair not in self._asked:
            self._asked[pair] = self.rows_of(pair, self.answers.get(pair, {}))
        return self._asked[pair]

    def translation_examples(self, without: str | None) -> Iterator[Examples]:
        for pair in self.pairs:
            if pair in self.answers and without not in pair and pair[0] != pair[1]:
                yield from self._examples(pair, self.asked_rows(pair), self.answers[pair])

    def synonym_examples(self, without: str | None) -> Iterator[Examples]:
        for lang, synonyms in implied_synonyms(self.answers, without).items():
            if (lang, lang) in self.pairs:
                index = self.wikis.lexicon(lang).index
                known = {key: keys for key, keys in synonyms.items() if keys & index.keys()}
                yield from self._examples((lang, lang), self.rows_of((lang, lang), known), known)

    def truth(self, without: str | None, half: int) -> dict[Pair, Scores]:
        """The labelled titles' candidates, with 1 for an answer or synonym and 0 for any other."""
        found: dict[Pair, list[Scores]] = {}
        for examples in (*self.translation_examples(without), *self.synonym_examples(without)):
            pair, rows, is_right, _ = examples.half(half)
            known = Scores(rows.source, rows.target, is_right.astype(np.float32))
            found.setdefault(pair, []).append(known)
        return {pair: Scores.joined(parts) for pair, parts in found.items()}

    def graph(self, model: Model, inference: str) -> TitleGraph:
        is_source = {lang: self.wikis.lexicon(lang).is_source for lang, _ in self.pairs}
        for pair in set(self.pairs) - set(self._sources):
            sources = np.flatnonzero(is_source[pair[0]])
            self._sources[pair] = list(describer(self.preset, pair)(self.wikis, pair, sources))
        local = {
            pair: Scores.joined(map(model.trees_for(pair).scores, self._sources[pair]))
            for pair in self.pairs
        }
        return TitleGraph(local, is_source, STARTING_RULES[inference])

    def rows_of(self, pair: Pair, keys: Mapping[str, object]) -> list[FeatureRows]:
        index = self.wikis.lexicon(pair[0]).index
        sources = np.array(sorted(index[key] for key in keys if key in index), np.int64)
        return list(describer(self.preset, pair)(self.wikis, pair, sources)) if len(sources) else []

    def _examples(
        self, pair: Pair, parts: Sequence[FeatureRows], answers: Mapping[str, set[str]]
    ) -> Iterator[Examples]:
        source, target = (self.wikis.lexicon(lang).index for lang in pair)
        known = ((s, t) for s, keys in answers.items() for t in keys if s in source and t in target)
        right = np.array([(source[s], target[t]) for s, t in known], np.int64).reshape(-1, 2)
        for rows in parts:
            is_right = np.isin(pair_codes(rows.source, rows.target), pair_codes(*right.T))
            weights = np.full(len(is_right), self.weight, np.float32)
            if self._doubts_missing_answers(pair):
                weights[~np.isin(rows.source, rows.source[is_right])] *= UNANSWERED_SHARE
            yield Examples(pair, rows, is_right, weights)

    def _doubts_missing_answers(self, pair: Pair) -> bool:
        """The paper's blocking often loses every good title, so there "none" is mostly true."""
        has_corpus = np.isfinite(self.wikis.lexicon(pair[1]).position).any()
        return bool(has_corpus and pair[0] != pair[1] and self.preset != PAPER)


def implied_synonyms(
    answers: Answers, without: str | None = None
) -> dict[str, dict[str, set[str]]]:
    """Two answers to one query mean the same, and so do two titles with the same answer."""
    groups: list[tuple[str, set[str]]] = []
    for (source, target), of_pair in answers.items():
        if without not in (source, target):
            askers: dict[str, set[str]] = {}
            for key, keys in of_pair.items():
                groups.append((target, keys | {key} if source == target else keys))
                for answer in keys:
                    askers.setdefault(answer, set()).add(key)
            groups += [(source, keys) for keys in askers.values()]
    synonyms: dict[str, dict[str, set[str]]] = {}
    for lang, keys in groups:
        for first, second in permutations(keys, 2) if len(keys) <= MOST_SYNONYMS else ():
            synonyms.setdefault(lang, {}).setdefault(first, set()).add(second)
    return dict(sorted(synonyms.items()))


def right_answers(sets: Sequence[LabelledWikis], without: str | None) -> int:
    return sum(int(e.is_right.sum()) for s in sets for e in s.translation_examples(without))


def fit_model(
    sets: Sequence[LabelledWikis],
    *,
    without: str | None = None,
    start: Model | None = None,
    half: int | None = None,
) -> Model:
    """From nothing, or by adding trees to `start`. The rules' weights are left as they were."""
    translations = [e.half(half) for s in sets for e in s.translation_examples(without)]
    synonyms = [e.half(half) for s in sets for e in s.synonym_examples(without)]
    if start is None:
        return Model(_fitted(translations, None), _fitted(synonyms, None), STARTING_RULES)
    return replace(
        start,
        translations=_fitted(translations, start.translations),
        synonyms=_fitted(synonyms, start.synonyms),
    )


def with_learned_rules(
    model: Model,
    sets: Sequence[LabelledWikis],
    inference: str,
    *,
    without: str | None = None,
    start: Model | None = None,
) -> Model:
    """With the weights that the first set teaches, if it has enough labels.

    Trees are too sure of their own training labels for any rule to help. So the weights are learned
    on half the titles, from trees that saw only the other half.
    """
    if inference == LOCAL or right_answers(sets[:1], without) < ENOUGH_ANSWERS:
        return model
    graph = sets[0].graph(fit_model(sets, without=without, start=start, half=0), inference)
    rules = graph.learned_rules(sets[0].truth(without, half=1))
    return replace(model, rules={**model.rules, inference: rules})


def _fitted(examples: Sequence[Examples], start: Trees | None) -> Trees:
    if not any(e.is_right.any() for e in examples):
        return start or Trees.untrained()
    starts = np.concatenate([np.diff(e.rows.source, prepend=-1) != 0 for e in examples])
    source, target = examples[0].pair
    return Trees.fit(
        FeatureRows.joined([e.rows for e in examples]),
        np.concatenate([e.is_right for e in examples]).astype(np.float32),
        np.concatenate([e.weights for e in examples]),
        # An editor gives one translation, but a title has any number of synonyms.
        queries=None if source == target else starts.cumsum(),
        start=start,
    )
