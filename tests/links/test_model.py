import random

import pytest
import torch

from tests.models import write_model
from wikiweave import TrainConfig
from wikiweave.links.data.batches import Batch
from wikiweave.links.data.paragraphs import Anchor, Paragraph
from wikiweave.links.data.windows import Window, tokenise
from wikiweave.links.model import frozen, link_model, packed
from wikiweave.links.model.link_model import LinkModel
from wikiweave.links.model.title_start import start_from_titles, title_rows

LAYER = [
    f"{part}.{kind}"
    for part in (
        *(f"attention.self.{name}" for name in ("query", "key", "value")),
        *("attention.output.dense", "attention.output.LayerNorm"),
        *("intermediate.dense", "output.dense", "output.LayerNorm"),
    )
    for kind in ("weight", "bias")
]
ENCODER = {f"encoder.encoder.layer.{layer}.{name}" for layer in (1, 2) for name in LAYER}
LINK_HEAD = {
    f"head.{part}.{kind}"
    for part in ("projection", "softmax.first", *(f"softmax.tails.{n}" for n in range(4)))
    for kind in ("weight", "bias")
}
WORD_HEAD = {
    f"word_head.{name}"
    for name in ("bias", "dense.weight", "dense.bias", "layer_norm.weight", "layer_norm.bias")
}
TRAINED = {
    "links": ENCODER | LINK_HEAD,
    "mlm": ENCODER | WORD_HEAD,
    "links+mlm": ENCODER | LINK_HEAD | WORD_HEAD,
}


@pytest.fixture(scope="module")
def roberta(tmp_path_factory):
    return write_model(tmp_path_factory.mktemp("roberta"), "xlm-roberta")


def windows(count=12, seed=0):
    draw = random.Random(seed)
    lengths = [draw.randint(8, 60) for _ in range(count)]
    return [
        Window(
            [0, *draw.choices(range(5, 90), k=length), 2],
            [Anchor(1, 3, draw.randrange(100)), Anchor(length, length + 1, draw.randrange(100))],
        )
        for length in lengths
    ]


def loss_and_gradients(base, task="links", **settings):
    config = TrainConfig.from_preset("paper", dropout=False, precision="full", **settings)
    model = LinkModel(base, 100, config).train()
    loss = model(Batch(task, windows()))
    loss.backward()
    return loss, {name: weight.grad for name, weight in model.trained_weights().items()}


@pytest.mark.parametrize("objective", TRAINED)
def test_what_each_objective_trains(roberta, objective):
    model = LinkModel(roberta, 100, TrainConfig.from_preset("paper", objective=objective))
    assert set(model.trained_weights()) == TRAINED[objective]
    if objective != "links":
        assert model.word_head.decoder.weight is model.encoder.get_input_embeddings().weight


@pytest.mark.parametrize(
    ("design", "settings"),
    [
        ("bert", {"head": "token"}),
        ("xlm-roberta", {"head": "concat-cls", "predict_from": "mean"}),
        ("xlm-roberta", {"head": "replace-cls", "trained_layers": 1}),
        ("xlm-roberta", {"objective": "mlm", "task": "mlm", "trained_layers": 3}),
        ("bert", {"objective": "mlm", "task": "mlm"}),
    ],
)
@pytest.mark.parametrize("attention", ["as on a CPU", "as on a GPU"])
def test_the_tuned_path_gives_the_plain_loss_and_gradients(
    design, settings, attention, roberta, tiny_model, monkeypatch
):
    if attention == "as on a GPU":
        monkeypatch.setattr(packed, "SHORT_WINDOW", 1000)
    base = tiny_model if design == "bert" else roberta
    plain = loss_and_gradients(base, path="plain", **settings)
    monkeypatch.delattr(link_model, "plain_states")
    torch.testing.assert_close(loss_and_gradients(base, **settings), plain, rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize("dtype", [torch.int8, torch.bfloat16])
def test_reduced_precision_stays_close(tiny_model, dtype):
    encoder, tokens = LinkModel(tiny_model, 9, TrainConfig()).encoder, [w.tokens for w in windows()]
    full, narrow = (
        torch.cat(frozen.FrozenLayers(encoder, 3, kind, 0).outputs(tokens))
        for kind in (torch.float32, dtype)
    )
    assert 0 < (narrow - full).norm() / full.norm() < 0.02


def test_a_returning_window_is_not_computed_again_and_has_the_same_bits(tiny_model):
    encoder, tokens = LinkModel(tiny_model, 9, TrainConfig()).encoder, [w.tokens for w in windows()]
    caching, computing = (frozen.FrozenLayers(encoder, 2, torch.float32, gb) for gb in (1, 0))
    caching.outputs(tokens)
    expected, calls = computing.outputs(tokens[3:6]), []
    encoder.embeddings.register_forward_hook(lambda *_: calls.append(1))
    assert all(map(torch.equal, caching.outputs(tokens[3:6]), expected))
    assert not calls
    computing.outputs(tokens[3:6])
    assert calls


def test_an_encoder_of_another_design_takes_the_plain_path(tmp_path):
    loss, gradients = loss_and_gradients(write_model(tmp_path, "distilbert"))
    assert loss.isfinite()
    assert gradients["encoder.transformer.layer.2.ffn.lin1.weight"].any()


@pytest.mark.parametrize("settings", [{}, {"head": "concat-cls", "softmax": "adaptive"}])
def test_before_training_a_title_predicts_its_own_concept(tiny_model, settings):
    titles = [f"{a} {b}" for a in ("red", "old", "wet", "big") for b in ("otter", "city", "river")]
    model = LinkModel(tiny_model, 12, TrainConfig(**settings))
    paragraphs = [Paragraph(t, [Anchor(0, len(t), row)]) for row, t in enumerate(titles)]
    sample = [window for _, (window,) in tokenise(paragraphs, model.tokenizer, 16)]
    start_from_titles(model, title_rows(model, [dict(enumerate(titles))]), torch.ones(12), sample)
    scores = torch.stack(list(model.log_probabilities(sample)))
    # A rarer bin's gate starts from a constant, so it is judged within its bin.
    first = model.head.softmax.edges[-2]
    assert scores[first:, first:].argmax(1).tolist() == list(range(12 - first))
