import numpy as np
import pytest
import torch
from transformers import AutoModel

import wikiweave
from tests.models import write_model
from wikiweave import TrainConfig
from wikiweave.links.data.examples import Shard, write_shard
from wikiweave.links.data.paragraphs import Anchor
from wikiweave.links.data.partners import Partners
from wikiweave.links.data.windows import Window
from wikiweave.links.fitting import fitted
from wikiweave.links.model.contrast import mention_loss


@pytest.fixture(scope="module")
def masked_lm(tmp_path_factory):
    return write_model(tmp_path_factory.mktemp("masked-lm"), "xlm-roberta")


def test_a_partner_links_the_same_concept_in_another_language_if_one_does(tmp_path):
    for name, labels in {"en": [0, 0, 1, 1, 2], "de": [0, 3]}.items():
        write_shard(tmp_path / name, [Window([0, 5, 2], [Anchor(1, 2, n)]) for n in labels])
    shards = [Shard(tmp_path / name) for name in ("en", "de")]
    partners, random = Partners(shards, 4, 0), np.random.default_rng(0)
    found = [partners.of(shards[0][row], 0, row, random) for row in range(5)]
    assert found == [(1, 0), (1, 0), (0, 3), (0, 2), None]


def test_the_loss_is_low_only_when_mentions_of_one_concept_are_alike():
    labels, windows, apart = torch.tensor([0, 0, 1, 1]), torch.arange(4), torch.eye(2)
    assert mention_loss(apart[[0, 0, 1, 1]], labels, windows) < 0.01
    assert mention_loss(apart[[0, 1, 0, 1]], labels, windows) > 10


def test_the_defaults_follow_the_kind_of_encoder(masked_lm, tiny_model):
    def chosen(model, preset="default", **settings):
        config = fitted(TrainConfig.from_preset(preset, **settings), model)
        return config.kept_layers, config.trained_layers, bool(config.contrast_weight)

    assert chosen(masked_lm) == (3, 1, True)
    assert chosen(masked_lm, kept_layers=2, contrast_weight=0) == (2, 1, False)
    assert chosen(tiny_model) == chosen(masked_lm, "paper") == ("all", 2, False)


def test_a_cut_encoder_is_exported_cut_and_pieces_learn_the_same(
    masked_lm, sample_workspace, tmp_path
):
    settings = {"kept_layers": 2, "steps": 3, "batch_size": 40, "precision": "full"}
    whole, divided = (
        wikiweave.train_links(
            sample_workspace, masked_lm, tmp_path / str(n), settings | {"batch_pieces": n}
        )
        for n in (1, 2)
    )
    assert divided.losses == pytest.approx(whole.losses, abs=2e-4)
    exported = AutoModel.from_pretrained(wikiweave.export_encoder(whole.folder, tmp_path / "out"))
    assert len(exported.encoder.layer) == 2
    with pytest.raises(wikiweave.InputError, match="has 3 layers, not 4"):
        wikiweave.train_links(sample_workspace, masked_lm, tmp_path / "4", {"kept_layers": 4})
