import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wikiweave
from tests.sections.wikis import aligned, features_by_pair
from wikiweave.sections.alignment.paper.stages import _whole_title_pairs


@pytest.mark.slow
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


@pytest.mark.slow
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


@given(st.lists(st.sampled_from("abc")), st.integers(1, 5))
def test_batches_are_recut_between_pairs_of_titles(keys, size):
    column = pa.array(sorted(keys), pa.string())
    batches = pa.table({"key_a": column, "key_b": column}).to_batches(size)
    parts = [part["key_a"].to_pylist() for part in _whole_title_pairs(iter(batches))]
    assert [key for part in parts for key in part] == sorted(keys)
    assert sum(len(set(part)) for part in parts) == len(set(keys))
