import json
import os
import subprocess
import sys
import time
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from transformers import AutoModel, AutoTokenizer

import wikiweave
from tests.dumps import write_dump
from tests.models import write_model
from wikiweave.links.data.batches import Batches
from wikiweave.links.training import preparation
from wikiweave.vectors import weight_files

# A few steps of everything that draws random numbers or keeps state.
BUSY = {
    "objective": "links+mlm",
    "head": "replace-cls",
    "languages": ["en", "ru"],
    "batch_size": 32,
    "max_length": 32,
    "steps": 12,
    "check_every": 4,
    "contrast_weight": 1,
}


@pytest.fixture
def train(sample_workspace, tiny_model):
    return lambda out, config: wikiweave.train_links(sample_workspace, tiny_model, out, config)


@pytest.fixture
def fail_at(monkeypatch):
    """Makes one batch fail once, and gives the list of the batches that are asked for."""
    monkeypatch.setattr(weight_files, "MIN_SECONDS_BETWEEN_CHECKPOINTS", 0)
    monkeypatch.setattr(weight_files, "MAX_SHARE_SPENT_SAVING", 1e9)

    def install(number, fail):
        asked, batch_at = [], Batches.batch_at

        def failing_once(batches, index):
            asked.append(index)
            if asked == list(range(number + 1)):
                fail()
            return batch_at(batches, index)

        monkeypatch.setattr(Batches, "batch_at", failing_once)
        return asked

    return install


def weights_of(run):
    return load_file(run.checkpoint_file)


def scalars(run, name):
    events = EventAccumulator(str(run.folder / "tensorboard")).Reload()
    return {event.step: event.value for event in events.Scalars(name)}


def test_training_lowers_the_loss_and_logs_it(link_run):
    assert sum(link_run.losses[-10:]) < 0.95 * sum(link_run.losses[:10])
    logged = scalars(link_run, "loss/links")
    assert logged == pytest.approx(dict(enumerate(link_run.losses, 1)), abs=1e-4)
    assert [check.step for check in link_run.checks] == [0, 25, 40]
    assert scalars(link_run, "held-out/masked hit@10") == pytest.approx(
        {check.step: check.links.masked.hit_at_10 for check in link_run.checks}
    )


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_an_interrupted_run_resumes_to_the_same_weights(preset, train, fail_at, tmp_path):
    def interrupt():
        raise KeyboardInterrupt

    config = wikiweave.TrainConfig.from_preset(preset, **BUSY)
    whole, asked = train(tmp_path / "whole", config), fail_at(7, interrupt)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "run", config)
    # TensorBoard reads its files by name. Within one second, the tenth sorts before the ninth.
    time.sleep(1)
    for _ in range(2):
        resumed = train(tmp_path / "run", config)
    assert asked == [*range(8), *range(6, 12)]
    assert (resumed.losses, resumed.checks) == (whole.losses, whole.checks)
    torch.testing.assert_close(weights_of(resumed), weights_of(whole), rtol=0, atol=0)
    assert scalars(resumed, "loss/mlm") == scalars(whole, "loss/mlm")


def test_an_interrupted_preparation_keeps_its_shards(train, link_run, tmp_path, monkeypatch):
    config = replace(link_run.config, steps=0)
    with monkeypatch.context() as patch:
        patch.delattr(preparation, "title_rows")
        with pytest.raises(NameError):
            train(tmp_path, config)
    monkeypatch.delattr(preparation, "write_shard")
    resumed = train(tmp_path, config)
    assert (resumed.links, resumed.unused_links) == (link_run.links, link_run.unused_links)


def test_two_processes_learn_what_one_does(train, sample_workspace, tiny_model, tmp_path):
    settings = {**BUSY, "head": "concat-cls", "accumulation": 3, "steps": 4, "batch_size": 5}
    settings |= {"preset": "authors-code", "dropout": False, "precision": "full"}
    settings["section_pairs"] = str(tmp_path / "pairs.parquet")
    wikiweave.export_section_corpus(sample_workspace, settings["section_pairs"], pairs="en-ru")
    toml = "".join(f"{name} = {json.dumps(value)}\n" for name, value in settings.items())
    (tmp_path / "c.toml").write_text(toml + "batch_pieces = 2")
    launcher = "-m torch.distributed.run --standalone --local-addr 127.0.0.1 --nproc-per-node 2"
    command = [sys.executable, *launcher.split(), "-m", "wikiweave", "links", "train", "--json"]
    command += ["-w", sample_workspace, "--model", tiny_model, "--out", tmp_path / "two"]
    printed = subprocess.run(
        [*command, "--config", tmp_path / "c.toml"],
        env={**os.environ, "CUDA_VISIBLE_DEVICES": ""},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert printed.returncode == 0, printed.stderr
    one = train(tmp_path / "one", wikiweave.TrainConfig.from_preset(**settings))
    two = replace(one, folder=tmp_path / "two")
    assert json.loads(printed.stdout)["losses"] == pytest.approx(one.losses, abs=2e-4)
    assert scalars(two, "gradient norm") == pytest.approx(scalars(one, "gradient norm"), rel=1e-4)
    torch.testing.assert_close(weights_of(two), weights_of(one), rtol=0, atol=2e-5)


def test_running_out_of_memory_keeps_the_checkpoint(train, fail_at, tmp_path):
    config, asked = wikiweave.TrainConfig(**BUSY), fail_at(5, lambda: torch.empty(1 << 60))
    with pytest.raises(wikiweave.InputError, match=r"out of memory.* batch_pieces = 2"):
        train(tmp_path, config)
    assert train(tmp_path, replace(config, batch_pieces=2, cache_gb=0)).finished
    assert asked[6] == 4


def test_a_loss_that_is_not_finite_leaves_a_finite_checkpoint(train, fail_at, tmp_path):
    fail_at(99, None)
    with pytest.raises(wikiweave.InputError, match=r"not finite at step 2.* checkpoint is intact"):
        train(tmp_path, wikiweave.TrainConfig(encoder_rate=1e30, schedule="constant", steps=9))
    kept, start = (load_file(tmp_path / f"{n}.safetensors") for n in ("checkpoint", "untrained"))
    torch.testing.assert_close(kept, start)


def test_a_run_on_masked_words_exports_but_predicts_no_links(
    train, sample_workspace, cli, tmp_path
):
    run = train(tmp_path / "run", wikiweave.TrainConfig(**{**BUSY, "objective": "mlm", "steps": 1}))
    assert [(check.links, check.words is None) for check in run.checks] == [(None, False)] * 2
    assert cli("links", "evaluate", run.folder, "-w", sample_workspace).is_refusal("masked words")
    card = (
        wikiweave.export_encoder(run.folder, tmp_path / "out", workspace=sample_workspace)
        / "README.md"
    )
    assert "| Step | Masked words |" in card.read_text()


def test_the_card_has_the_results_and_settings_that_repeat_the_run(
    link_run, sample_workspace, tmp_path
):
    folder = wikiweave.export_encoder(link_run.folder, tmp_path / "out", workspace=sample_workspace)
    card = (folder / "README.md").read_text()
    scores = wikiweave.evaluate_links(link_run.folder, sample_workspace).languages["ru"]
    assert f"| ru | yes | {scores.links} | {scores.visible.hit_at_1:.3f} |" in card
    assert "| ru | ruwiki-sample-pages-articles.xml |" in card
    assert "CC BY-SA" in card
    assert link_run.model not in card
    (tmp_path / "c.toml").write_text(card.partition("```toml")[2].partition("```")[0])
    assert wikiweave.read_train_config(tmp_path / "c.toml") == link_run.config


def test_the_export_loads_and_differs_only_in_the_last_two_layers(
    link_run, tiny_model, cli, tmp_path
):
    exported = cli("links", "export", link_run.folder, "--out", tmp_path / "out", "--json")
    assert exported.json == {"folder": str(tmp_path / "out")}
    base, adapted = (AutoModel.from_pretrained(m) for m in (tiny_model, tmp_path / "out"))
    before = base.state_dict()
    changed = [name for name, w in adapted.state_dict().items() if not torch.equal(w, before[name])]
    assert {name[: len("encoder.layer.0")] for name in changed} == {
        "encoder.layer.1",
        "encoder.layer.2",
    }
    tokens = AutoTokenizer.from_pretrained(tmp_path / "out")("Otters", return_tensors="pt")
    assert adapted(**tokens).last_hidden_state.shape[-1] == 32
    assert cli("links", "export", link_run.folder, "--out", tmp_path).is_refusal(
        "not an empty folder"
    )


def test_predictions_are_the_scored_links_and_give_the_figures(
    link_run, sample_workspace, cli, tmp_path
):
    command = "links", "evaluate", link_run.folder, "-w", sample_workspace, "--languages", "en,ru"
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


def test_bad_requests_are_refused(link_run, sample_workspace, tiny_model, cli, tmp_path):
    def train(*arguments, ws=sample_workspace, model=tiny_model, out=tmp_path / "run"):
        return cli("links", "train", "-w", ws, "--model", model, "--out", out, *arguments)

    assert train("--languages", "fr").is_refusal("'fr'")
    assert train("--concepts", 1).is_refusal("`concepts` is 1")
    assert train(model=tmp_path / "no" / "model").is_refusal("no/model", "Hugging Face name")
    assert train(out=link_run.folder).is_refusal("already holds a run with steps = 40")
    assert train("--languages", 15).is_refusal("lacks bg, da")
    assert train(model=write_model(tmp_path / "albert", "albert")).is_refusal("separate layers")
    assert cli("links", "evaluate", tmp_path, "-w", sample_workspace).is_refusal("no run.json")
    wikiweave.build_corpus(write_dump(tmp_path, {"A": "[[B]]"}), tmp_path / "bare")
    assert train(ws=tmp_path / "bare").is_refusal("concept table")


def test_a_base_model_may_move_but_not_change(sample_workspace, tmp_path):
    base = write_model(tmp_path / "base")
    wikiweave.train_links(sample_workspace, tmp_path / "base", tmp_path / "run", {"steps": 1})
    write_model(base)
    assert wikiweave.evaluate_links(tmp_path / "run", sample_workspace, languages="es").languages
    changed = AutoModel.from_pretrained(base)
    torch.nn.init.zeros_(changed.encoder.layer[0].output.dense.weight)
    changed.save_pretrained(base)
    with pytest.raises(wikiweave.InputError, match="its weights have changed"):
        wikiweave.export_encoder(tmp_path / "run", tmp_path / "out")


def test_an_export_is_pooled_as_its_base_was(sample_workspace, tiny_model, tmp_path):
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer import modules

    parts = [modules.Transformer(tiny_model), modules.Pooling(32, "cls"), modules.Dense(32, 8)]
    base = SentenceTransformer(modules=[*parts, modules.Normalize()])
    base.save(str(tmp_path / "base"), create_model_card=False)
    run = wikiweave.train_links(sample_workspace, tmp_path / "base", tmp_path / "run", {"steps": 0})
    exported = SentenceTransformer(str(wikiweave.export_encoder(run.folder, tmp_path / "out")))
    assert exported.encode("Paris") == pytest.approx(base.encode("Paris"), abs=1e-6)
    with pytest.raises(wikiweave.InputError, match="links export"):
        wikiweave.run(wikiweave.sample_inputs(), tmp_path / "ws", encoder=run.folder)


def test_a_layer_that_is_spread_over_lists_is_trained_whole(sample_workspace, tmp_path):
    base = write_model(tmp_path / "base", "xlm")
    run = wikiweave.train_links(sample_workspace, base, tmp_path / "run", {"steps": 0})
    trained = {".".join(name.split(".")[1:3]) for name in load_file(run.checkpoint_file)}
    assert {"attentions.1", "ffns.1", "ffns.2", "layer_norm2.2"} <= trained
    assert "ffns.0" not in trained
