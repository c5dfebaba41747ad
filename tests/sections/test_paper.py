import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wikiweave
from tests.sections.wikis import aligned, features_by_pair
from wikiweave.sections.ranking.global_model import (
    STARTING_RULES,
    TitleGraph,
    inferred_by_component,
)
from wikiweave.sections.ranking.groups import aggregates_within
from wikiweave.sections.ranking.lexicon import covering_titles
from wikiweave.sections.ranking.scores import Scores
from wikiweave.sections.stages.paper import _whole_title_pairs


def edge(source, target, probability):
    return Scores(np.array([source]), np.array([target]), np.array([probability], np.float32))


def graph_of(local, inference="global"):
    is_source = {lang: np.ones(2, np.bool_) for lang in ("en", "fr", "ru")}
    return TitleGraph(local, is_source, STARTING_RULES[inference])


def test_source_titles_make_three_quarters_of_all_uses():
    assert covering_titles(np.array([10, 60, 20, 10])).tolist() == [False, True, True, False]
    assert covering_titles(np.array([2, 1, 1, 1])).all()


def test_the_papers_features_follow_their_definitions(tmp_path):
    english = ["==Life==\n[[X]] [[Y]]\n==Work==\nabcd", "==Life==\n[[X]]", "==Life==\n[[X]]"]
    english += ["==Work=="] * 2 + ["==Rare=="]
    german = ["==Leben==\n[[X]]", "==Leben==\n[[X]]", "==Leben==\n[[X]]", *["==Werk=="] * 3]
    concepts = [f"{title} {lang} {title}" for title in "XY" for lang in ("en", "de")]
    root = aligned(tmp_path, english, german, concepts, preset="paper")
    features = features_by_pair(root)
    assert set(features) == {("Life", "Leben"), ("Work", "Leben"), ("Work", "Werk")}
    life = features["Life", "Leben"]
    assert life["shared_links_mean"] == pytest.approx(2.5 / 3)
    assert (life["shared_links_median"], life["cooccurrence"]) == (1, 1)
    assert life["cooccurrence_idf"] == pytest.approx(np.log(7 / 3))
    assert life["links_mean_difference"] == pytest.approx(1 - 4 / 3)
    assert life["length_median_difference"] == 0
    assert features["Work", "Werk"]["position_mean_difference"] == pytest.approx(1 - 4 / 3)
    assert features["Work", "Werk"]["edit_distance"] == 0.25
    assert wikiweave.lookup_titles(["Rare", "Unseen"], "en", "de", root)[0].candidates == []


def test_content_and_title_vectors_find_what_loaded_word_vectors_say(tmp_path):
    words = {"en": "life born work book A0 A1", "de": "leben geboren werk buch A0 A1"}
    english = ["==Life==\nborn\n==Work==\nbook [[life]] [[born]]"] * 2
    german = ["==Leben==\ngeboren\n==Werk==\nbuch [[leben]] [[geboren]]"] * 2
    divided = {lang: text.split() for lang, text in words.items()}
    # None of these ids is held out, so all four words are anchors.
    concepts = [f"V{n} {lang} {w}" for lang in words for n, w in enumerate(divided[lang][:4])]
    root = aligned(tmp_path, english, german, concepts)
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(6, 6)))[0]
    for lang, vectors in {"en": np.eye(6), "de": rotation}.items():
        lines = (
            f"{w} {' '.join(map(str, v))}" for w, v in zip(divided[lang], vectors, strict=True)
        )
        (tmp_path / f"{lang}.vec").write_text("\n".join(["6 6", *lines]))
    wikiweave.train_vectors(root, files={lang: tmp_path / f"{lang}.vec" for lang in words})
    wikiweave.align_sections(root, preset="paper", jobs=1)
    features = features_by_pair(root)
    for name in ("wikidata_cosine", "content_cosine_mean"):
        assert features["Work", "Werk"][name] > 0.9 > 0.3 > features["Work", "Leben"][name]
    assert "wikidata_cosine" in wikiweave.feature_importances(root)["translations"]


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


@given(st.lists(st.tuples(st.integers(0, 3), st.sampled_from([np.nan, -1.0, 0.0, 0.5, 7.0]))))
def test_aggregates_agree_with_numpy(entries):
    groups, values = np.array(entries).reshape(-1, 2).T
    found = aggregates_within(groups.astype(np.int64), values, 4)
    for group in range(4):
        own = values[(groups == group) & ~np.isnan(values)]
        for name, column in found.items():
            expected = getattr(np, name)(own) if len(own) else np.nan
            assert column[group] == pytest.approx(expected, nan_ok=True)


@given(st.lists(st.sampled_from("abc")), st.integers(1, 5))
def test_batches_are_recut_between_pairs_of_titles(keys, size):
    column = pa.array(sorted(keys), pa.string())
    batches = pa.table({"key_a": column, "key_b": column}).to_batches(size)
    parts = [part["key_a"].to_pylist() for part in _whole_title_pairs(iter(batches))]
    assert [key for part in parts for key in part] == sorted(keys)
    assert sum(len(set(part)) for part in parts) == len(set(keys))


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
