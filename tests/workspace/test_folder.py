import json

import pyarrow as pa
import pytest

from wikiweave.errors import InputError, WorkspaceLockedError
from wikiweave.workspace.folder import open_workspace, update_workspace
from wikiweave.workspace.recipe import TableRecipe
from wikiweave.workspace.table import new_tally


def stage(ws, value, name="numbers", inputs=()):
    recipe = TableRecipe.of(name, inputs, {"value": value})
    table = ws.plan(name, "en", recipe)
    batch, tally = pa.record_batch({"value": [value]}), new_tally()
    tally["dropped"]["odd"] += 1
    table.write_part(0, batch.schema, [batch], tally)
    table.finish(recipe)
    return table


def publish(root, value):
    with update_workspace(root, create=True) as ws:
        return stage(ws, value)


def visible(root):
    return open_workspace(root).table("numbers", "en").read()["value"].to_pylist()


def test_a_manifest_records_the_version_rows_and_drops(tmp_path):
    manifest = json.loads((publish(tmp_path, 7).folder / "manifest.json").read_text())
    assert (manifest["format"], manifest["rows"]) == (2, 1)
    assert manifest["recipe"]["params"] == {"value": 7}
    assert manifest["counts"] == {"dropped": {"odd": 1}}


def test_readers_see_nothing_of_a_command_until_it_succeeds(tmp_path):
    publish(tmp_path, 1)
    with update_workspace(tmp_path) as ws:
        stage(ws, 2)
        assert visible(tmp_path) == [1]
    assert visible(tmp_path) == [2]


def test_a_failed_command_publishes_nothing_and_keeps_its_work(tmp_path):
    publish(tmp_path, 1)
    with pytest.raises(KeyboardInterrupt), update_workspace(tmp_path) as ws:  # noqa: PT012
        table = stage(ws, 2)
        raise KeyboardInterrupt
    assert visible(tmp_path) == [1]
    assert table.is_complete()


def test_the_previous_build_is_kept_and_older_ones_are_pruned(tmp_path):
    tables = [publish(tmp_path, value) for value in (1, 2, 3, 3)]
    assert [table.folder.exists() for table in tables] == [False, True, True, True]


def test_a_second_writer_is_told_of_the_lock(tmp_path):
    with (
        update_workspace(tmp_path, create=True),
        pytest.raises(WorkspaceLockedError, match="locked"),
    ):
        publish(tmp_path, 1)
    assert publish(tmp_path, 1).is_complete()


def test_a_table_is_stale_when_any_ancestor_changes(tmp_path):
    with update_workspace(tmp_path, create=True) as ws:
        stage(ws, 1, "grandchild", [stage(ws, 1, "child", [stage(ws, 1)])])
    assert open_workspace(tmp_path).stale_tables() == {}
    publish(tmp_path, 2)
    assert set(open_workspace(tmp_path).stale_tables()) == {"child/en", "grandchild/en"}


def test_a_cut_part_is_reported_and_no_longer_counts_as_finished(tmp_path):
    table = publish(tmp_path, 1)
    table.part_path(0).write_bytes(b"PAR1")
    assert not table.is_complete()
    assert not table.has_part(0)
    with pytest.raises(InputError, match="Repeat the command"):
        visible(tmp_path)


def test_a_newer_format_asks_for_an_upgrade(tmp_path):
    (tmp_path / "current").write_text('{"format": 99}')
    with pytest.raises(InputError, match="Upgrade wikiweave"):
        open_workspace(tmp_path)
