"""The paper's global model: all translations and synonyms inferred together, in PSL."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from wikiweave.psl.grounding import Atoms, ground
from wikiweave.psl.inference import infer
from wikiweave.psl.learning import learn_weights
from wikiweave.psl.rules import Literal, Rule, parse_rules
from wikiweave.sections.ranking.scores import Scores
from wikiweave.vectors.arrays import Indices
from wikiweave.vectors.groups import decoded_pairs, pair_codes, positions_of
from wikiweave.workspace.pairs import Pair

# The paper's rules only raise values, so that all ones would satisfy them. The negated rules
# are its missing priors.
_TRANSLATION_RULES = """
8: Tr0(S, T) -> Tr(S, T) ^2
8: !Tr0(S, T) -> !Tr(S, T) ^2
0.2: !Tr(S, T) ^2
1: Tr(S, T) -> Tr(T, S) ^2
1: Tr(S, T) & Tr(T, U) -> Tr(S, U) ^2
"""
_SYNONYM_RULES = """
8: Syn0(S, T) -> Syn(S, T) ^2
8: !Syn0(S, T) -> !Syn(S, T) ^2
0.2: !Syn(S, T) ^2
1: Syn(S, T) -> Syn(T, S) ^2
1: Syn(S, T) & Syn(T, U) -> Syn(S, U) ^2
1: Syn(S, T) & Tr(S, U) -> Tr(T, U) ^2
"""
STARTING_RULES = {
    "global-no-synonyms": _TRANSLATION_RULES,
    "global": _TRANSLATION_RULES + _SYNONYM_RULES,
}
MIN_PROBABILITY = 0.02
LEARNING_ROUNDS = 12
EDGES_PER_BATCH = 100_000
PIVOTS = 8
_PIVOT = "Pivot"


class TitleGraph:
    """Its edges are the source titles' likely candidates. A language with itself is synonymy."""

    def __init__(
        self, local: Mapping[Pair, Scores], is_source: Mapping[str, NDArray[np.bool_]], rules: str
    ) -> None:
        self._rules = parse_rules(rules)
        self._inferred = {literal.predicate for rule in self._rules for literal in rule.head}
        self._first_node, self._edges = _first_nodes(is_source), _edges(local, is_source)
        atoms: dict[str, Atoms] = {}
        self._codes: dict[str, Indices] = {}
        for name in ("Tr", "Syn"):
            edges = Scores.joined(
                Scores(*self._nodes(pair, scores), scores.probability)
                for pair, scores in self._edges.items()
                if _predicate(pair) == name
            )
            atoms[f"{name}0"], self._codes[name] = _both_ways(edges)
            atoms[name] = Atoms.unknown(atoms[f"{name}0"].arguments)
        by_size = sorted(is_source, key=lambda lang: (-len(is_source[lang]), lang))
        nodes = [self._first_node[p] + np.arange(len(is_source[p])) for p in by_size[:PIVOTS]]
        pivots = np.concatenate(nodes)[:, None]
        atoms[_PIVOT] = Atoms.observed(pivots, np.ones(len(pivots)))
        self._grounding = ground(list(map(_through_pivots, self._rules)), atoms)

    def learned_rules(self, truth: Mapping[Pair, Scores]) -> str:
        """The rules, with the weights that come closest to these known probabilities."""
        variables, values = [np.zeros(0, np.int32)], [np.zeros(0, np.float32)]
        for pair, known in truth.items():
            if _predicate(pair) not in self._inferred:
                continue
            atoms = self._atoms(pair, known)
            variables.append(self._grounding.columns[_predicate(pair)][atoms[atoms >= 0]])
            values.append(known.probability[atoms >= 0])
        weights = learn_weights(
            self._grounding.energy,
            np.concatenate(variables),
            np.concatenate(values).astype(np.float64),
            rounds=LEARNING_ROUNDS,
        )
        weighted = zip(self._rules, weights, strict=True)
        return "\n".join(str(replace(rule, weight=float(weight))) for rule, weight in weighted)

    def inferred(self, rules: str) -> dict[Pair, Scores]:
        """Each edge's probability. Only the weights of `rules` may differ from the graph's own."""
        weights: Sequence[float] = [rule.weight for rule in parse_rules(rules)]
        solution = infer(self._grounding.energy.with_weights(weights)).values
        values = {name: self._grounding.values_of(name, solution) for name in self._inferred}
        return {
            pair: replace(
                edges, probability=values[name][self._atoms(pair, edges)].astype(np.float32)
            )
            for pair, edges in self._edges.items()
            if (name := _predicate(pair)) in values
        }

    def _nodes(self, pair: Pair, scores: Scores) -> tuple[Indices, Indices]:
        return scores.source + self._first_node[pair[0]], scores.target + self._first_node[pair[1]]

    def _atoms(self, pair: Pair, scores: Scores) -> Indices:
        return positions_of(pair_codes(*self._nodes(pair, scores)), self._codes[_predicate(pair)])


def inferred_by_component(
    local: Mapping[Pair, Scores], is_source: Mapping[str, NDArray[np.bool_]], rules: str
) -> Iterator[tuple[Pair, Scores]]:
    """The inferred scores, a few connected components at a time, since no rule joins two."""
    first, edges = _first_nodes(is_source), _edges(local, is_source)
    joined = Scores.joined(
        Scores(own.source + first[a], own.target + first[b], own.probability)
        for (a, b), own in edges.items()
    )
    nodes = sum(map(len, is_source.values()))
    graph = sparse.csr_array((joined.probability, (joined.source, joined.target)), (nodes, nodes))
    count, component = connected_components(graph, directed=False)
    sizes = np.bincount(component[joined.source], minlength=count)
    batch = (np.cumsum(sizes) // EDGES_PER_BATCH)[component]
    for number in np.unique(batch[joined.source]):
        part = {p: own[batch[own.source + first[p[0]]] == number] for p, own in edges.items()}
        yield from TitleGraph(part, is_source, rules).inferred(rules).items()


def _through_pivots(rule: Rule) -> Rule:
    """The rule, with chains only through pivots. All chains would cost the cube of the wikis."""
    if [literal.predicate for literal in rule.body] != ["Tr", "Tr"]:
        return rule
    return replace(rule, body=(Literal(_PIVOT, rule.body[0].variables[1:]), *rule.body))


def _first_nodes(is_source: Mapping[str, NDArray[np.bool_]]) -> dict[str, int]:
    return dict(zip(is_source, accumulate(map(len, is_source.values()), initial=0), strict=False))


def _edges(
    local: Mapping[Pair, Scores], is_source: Mapping[str, NDArray[np.bool_]]
) -> dict[Pair, Scores]:
    return {
        pair: scores[is_source[pair[0]][scores.source] & (scores.probability >= MIN_PROBABILITY)]
        for pair, scores in local.items()
    }


def _predicate(pair: Pair) -> str:
    return "Syn" if pair[0] == pair[1] else "Tr"


def _both_ways(edges: Scores) -> tuple[Atoms, Indices]:
    """The edges in both directions. A title without candidates gets the reverse probabilities."""
    codes = np.union1d(
        pair_codes(edges.source, edges.target), pair_codes(edges.target, edges.source)
    )
    source, target = decoded_pairs(codes)
    own, mirrored = edges.probability_of(source, target), edges.probability_of(target, source)
    values = np.where(np.isin(source, edges.source), np.nan_to_num(own), mirrored)
    return Atoms.observed(np.c_[source, target], values), codes
