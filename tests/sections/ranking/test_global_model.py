import numpy as np
import pytest

from wikiweave.sections.ranking import global_model
from wikiweave.sections.ranking.global_model import (
    STARTING_RULES,
    TitleGraph,
    inferred_by_component,
)
from wikiweave.sections.ranking.scores import Scores


def edge(source, target, probability):
    return Scores(np.array([source]), np.array([target]), np.array([probability], np.float32))


def graph_of(local, inference="global"):
    is_source = {lang: np.ones(2, np.bool_) for lang in ("en", "fr", "ru")}
    return TitleGraph(local, is_source, STARTING_RULES[inference])


def test_transitivity_raises_a_weak_translation():
    local = {("en", "fr"): edge(0, 0, 0.2), ("fr", "en"): edge(0, 0, 0.2)}
    alone = graph_of(local).inferred(STARTING_RULES["global"])
    local |= {("en", "ru"): edge(0, 0, 0.95), ("ru", "fr"): edge(0, 0, 0.95)}
    joined = graph_of(local).inferred(STARTING_RULES["global"])
    assert alone["en", "fr"].probability[0] == pytest.approx(0.2, abs=0.02)
    assert joined["en", "fr"].probability[0] > alone["en", "fr"].probability[0] + 0.02


def test_only_the_full_model_lets_a_synonym_vouch_for_a_translation():
    both = Scores.joined([edge(0, 0, 0.95), edge(1, 0, 0.2)])
    local = {("en", "fr"): both, ("en", "en"): edge(0, 1, 0.95)}
    found = {
        name: graph_of(local, name).inferred(rules)["en", "fr"].probability[1]
        for name, rules in STARTING_RULES.items()
    }
    assert found["global"] > found["global-no-synonyms"] + 0.03


def test_learned_weights_bring_the_answers_closer_to_the_labels():
    local = {pair: edge(0, 0, 0.95) for pair in (("en", "ru"), ("ru", "fr"))}
    graph = graph_of(local | {("en", "fr"): edge(0, 0, 0.2)})
    learned = graph.learned_rules({pair: edge(0, 0, 1) for pair in (*local, ("en", "fr"))})
    before, after = (graph.inferred(r)["en", "fr"] for r in (STARTING_RULES["global"], learned))
    assert after.probability[0] > before.probability[0] + 0.2


def test_components_solved_apart_agree_with_the_whole_graph(monkeypatch):
    random, rules, titles = np.random.default_rng(0), STARTING_RULES["global"], np.arange(12)
    # Titles are only candidates within their own three.
    source, target = np.nonzero(titles[:, None] // 3 == titles // 3)
    is_source = dict.fromkeys("abc", np.ones(len(titles), bool))
    local = {
        (a, b): Scores.ranked(source, target, random.random(len(source), np.float32))
        for a in is_source
        for b in is_source
        if a != b
    }
    whole = TitleGraph(local, is_source, rules).inferred(rules)
    monkeypatch.setattr("wikiweave.sections.ranking.global_model.EDGES_PER_BATCH", 1)
    parts = list(inferred_by_component(local, is_source, rules))
    assert len(parts) == 4 * len(local)
    assert sum(len(part) for _, part in parts) == sum(map(len, whole.values()))
    for pair, part in parts:
        expected = whole[pair].probability_of(part.source, part.target)
        assert part.probability == pytest.approx(expected, abs=0.02)


def test_the_global_model_grows_with_the_square_of_the_languages():
    def hinges(count):
        codes = [f"w{number}" for number in range(count)]
        edge = Scores(np.array([0]), np.array([0]), np.array([0.5], np.float32))
        local = {(a, b): edge for a in codes for b in codes if a != b}
        is_source = dict.fromkeys(codes, np.array([True]))
        rules = global_model.STARTING_RULES["global-no-synonyms"]
        return global_model.TitleGraph(local, is_source, rules)._grounding.energy.matrix.shape[0]

    assert 4 <= hinges(40) / hinges(20) < 4.5
