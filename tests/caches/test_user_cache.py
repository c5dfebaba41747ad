import os
import shutil
import time
from pathlib import Path

import numpy as np
import pytest

import wikiweave
from tests.dumps import write_dump
from wikiweave.corpus.articles.live import LiveArticles
from wikiweave.links.data.paragraphs import Split
from wikiweave.links.mentions.anchor_tables import anchor_tables
from wikiweave.tasks.data_folder import unpacked
from wikiweave.vectors.cache import VectorCache
from wikiweave.workspace.folder import open_workspace

HEX = "0123456789abcdef"
OTHERS_FILES = [
    "notes.txt",
    "articles/mine.json",
    "vectors-1/mine.sqlite",
    "tasks-1/mine/a.txt",
    "senses-1/mine.npy",
    f"anchors-1/usage/en/{HEX}/mine.txt",
]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WIKIWEAVE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def archive(tmp_path):
    (tmp_path / "task").mkdir()
    for name in "ab":
        (tmp_path / "task" / name).write_text(name)
    age(tmp_path / "task", days=900)
    return Path(shutil.make_archive(tmp_path / "task", "tar", tmp_path / "task"))


def files_in(folder):
    return {path: path.stat().st_size for path in folder.rglob("*") if path.is_file()}


def age(folder, days):
    for path in folder.rglob("*"):
        os.utime(path, (time.time() - days * 86_400,) * 2)


def encode(model):
    vectors = VectorCache(model)
    if vectors.missing(["History"]):
        vectors.put(["History"], np.ones((1, 4), np.float32))
    vectors.close()


def test_every_cache_is_listed_and_pruned_but_no_other_file(cache, wikis, archive, tmp_path, cli):
    for name in OTHERS_FILES:
        (cache / name).parent.mkdir(parents=True, exist_ok=True)
        (cache / name).write_text('{"mine": 1}')
    age(cache, days=90)
    others = files_in(cache)
    encode("a/model")
    LiveArticles(wikis.url).find("en", ["Otter"])
    lookalike = cache / "articles" / f"{HEX}.json"
    others[lookalike] = lookalike.write_text('{"mine": 1}')
    wikiweave.build_corpus(write_dump(tmp_path, {"A": "[[B]]", "B": "b"}), tmp_path / "ws", jobs=1)
    anchor_tables(open_workspace(tmp_path / "ws"), "en", Split.training(False))
    unpacked(archive)
    np.save(cache / "senses-1" / f"{HEX}.npy", np.ones(9))
    everything = files_in(cache)
    size = sum(everything.values()) - sum(others.values())

    listed = cli("cache", "info", "--json").json
    assert {entry["kind"]: entry["name"] for entry in listed["entries"]} == {
        "vectors": "a/model",
        "articles": "live articles",
        "anchors": "en",
        "tasks": "task.tar",
        "senses": "WSD features",
    }
    assert listed["size"] == size
    assert "--older-than 0" in cli("cache", "prune").out
    assert "Would free" in cli("cache", "prune", "--older-than", 0, "--dry-run").out
    assert files_in(cache) == everything
    assert cli("cache", "prune", "--older-than", 0, "--json").json["freed"] == size
    assert files_in(cache) == others


def test_a_model_that_is_only_read_counts_as_used(cache, cli):
    encode("in/use")
    encode("not/used")
    age(cache, days=31)
    encode("in/use")
    assert cli("cache", "info").out.splitlines()[0].split()[:2] == ["kind", "name"]
    result = wikiweave.prune_cache()
    assert [(entry.name, round(entry.age_days)) for entry in result.deleted] == [("not/used", 31)]
    assert [entry.name for entry in wikiweave.cache_info().entries] == ["in/use"]


def test_only_the_named_kinds_are_pruned(cache, archive):
    encode("a/model")
    unpacked(archive)
    wikiweave.prune_cache(only="tasks", older_than=0)
    assert [entry.kind for entry in wikiweave.cache_info().entries] == ["vectors"]


def test_an_interrupted_prune_leaves_no_half_archive_in_use(cache, archive, monkeypatch):
    unpacked(archive)

    def interrupted(folder):
        next(folder.rglob("a")).unlink()
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(shutil, "rmtree", interrupted)
        with pytest.raises(KeyboardInterrupt):
            wikiweave.prune_cache(older_than=0)
    assert (unpacked(archive) / "a").is_file()


def test_bad_input_is_refused(cache, cli, tmp_path):
    assert cli("cache", "prune", "--only", "labels").is_refusal("Unknown kind", "vectors")
    assert cli("cache", "prune", "--only", "downloads").is_refusal("-w")
    assert cli("cache", "prune", "--older-than=-1").is_refusal("at least 0")
    (tmp_path / "downloads").mkdir()
    assert cli("cache", "prune", "-w", tmp_path).is_refusal("not a workspace")
    assert [path.name for path in tmp_path.rglob("*")] == ["downloads"]
