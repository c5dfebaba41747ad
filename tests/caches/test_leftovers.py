import os
import shutil
import time

import pytest

import wikiweave
from tests.corpus.downloads.test_fetch import publish
from wikiweave.corpus.downloads.stored import download_lock
from wikiweave.storage import writer_lock

HEX = "0123456789abcdef"


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WIKIWEAVE_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def ws(tmp_path):
    return tmp_path / "ws"


@pytest.fixture
def fetch(server, ws):
    def files_of(date):
        publish(server, "lv", date)
        files = wikiweave.fetch_dumps("lv", ws / "downloads", date=date, mirror=server.url)
        return [file.path for file in files]

    return files_of


@pytest.fixture
def build(fetch, ws):
    return lambda date, **options: wikiweave.build_corpus(fetch(date), ws, jobs=1, **options)


def dates(ws):
    """Receipts count too, so that none is left behind."""
    return {path.name.split("-")[1] for path in (ws / "downloads").glob("*wiki-*")}


def write_old(path, days=0):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("some bytes")
    for written in (path, path.parent):
        os.utime(written, (time.time() - days * 86_400,) * 2)
    return path


@pytest.mark.slow
def test_kept_builds_keep_their_downloads_even_in_a_moved_workspace(build, fetch, ws, cli):
    for date in ("20260101", "20260201", "20260301"):
        build(date)
    build("20260401", publish=False)
    fetch("20260501")
    ws = ws.rename(ws.with_name("moved"))
    tables = set((ws / "tables").rglob("*"))
    assert cli("cache", "info", "-w", ws).out.count("(obsolete)") == 2
    wikiweave.prune_cache(ws)
    assert dates(ws) == {"20260201", "20260301", "20260401", "20260501"}
    wikiweave.prune_cache(ws, older_than=0)
    assert dates(ws) == {"20260201", "20260301", "20260401"}
    assert set((ws / "tables").rglob("*")) == tables


def test_an_older_dump_that_was_asked_for_later_stays(build, fetch, ws):
    build("20260201")
    fetch("20260101")
    assert len(wikiweave.prune_cache(ws).kept) == 2
    assert dates(ws) == {"20260101", "20260201"}


def test_an_interrupted_first_download_stays_for_a_month(ws):
    write_old(ws / "downloads" / "lvwiki-20260101-pages-articles.xml.bz2.part", days=31)
    write_old(ws / "downloads" / "dewiki-2026-02-01-p1p9.xml.bz2.part", days=29)
    assert wikiweave.prune_cache(ws).freed == len("some bytes")
    assert [path.name[:2] for path in (ws / "downloads").glob("*.part")] == ["de"]


def test_leftover_tables_go_but_labels_runs_and_other_files_stay(build, fetch, ws):
    build("20260201")
    replaced, _ = fetch("20260101")
    replaced.write_text("the user's own")
    staying = [
        replaced,
        write_old(ws / "downloads" / "lvwiki-20250101-pages-articles.xml.bz2"),
        write_old(ws / "labels.sqlite"),
        write_old(ws / "runs" / "one" / "run.json"),
        write_old(ws / "tables" / "labels" / "all" / HEX / "part-00000.parquet"),
        write_old(ws / "tables" / "pages" / "de.0" / HEX / "notes.txt"),
        write_old(ws / "tables" / "pages" / "de.0" / "mine" / "part-00000.parquet"),
        write_old(ws.parent / "elsewhere" / "part-00000.parquet"),
    ]
    (ws / "tables" / "pages" / "lv.0" / HEX).symlink_to(ws.parent / "elsewhere")
    recent = write_old(ws / "tables" / "pages" / "de.0" / HEX / "part-00000.parquet")
    old = write_old(ws / "tables" / "pages" / "fr.0" / HEX / "part-00000.parquet", days=31)
    scratch = write_old(ws / ".words-abc" / "corpus.txt", days=31)
    wikiweave.prune_cache(ws)
    assert (recent.exists(), old.parent.exists(), scratch.parent.exists()) == (True, False, False)
    wikiweave.prune_cache(ws, older_than=0)
    assert not recent.exists()
    assert [path for path in staying if not path.exists()] == []
    assert wikiweave.corpus_info(ws).stale == {}


def test_downloads_stay_if_a_builds_inputs_are_unknown(build, ws, cli):
    build("20260101")
    for manifest in (ws / "tables" / "pages").rglob("manifest.json"):
        manifest.write_text("{")
    assert "Downloads are skipped" in cli("cache", "prune", "-w", ws, "--older-than", 0).err
    assert len(list((ws / "downloads").glob("*z*"))) == 4


def test_a_linked_download_folder_is_left_alone(build, fetch, ws):
    build("20260101")
    fetch("20260201")
    (ws / "downloads").symlink_to(shutil.move(ws / "downloads", ws.parent / "shared"))
    wikiweave.prune_cache(ws, older_than=0)
    assert dates(ws) == {"20260101", "20260201"}


def test_pruning_is_refused_during_a_build_or_a_download(fetch, ws, cli):
    fetch("20260101")
    for lock in (writer_lock(ws, "workspace"), download_lock(ws / "downloads")):
        with lock:
            assert cli("cache", "prune", "-w", ws, "--older-than", 0).is_refusal("locked")
            assert cli("cache", "prune", "-w", ws, "--dry-run").status == 0
    assert dates(ws) == {"20260101"}
