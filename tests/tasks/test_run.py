import json
import shutil

import numpy as np
import pytest
from safetensors.torch import load_file

import wikiweave
from tests.models import write_model
from wikiweave.tasks.catalogue import TASKS
from wikiweave.tasks.data_folder import TaskData
from wikiweave.tasks.examples import LanguageSplit
from wikiweave.tasks.mining import best_threshold, mine
from wikiweave.tasks.solvers import epochs
from wikiweave.vectors import weight_files

SETTINGS = {"rate": 5e-3, "epochs": 8, "batch_size": 16, "max_length": 32}
# The language of each task's sample.
LEARNT = {
    "xnli": "de",
    "pawsx": "de",
    "xl-wic": "nl",
    "mcl-wic": "en-fr",
    "udpos": "de",
    "panx": "de",
    "xquad": "de",
    "tydiqa": "fi",
    "xl-wsd": "it",
    "tatoeba": "de",
}


@pytest.fixture
def run(samples, tiny_model, tmp_path):
    def run(task, model=tiny_model, out=tmp_path, settings=SETTINGS, **options):
        (result,) = wikiweave.run_tasks(task, model, samples, out, settings=settings, **options)
        return result

    return run


@pytest.mark.parametrize(("name", "lang"), LEARNT.items())
def test_each_task_learns_its_sample_and_writes_what_the_scorer_reads(name, lang, run, samples):
    result = run(name)
    own, paths = result.languages[lang], TaskData(TASKS[name], samples).paths(LanguageSplit(lang))
    assert own.scores[result.metric] > 95
    assert set(result.absent) == set(TASKS[name].all_languages) - set(result.languages)
    gold = result.folder / "gold"
    joined = paths if TASKS[name].joins_files else paths[-1:]
    gold.write_bytes(b"".join(path.read_bytes() for path in joined))
    scored = wikiweave.score_task(name, lang, gold, result.folder / own.predictions)
    assert scored.items() <= own.scores.items()
    assert not list(result.folder.parent.parent.glob("checkpoints/*"))


def test_what_is_lost_absent_or_outside_the_average_is_said(samples, tiny_model, cli, tmp_path):
    places = "--model", tiny_model, "--data", samples, "--out", tmp_path, "--epochs", 1
    printed = cli("tasks", "run", "xl-wic", "mlqa", *places).out
    for expected in (
        "Targets lost, and answered F: 1.",
        "Absent: bg, da,",
        "over 1 of the official 12 languages",
        "Scored on the dev sets, since no test set was found",
    ):
        assert expected in printed
    assert cli("tasks", "run", "mlqa", *places, "--split", "test").is_refusal("test-context-ar")
    assert cli("tasks", "run", "wsd-en", *places).is_refusal("SemCor/semcor.data.xml")
    assert cli("tasks", "run", "hipe2022", *places).is_refusal("no link head")
    assert cli("tasks", "run", "tatoeba", *places, "--layer", 14).is_refusal("no layer 14")
    assert cli("tasks", "run", "nli", *places).is_refusal("Choose from xl-wsd")


@pytest.mark.parametrize("recipe", ["quick", "published"])
def test_xl_wsd_pools_its_languages_and_counts_what_it_cannot_answer(run, recipe):
    result = run("xl-wsd", recipe=recipe, settings={**SETTINGS, "rate": 0.05})
    assert result.languages["de"].counts == {"unanswered, not in the inventory": 4}
    assert result.languages["it"].baseline == 25
    # All of it's 12 instances and none of de's 4, without English.
    assert result.estimates["average"].value == pytest.approx(100 * 24 / 28)


def test_bucc_is_scored_on_the_half_that_did_not_set_its_threshold(run):
    result = run("bucc2018")
    files = result.folder / "dev-zh.gold", result.folder / "dev-zh.txt"
    assert 0 < len(files[0].read_text().splitlines()) < 28
    assert wikiweave.score_task("bucc2018", "zh", *files) == result.languages["zh"].scores
    assert result.languages["zh"].scores["f1"] == 100


def test_result_json_keeps_the_languages_of_earlier_commands(samples, tiny_model, tmp_path):
    data = shutil.copytree(samples / "v1", tmp_path / "data")
    for code in "fra", "spa":
        for name in code, "eng":
            shutil.copy(data / "tatoeba.deu-eng.eng", data / f"tatoeba.{code}-eng.{name}")

    def stored_after(lang):
        (result,) = wikiweave.run_tasks("tatoeba", tiny_model, data, tmp_path / "o", languages=lang)
        assert list(result.languages) == [lang]
        stored = json.loads((result.folder / "result.json").read_bytes())
        assert list(stored["estimates"]) == [*stored["languages"], "average"]
        return list(stored["languages"])

    assert stored_after("fr") == ["fr"]
    assert stored_after("de") == ["de", "fr"]
    (data / "tatoeba.deu-eng.deu").unlink()
    (data / "tatoeba.fra-eng.fra").write_text("changed\n" * 28)
    assert stored_after("es") == ["de", "es"]


def test_a_changed_record_is_refused(run):
    file = run("tatoeba").folder / "records" / "de.json"
    file.write_bytes(file.read_bytes().replace(b'"examples": 28', b'"examples": 29'))
    with pytest.raises(wikiweave.StorageError, match=r"de\.json: is damaged"):
        run("tatoeba")


def test_mining_uses_each_sentence_once_and_cuts_at_the_best_f1():
    english = np.eye(3, dtype=np.float32)
    others = np.array([[0, 1, 0], [0, 0.8, 0.6], [1, 0, 0]], np.float32)
    assert {pair[1:] for pair in mine(others, english)} == {(0, 1), (1, 2), (2, 0)}
    assert best_threshold([4, 3, 2, 1, 0], [True, False, True, False, False], 2) == 1.5


def test_hipe_links_straight_from_a_link_run(run, link_run, samples):
    result = run("hipe2022", link_run.folder)
    english, (gold,) = result.languages["en"], samples.glob("HIPE*")
    known = {"S0", "S2"} & set(link_run.labels())
    assert english.scores["vocabulary_coverage"] == 50 * len(known) > 0
    scored = wikiweave.score_task("hipe2022", "en", gold, result.folder / english.predictions)
    assert scored.items() <= english.scores.items()


def test_interrupted_training_resumes_to_the_same_weights(run, tmp_path, monkeypatch):
    updates, update = [], epochs._update

    def interrupted_once(*arguments):
        updates.append(1)
        if len(updates) == 9 + 5:
            raise KeyboardInterrupt
        update(*arguments)

    monkeypatch.setattr(epochs, "_update", interrupted_once)
    monkeypatch.setattr("shutil.rmtree", lambda *_, **__: None)
    monkeypatch.setattr(weight_files, "MIN_SECONDS_BETWEEN_CHECKPOINTS", 0)
    monkeypatch.setattr(weight_files, "MAX_SHARE_SPENT_SAVING", 1e9)
    settings = {**SETTINGS, "epochs": 3}
    run("pawsx", out=tmp_path / "whole", settings=settings)
    with pytest.raises(KeyboardInterrupt):
        run("pawsx", out=tmp_path / "resumed", settings=settings)
    for _ in range(2):
        run("pawsx", out=tmp_path / "resumed", settings=settings)
    assert len(updates) == 9 + 9 + 1
    whole, resumed = map(load_file, tmp_path.glob("*/checkpoints/*/last.safetensors"))
    assert all(whole[name].equal(resumed[name]) for name in whole)


def test_of_t5_the_encoder_alone_is_read_and_other_decoders_are_refused(run, tmp_path):
    assert run("tatoeba", write_model(tmp_path / "t5", "mt5"), languages="de").languages["de"]
    with pytest.raises(wikiweave.InputError, match="has a decoder"):
        run("tatoeba", write_model(tmp_path / "bart", "bart"))
