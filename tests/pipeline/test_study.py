import json

import pytest

import wikiweave
from tests.tasks.samples import write, write_all
from wikiweave.workspace.builds import BACKUP, CURRENT

STUDY = """
tasks = ["pawsx", "XQuAD", "tatoeba", "hipe2022"]
seeds = [1, 2]
data = "samples"
workspace = {workspace}

[models]
base = {model}
"<b>links_1" = {{ model = {model}, train = {{ steps = 1, seed = 0, languages = "en" }} }}

[settings]
epochs = 1
max_length = 32

[settings.pawsx]
languages = ["de", "ko"]
"""
MISTAKES = {
    'tasks = ["xnli"]': "has no models",
    'task = ["xnli"]': "Did you mean `tasks`",
    'tasks = "nli"\nmodels.a = "m"': "Unknown task `nli`",
    'tasks = "xnli"\nbaseline = "b"\nmodels.a = "m"': "unknown. Choose from a",
    'tasks = "xnli"\nseeds = ["x"]\nmodels.a = "m"': "`seeds` is 'x'",
    'tasks = "xnli"\nmodels.a = { model = "m", train = { step = 1 } }': "Did you mean `steps`",
    'tasks = "xnli"\nmodels.a = "m"\nsettings.epochs = -1': "at least 0",
    'tasks = "xnli"\nmodels.v3.1.model = "m"': "needs quotes",
}


def test_a_study_writes_its_tables_and_does_nothing_twice(
    sample_workspace, tiny_model, cli, tmp_path
):
    write_all(tmp_path / "samples")
    places = {"workspace": json.dumps(str(sample_workspace)), "model": json.dumps(tiny_model)}
    file, out = write(tmp_path / "s.toml", STUDY.format(**places)), tmp_path / "s-results"
    jobs = wikiweave.plan_study(file).jobs
    assert [(job.seed, job.task, job.done) for job in jobs if job.model == "base"] == [
        *((1, task, False) for task in ("pawsx", "xquad", "tatoeba")),
        *((2, task, False) for task in ("pawsx", "xquad")),
    ]
    result = wikiweave.run_study(file)
    tables = {table.name: table for table in result.tables}
    assert list(tables) == ["summary", "pawsx", "xquad", "tatoeba", "hipe2022", "xtreme"]
    assert tables["pawsx"].columns == ["de", "ko", "average"]
    assert "HIPE" not in tables["summary"].rows["base"]
    base, adapted = tables["xtreme"].rows.values()
    paws, f1, exact, average = (cell.value for cell in adapted.values())
    assert average == pytest.approx((paws + (f1 + exact) / 2) / 2)
    assert adapted["average"].difference.value == pytest.approx(average - base["average"].value)
    assert "over 2 of the paper's 7 tasks" in tables["xtreme"].notes[0]
    notes = " ".join(tables["summary"].notes)
    assert "XQuAD departs from the recipe with" in notes
    assert "<b>links_1 covers" in notes
    names = {
        "md": r"\<b>links\_1",
        "tex": r"\textless{}b\textgreater{}links\_1",
        "html": "&lt;b&gt;",
    }
    for suffix, name in names.items():
        text = (out / f"tables.{suffix}").read_text(encoding="utf-8")
        assert all(expected in text for expected in (name, "absent", f"{average:.1f}"))

    written = {path: path.stat().st_mtime_ns for path in out.rglob("records/*.json")}
    assert all(job.done for job in wikiweave.plan_study(file).jobs)
    again = cli("tasks", "study", file, "--json").json
    assert again["tables"] == json.loads((out / "tables.json").read_bytes())["tables"]
    assert {path: path.stat().st_mtime_ns for path in written} == written


def test_the_papers_grid_lists_its_jobs_and_what_is_missing(sample_workspace, cli, tmp_path):
    command = (
        "tasks",
        "study",
        "paper",
        "-w",
        sample_workspace,
        "--data",
        tmp_path,
        "--out",
        tmp_path,
    )
    plan = cli(*command, "--dry-run", "--json").json
    assert len(plan["jobs"]) == 12 + 13 * 9 * 3
    assert any("semcor_en.data.xml" in line for line in plan["missing"])
    assert cli(*command).is_refusal("train-v1.1.json", "lacks af, als")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("text", "message"), MISTAKES.items())
def test_a_mistake_names_the_file_and_the_cause(text, message, tmp_path):
    with pytest.raises(wikiweave.InputError, match=f"s.toml: .*{message}"):
        wikiweave.plan_study(write(tmp_path / "s.toml", text))


def test_a_dry_run_finds_a_lost_model_and_a_task_that_no_model_can_do(tmp_path):
    study = write(tmp_path / "s.toml", 'tasks = "hipe2022"\nmodels.a = "./lost"')
    lost, unsuited = wikiweave.plan_study(study, data=write_all(tmp_path / "samples")).missing
    assert "./lost: no such folder" in lost
    assert "No model has a link head" in unsuited


def test_a_damaged_workspace_is_an_error_and_not_missing_data(own_workspace, tmp_path):
    study = write(tmp_path / "s.toml", 'tasks = "xnli"\nmodels.a = { model = "m", train = {} }')
    for name in CURRENT, BACKUP:
        (own_workspace / name).write_text("{")
    with pytest.raises(wikiweave.StorageError, match="damaged"):
        wikiweave.plan_study(study, workspace=own_workspace)
