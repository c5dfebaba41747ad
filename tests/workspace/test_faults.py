"""Each fault gets a clear message, leaves readers their tables, and is repaired by the next run."""

import errno
import os
import random
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from fastapi.testclient import TestClient

import wikiweave
from benchmarks.agreement import differences
from tests.dumps import write_concepts, write_dump
from tests.sections.wikis import write_labels
from wikiweave.engine.local import Engine
from wikiweave.engine.pool import ordered_map
from wikiweave.engine.sql import Query
from wikiweave.workspace.builds import Builds
from wikiweave.workspace.folder import open_workspace, update_workspace
from wikiweave.workspace.table import Table


def flipped(content):
    return content[:100] + bytes([content[100] ^ 1]) + content[101:]


DAMAGE = {
    "one bit of a part": ("part-00000.parquet", flipped),
    "a cut part": ("part-00000.parquet", lambda content: content[:100]),
    "a part's footer": ("part-00000.parquet", lambda content: content[:-4] + b"oops"),
    "a cut manifest": ("manifest.json", lambda content: content[:30]),
    "a manifest without its keys": ("manifest.json", lambda content: b'{"format": 1}'),
}


@pytest.fixture
def run(cli, own_workspace):
    return lambda *flags: cli("run", "--sample", "-w", own_workspace, "--jobs", 1, *flags)


def answers(ws):
    return {table.key: table.read() for table in open_workspace(ws).tables("alignments")}


@pytest.mark.parametrize(("file", "spoil"), DAMAGE.values(), ids=list(DAMAGE))
def test_damage_is_reported_and_repaired(file, spoil, cli, run, own_workspace):
    good, ws = answers(own_workspace), open_workspace(own_workspace)
    damaged = ws.table("alignments", "en.es"), ws.table("pages", "de.0"), ws.table("titles", "ru")
    for table in damaged:
        (table.folder / file).write_bytes(spoil((table.folder / file).read_bytes()))
    lookup = "sections", "lookup", "History", "--from", "en", "-w", own_workspace
    assert cli(*lookup, "--to", "es").is_refusal(damaged[0].folder)
    assert "Geschichte" in cli(*lookup, "--to", "de").out
    assert run().status == 0
    assert answers(own_workspace) == good
    assert all(table.read().num_rows for table in open_workspace(own_workspace).tables("pages"))


def test_no_flipped_bit_is_read_as_data(own_workspace):
    """Parquet's checksums miss headers and footers, and DuckDB does not look at them."""
    folder, engine = open_workspace(own_workspace).table("outlines", "en").folder, Engine(1)
    readers = (
        lambda table: table.read(["key"]),
        lambda table: list(table.batches(["key"])),
        lambda table: engine.collect(
            Query("sections/alignment/sql/headings.sql", {"outlines": table})
        ),
    )
    for file in folder.iterdir():
        good = file.read_bytes()
        # A manifest's spaces carry nothing.
        places = [at for at in range(len(good)) if file.suffix == ".parquet" or good[at] > 32]
        for at in random.Random(0).sample(places, 8):
            file.unlink()
            file.write_bytes(good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :])
            for read in readers:
                with pytest.raises(wikiweave.InputError, match=folder.name):
                    read(Table(folder))
        file.write_bytes(good)


@pytest.mark.parametrize("name", ["pages/en.0", "targets/es", "alignments/en.es"])
def test_damage_replaces_no_export_and_shows_clients_no_path(name, cli, own_workspace, tmp_path):
    out = tmp_path / "sections.parquet"
    out.write_text("an earlier export")
    (part,) = open_workspace(own_workspace).table(*name.split("/")).parts()
    part.write_bytes(flipped(part.read_bytes()))
    printed = cli("sections", "corpus", "--out", out, "-w", own_workspace, "--jobs", 1)
    assert printed.is_refusal(name)
    assert out.read_text() == "an earlier export"
    client = TestClient(wikiweave.create_app(own_workspace), "http://localhost")
    for route in ("Paris/en/es", "en/es?titles=Paris"):
        response = client.get(f"/v2/suggest/sections/{route}")
        assert response.status_code == 500
        assert tmp_path.name not in response.text


@pytest.mark.parametrize(
    "spoil", [flipped, lambda content: b"", None], ids=["bit", "empty", "gone"]
)
def test_a_damaged_current_keeps_the_step_back(spoil, cli, own_workspace):
    wikiweave.align_sections(own_workspace, pairs="en-es", max_titles=20, jobs=1)
    builds, file = Builds.of(own_workspace), own_workspace / "current"
    good = file.read_bytes()
    file.write_bytes(spoil(good)) if spoil else file.unlink()
    assert Builds.of(own_workspace) == builds
    assert cli("sections", "align", "-w", own_workspace).status == 0
    assert file.read_bytes() == good
    assert cli("publish", "--previous", "-w", own_workspace).status == 0
    assert Builds.of(own_workspace).current == builds.previous


def test_a_damaged_copy_of_a_label_file_names_its_remedy(cli, own_workspace, tmp_path):
    align = "sections", "align", "-w", own_workspace
    labels = "--labels", write_labels(tmp_path, "en;History;es;Pasado")
    assert cli(*align, *labels).status == 0
    (part,) = open_workspace(own_workspace).table("labels", "all").parts()
    part.write_bytes(flipped(part.read_bytes()))
    assert cli(*align).is_refusal("--labels FILE")
    assert cli(*align, *labels).status == 0
    assert wikiweave.lookup_titles("History", "en", "es", own_workspace)[0].confident


def test_without_a_good_backup_the_remedy_names_what_is_forgotten(cli, own_workspace):
    for name in ("current", "current.backup"):
        (own_workspace / name).write_text("")
    assert cli("info", "-w", own_workspace).is_refusal("no good backup", "--labels")


def test_a_damaged_unpublished_build_does_not_stop_readers(own_workspace):
    (own_workspace / "unpublished").write_text("{")
    assert wikiweave.read_alignments(own_workspace, "en", "es")
    assert wikiweave.lookup_titles("History", "en", "es", own_workspace)[0].confident


def test_a_full_disk_costs_nothing_that_was_there(run, own_workspace, monkeypatch):
    good, write, written = answers(own_workspace), pq.ParquetWriter.write_batch, []

    def write_until_full(writer, batch):
        if len(written) == 5:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        written.append(write(writer, batch))

    flags = "--inference", "global", "--pairs", "en-es"
    with monkeypatch.context() as patch:
        patch.setattr(pq.ParquetWriter, "write_batch", write_until_full)
        assert run(*flags).is_refusal("No space left")
    assert answers(own_workspace) == good
    assert not list(own_workspace.rglob(".unfinished-*"))
    assert run(*flags).status == 0
    assert answers(own_workspace) != good


def test_a_dead_worker_gets_a_message():
    with pytest.raises(wikiweave.InputError, match="worker process died"):
        list(ordered_map(lambda _: os.kill(os.getpid(), signal.SIGKILL), range(2), jobs=2))


def test_a_second_writer_is_refused_while_readers_go_on(cli, run, own_workspace):
    good = answers(own_workspace)
    with update_workspace(own_workspace):
        assert run().is_refusal("locked")
        assert cli("publish", "--previous", "-w", own_workspace).is_refusal("locked")
        assert answers(own_workspace) == good


@pytest.mark.slow
def test_a_kill_at_every_stage_leaves_readers_their_tables(tmp_path):
    pages = {"A": "a\n== History ==\n[[B]]\n== Awards ==\nc", "B": "b\n== History ==\n[[A]]"}
    concepts = write_concepts(tmp_path, "Q1 en A", "Q1 es A", "Q2 en B", "Q2 es B")
    dumps = [write_dump(tmp_path, pages, lang) for lang in ("en", "es")]
    killed, whole = tmp_path / "killed", tmp_path / "whole"
    wikiweave.run([concepts, *dumps], killed, encoder="none", jobs=1)
    shutil.copytree(killed, whole)
    newer = write_dump(tmp_path / "newer", {**pages, "B": "b\n== Historia ==\n[[A]]"}, "es")
    script = Path(__file__).with_name("killed_runs.py")
    subprocess.run([sys.executable, script, killed, newer], check=True, timeout=300)
    wikiweave.run(newer, whole, inference="global", jobs=1)
    assert differences(killed, whole) == []
    new = set(Builds.of(killed).current.tables) - set(Builds.of(killed).previous.tables)
    stages = {table_id.partition("/")[0] for table_id in new}
    assert {"pages", "cooccurrence", "global_scores", "alignments"} < stages
    kills = (tmp_path / "kills.txt").read_text().split()
    assert {"current", *(f"{stage}/manifest.json" for stage in stages)} < set(kills)
    assert not [*killed.rglob(".unfinished-*"), *killed.rglob(".spill-*")]
