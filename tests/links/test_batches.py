from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wikiweave import TrainConfig
from wikiweave.links.data import examples
from wikiweave.links.data.batches import Batches
from wikiweave.links.data.examples import Shard, write_shard
from wikiweave.links.data.masking import Masker
from wikiweave.links.data.order import Order, shuffled
from wikiweave.links.data.paragraphs import Anchor
from wikiweave.links.data.windows import Window

MASK, RANDOM = 4, 5
WINDOW = Window(list(range(100, 142)), [Anchor(at, at + 2, at) for at in range(1, 41, 2)])


@pytest.fixture
def batches(tmp_path):
    write_shard(tmp_path / "shard", [WINDOW])

    def of(preset, count, **settings):
        config = TrainConfig.from_preset(preset, **settings)
        masker = Masker(MASK, np.array([RANDOM]))
        made = Batches([Shard(tmp_path / "shard")], config, masker, 41)
        return [made.batch_at(index) for index in range(count)]

    return of


def shares(windows):
    found = Counter(
        frozenset(token if token in (MASK, RANDOM) else "kept" for token in w.tokens[start:end])
        for w in windows
        for start, end, _ in w.anchors
    )
    return [found[frozenset([kind])] / found.total() for kind in (MASK, RANDOM, "kept")]


@given(size=st.integers(1, 300), lap=st.integers(0, 3))
def test_each_lap_has_every_example_once(size, lap):
    assert sorted(shuffled(lap * size + n, size, "key") for n in range(size)) == list(range(size))


@pytest.mark.parametrize(
    ("weights", "share"), [("capped", 1 / 5), ("square-root", 181 / (181 + 1024))]
)
def test_a_small_language_gets_its_share(weights, share):
    order = Order([2**15, 2**20], TrainConfig(language_weights=weights), "links")
    drawn = [example for index in range(300) for example in order.batch_at(index)]
    assert len(set(drawn)) == len(drawn)
    assert sum(lang == 0 for lang, _ in drawn) / len(drawn) == pytest.approx(share, abs=0.015)


def test_the_papers_batches_have_one_language_each():
    order = Order([50, 50], TrainConfig.from_preset("paper"), "links")
    languages = {frozenset(lang for lang, _ in order.batch_at(index)) for index in range(20)}
    assert languages == {frozenset([0]), frozenset([1])}


def test_the_paper_masks_randomises_and_keeps_whole_anchors(batches):
    windows = [window for batch in batches("paper", 20) for window in batch.windows]
    assert shares(windows) == pytest.approx([0.8, 0.1, 0.1], abs=0.02)
    assert len({tuple(window.tokens) for window in windows}) > 300


def test_masks_can_be_fixed_or_cover_whole_windows(batches):
    def distinct(preset):
        return {tuple(w.tokens) for batch in batches(preset, 3) for w in batch.windows}

    assert len(distinct("authors-code")) == 1
    assert distinct("default") == {tuple(WINDOW.tokens), (100, *[MASK] * 40, 141)}


def test_mlm_takes_turns_with_links_and_predicts_the_hidden_words(batches):
    made = batches("default", 100, objective="links+mlm")
    assert [batch.task for batch in made[:4]] == ["links", "mlm"] * 2
    windows = [window for batch in made[1::2] for window in batch.windows]
    assert {len(window.anchors) for window in windows} == {6}
    assert all(100 < label == 100 + start < 141 for w in windows for start, _, label in w.anchors)
    assert shares(windows) == pytest.approx([0.8, 0.1, 0.1], abs=0.02)


def test_a_shard_gives_back_its_windows(tmp_path, monkeypatch):
    monkeypatch.setattr(examples, "WINDOWS_PER_BLOCK", 3)
    windows = [Window([0, n, 2], [Anchor(1, 2, n % 2)]) for n in range(7)]
    write_shard(tmp_path / "shard", windows)
    shard = Shard(tmp_path / "shard")
    assert [shard[row] for row in range(len(shard))] == windows
    assert shard.label_counts(3).tolist() == [4, 3, 0]
