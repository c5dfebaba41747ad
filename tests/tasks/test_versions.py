import json
import shutil
from pathlib import Path

import pytest

import wikiweave
from tests.tasks.stored_results import STORED, WORKSPACE
from tests.tasks.task_outputs import current, pinned, unversioned_changes
from wikiweave.pipeline.studies.reports import STUDY_FORMAT
from wikiweave.tasks import versions
from wikiweave.tasks.results import RESULT_FORMAT

CHANGES = {
    "epochs.WARMUP_SHARE": (0.4, "panx", ["panx quick"]),
    "sense_features.SUMMED_LAYERS": (2, "xl-wsd", ["xl-wsd quick", "sense features"]),
}


def test_a_task_whose_output_changes_has_a_new_version(tmp_path):
    outputs = current(tmp_path)
    assert unversioned_changes(pinned(), outputs) == [], "Raise it in tasks/versions.py"
    new, old = ({name: c["versions"] for name, c in each.items()} for each in (outputs, pinned()))
    assert new == old, "Run `python -m tests.tasks.task_outputs`"


@pytest.mark.parametrize("constant", CHANGES)
def test_a_small_change_to_a_solver_is_noticed(constant, tmp_path, monkeypatch):
    value, task, changed = CHANGES[constant]
    monkeypatch.setattr(f"wikiweave.tasks.solvers.{constant}", value)
    assert unversioned_changes(pinned(), current(tmp_path, [(task, "quick")])) == changed


def test_a_new_version_makes_a_study_compute_that_task_again(
    samples, tiny_model, tmp_path, monkeypatch
):
    monkeypatch.setenv("WIKIWEAVE_CACHE", str(tmp_path / "cache"))
    study = tmp_path / "s.toml"
    study.write_text(f'tasks = ["tatoeba", "xl-wsd"]\nmodels.a = {json.dumps(tiny_model)}')

    def run():
        """Return the tasks that were to do, then the numbers of records and of cached features."""
        waiting = [
            job.task for job in wikiweave.plan_study(study, data=samples).jobs if not job.done
        ]
        wikiweave.run_study(study, data=samples)
        return waiting, *(len(list(tmp_path.rglob(name))) for name in ("records/*", "*.npy"))

    _, records, features = run()
    assert run() == ([], records, features)
    monkeypatch.setitem(versions.TASK_VERSIONS, "tatoeba", 99)
    assert run() == (["tatoeba"], records + 1, features)
    monkeypatch.setattr(versions, "SENSE_FEATURES_VERSION", 99)
    assert run() == (["xl-wsd"], 2 * records, 2 * features)


def test_todays_result_formats_are_archived():
    assert (STORED / f"result{RESULT_FORMAT}-study{STUDY_FORMAT}.tar.xz").is_file()


@pytest.mark.parametrize("archive", sorted(STORED.glob("*.tar.xz")), ids=lambda path: path.name)
def test_stored_results_are_reused_whole(archive, tmp_path, monkeypatch):
    """The archive has no model, so nothing can be computed again."""
    for packed in archive, WORKSPACE:
        shutil.unpack_archive(packed, tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(versions, "TASK_VERSIONS", dict.fromkeys(versions.TASK_VERSIONS, 1))
    monkeypatch.setattr(versions, "SENSE_FEATURES_VERSION", 1)

    def figures():
        """Return the content of each JSON file, rounded, and without the wording of its notes."""
        return {
            path: json.loads(
                path.read_bytes(),
                parse_float=lambda number: round(float(number), 4),
                object_hook=lambda table: table | {"notes": len(table.get("notes", ()))},
            )
            for path in Path("results").rglob("*.json")
        }

    before = figures()
    assert all(job.done for job in wikiweave.plan_study("study.toml").jobs)
    Path("results/tables.json").unlink()
    wikiweave.run_study("study.toml")
    assert figures() == before
    settings = {"epochs": 2, "rate": 1}
    (result,) = wikiweave.run_tasks(
        "xl-wsd", "example/tiny", "data", "results/tasks", seed=1, settings=settings
    )
    assert list(result.languages) == ["de", "it", "en"]
    assert figures() == before
