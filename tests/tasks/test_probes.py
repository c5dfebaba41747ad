import json

import pytest

import wikiweave
from tests.tasks.samples import write, write_probed
from wikiweave.links.run_folder import open_run
from wikiweave.tasks.catalogue import TASKS
from wikiweave.tasks.data_folder import TaskData
from wikiweave.tasks.examples import LanguageSplit


def test_the_probe_tells_the_same_use_from_another(samples, tiny_model, tmp_path):
    (result,) = wikiweave.run_tasks("am2ico", tiny_model, samples, tmp_path)
    assert {k: one.scores["accuracy"] for k, one in result.languages.items()} == {
        "fi": 100,
        "ja": 100,
    }
    assert "took the threshold of fi: 48" in " ".join(result.notes)
    files = samples / "AM2iCo/data/ja/test.tsv", result.folder / "test-ja.txt"
    assert wikiweave.score_task("am2ico", "ja", *files) == {"accuracy": 100}
    (again,) = wikiweave.run_tasks("am2ico", tiny_model, samples, tmp_path, seed=5)
    assert again.folder == result.folder


def test_a_part_of_a_sorted_file_has_both_answers(samples, tiny_model, tmp_path):
    settings = {"max_test": 12, "layer": -1}
    (result,) = wikiweave.run_tasks("am2ico", tiny_model, samples, tmp_path, settings=settings)
    assert set((result.folder / "test-fi.txt").read_text().split()) == {"0", "1"}
    assert "from layer 3" in " ".join(result.notes)


def test_a_probe_needs_no_training_set(samples, tiny_model, cli, tmp_path):
    for file in samples.rglob("*.txt"):
        if file.name.startswith(("valid_en", "nl_test")):
            write(tmp_path / "data" / file.relative_to(samples), file.read_text())
    command = "tasks", "run", "xl-wic", "--model", tiny_model, "--data", tmp_path / "data"
    result = cli(*command, "--out", tmp_path, "--recipe", "probe", "--json").json
    assert result["languages"]["nl"]["counts"]["targets lost"] == 1
    assert cli(*command, "--out", tmp_path).is_refusal("train_en.txt")


def test_semeval_names_titles_and_scores_the_tasks_own_key_files(samples, tiny_model, tmp_path):
    (result,) = wikiweave.run_tasks("semeval2013", tiny_model, samples, tmp_path)
    assert result.languages["de"].baseline == 25 < result.languages["de"].scores["f1"]
    keys = write(tmp_path / "de.key", "d001 d001.s0.t1 River !! lemma\nd001.s1.t1 river\n")
    scores = wikiweave.score_task("semeval2013", "de", samples / "semeval/wikipedia-keys.tsv", keys)
    assert scores == {"precision": 50, "recall": 12.5, "f1": 20}


def test_a_context_without_its_word_is_refused(tmp_path):
    write_probed(tmp_path)
    write(tmp_path / "AM2iCo/data/ja/test.tsv", "context1\tcontext2\tlabel\na\t<word>b</word>\tT\n")
    with pytest.raises(wikiweave.InputError, match="line 2: a context has no <word>"):
        TaskData(TASKS["am2ico"], tmp_path).examples(LanguageSplit("ja"))


def test_a_study_does_not_train_on_what_am2ico_quotes(sample_workspace, tiny_model, tmp_path):
    write_probed(tmp_path / "tasks")
    lead = wikiweave.read_table(sample_workspace, "sections", "en")["text"][0].as_py()
    quoted = lead.split("\n")[0].replace(",", " ,").upper()
    with (tmp_path / "tasks/AM2iCo/data/ja/test.tsv").open("a", encoding="utf-8") as file:
        file.write(f"<word>a</word>\t<word>a</word> {quoted}\tF\n")
    model = f"model = {json.dumps(tiny_model)}\ntrain = {{ steps = 0, languages = 'en,de' }}"
    study = write(tmp_path / "s.toml", f'tasks = ["am2ico"]\n[models.a]\n{model}')
    wikiweave.run_study(study, workspace=sample_workspace)
    (folder,) = (tmp_path / "s-results/runs").iterdir()
    assert open_run(folder).overlapping == {"de": 0, "en": 1}


@pytest.mark.parametrize(("name", "examples"), [("am2ico", 12_500), ("semeval2013", 5_613)])
def test_the_real_files_are_read_whole(name, examples, data):
    found = TaskData(TASKS[name], data / "outside")
    assert sum(len(found.examples(LanguageSplit(k))) for k in TASKS[name].languages) == examples
