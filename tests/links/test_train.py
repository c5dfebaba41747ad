import json

import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoModel, AutoTokenizer

import wikiweave
from tests.dumps import write_dump
from wikiweave.links import loop
from wikiweave.links.examples import Examples

CONFIG = wikiweave.TrainConfig(steps=40, encoder_rate=3e-3, head_rate=1e-2)


@pytest.fixture(scope="module")
def run(sample_workspace, tiny_model, tmp_path_factory):
    return wikiweave.train_links(sample_workspace, tiny_model, tmp_path_factory.mktemp("r"), CONFIG)


def test_training_lowers_the_loss(run):
    assert len(run.losses) == 40
    assert sum(run.losses[-10:]) < 0.95 * sum(run.losses[:10])


def test_an_interrupted_run_resumes_to_the_same_weights(
    run, sample_workspace, tiny_model, tmp_path, monkeypatch
):
    steps, batch_at = [], Examples.batch_at

    def interrupted_once(examples, step):
        steps.append(step)
        if steps == list(range(8)):
            raise KeyboardInterrupt
        return batch_at(examples, step)

    monkeypatch.setattr(loop, "SECONDS_BETWEEN_CHECKPOINTS", 0)
    monkeypatch.setattr(Examples, "batch_at", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        wikiweave.train_links(sample_workspace, tiny_model, tmp_path, CONFIG)
    for _ in range(2):
        resumed = wikiweave.train_links(sample_workspace, tiny_model, tmp_path, CONFIG)
    assert steps == [*range(8), *range(7, 40)]
    assert (resumed.losses, resumed.held_out) == (run.losses, run.held_out)
    weights, expected = load_file(resumed.checkpoint_file), load_file(run.checkpoint_file)
    assert all(torch.equal(weights[name], expected[name]) for name in expected)


def test_the_export_loads_and_differs_only_in_the_last_two_layers(run, tiny_model, cli, tmp_path):
    assert cli("links", "export", run.folder, "--out", tmp_path / "out").status == 0
    base, adapted = (AutoModel.from_pretrained(m) for m in (tiny_model, tmp_path / "out"))
    before = base.state_dict()
    changed = [name for name, w in adapted.state_dict().items() if not torch.equal(w, before[name])]
    assert {name[: len("encoder.layer.0")] for name in changed} == {
        "encoder.layer.1",
        "encoder.layer.2",
    }
    tokens = AutoTokenizer.from_pretrained(tmp_path / "out")("Otters", return_tensors="pt")
    assert adapted(**tokens).last_hidden_state.shape[-1] == 32
    assert cli("links", "export", run.folder, "--out", tmp_path).is_refusal("not an empty folder")


def test_predictions_are_the_scored_links_and_give_the_figures(
    run, sample_workspace, cli, tmp_path
):
    command = "links", "evaluate", run.folder, "-w", sample_workspace, "--languages", "en,ru"
    scores = cli(*command, "--json", "--predictions", tmp_path / "p.jsonl").json["languages"]
    lines = [json.loads(line) for line in (tmp_path / "p.jsonl").read_text().splitlines()]
    assert list(lines[0]) == ["lang", "article", "anchor", "concept", "visible", "masked"]
    assert {line["article"] for line in lines} == {"S2", "S8", "S15", "S17"}
    assert list(scores) == ["en", "ru"]
    for lang, figures in scores.items():
        own = [line for line in lines if line["lang"] == lang]
        assert figures["links"] == len(own)
        for mode in ("visible", "masked"):
            assert figures[mode] == {
                f"hit@{k}": sum(line["concept"] in line[mode][:k] for line in own) / len(own)
                for k in (1, 10)
            }
    assert cli(*command, "--json", "--untrained").json["languages"] != scores


def test_a_time_limit_ends_training_early(sample_workspace, tiny_model, cli, tmp_path):
    limits = "--steps", 10**6, "--max-minutes", 0.01, "--languages", "DE", "--concepts", 20
    places = "-w", sample_workspace, "--model", tiny_model, "--out", tmp_path
    record = cli("links", "train", *places, *limits, "--json").json
    assert (record["finished"], list(record["links"]), record["concepts"]) == (True, ["de"], 20)
    assert 0 < len(record["losses"]) < 10**4


def test_bad_requests_are_refused(run, sample_workspace, tiny_model, cli, tmp_path):
    def train(*arguments, ws=sample_workspace, model=tiny_model, out=tmp_path / "run"):
        return cli("links", "train", "-w", ws, "--model", model, "--out", out, *arguments)

    assert train("--languages", "fr").is_refusal("'fr'")
    assert train("--concepts", 1).is_refusal("concepts is 1")
    assert train(model=tmp_path / "no" / "model").is_refusal("no/model", "Hugging Face name")
    assert train(out=run.folder).is_refusal("already holds a run with steps 40")
    assert cli("links", "evaluate", tmp_path, "-w", sample_workspace).is_refusal("no run.json")
    wikiweave.build_corpus(write_dump(tmp_path, {"A": "[[B]]"}), tmp_path / "bare")
    assert train(ws=tmp_path / "bare").is_refusal("concept table")
