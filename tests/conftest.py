import json
import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

import wikiweave
from benchmarks.mediawiki import serving_mediawiki, why_unavailable
from tests.action_api import serving_wikis
from tests.lakes import build_lakes
from tests.mariadb import serving_mariadb
from tests.mariadb import why_unavailable as why_no_mariadb
from tests.models import write_model
from tests.renamed_wikis import build_renamed_wikis
from tests.server import serving
from wikiweave.cli.main import exit_status
from wikiweave.errors import NEWEST_PYTHON_FOR_GENSIM, has_extra

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

TESTS = Path(__file__).parent
# Real data, a model, a second workspace, or a copy to rebuild. Indirect use counts too.
SLOW_FIXTURES = {
    "data",
    "mariadb",
    "renamed_wikis",
    "mediawiki",
    "tiny_model",
    "own_workspace",
    "own_lakes",
    "lake_workspace",
}
SLOW_PATHS = {
    "links",
    "engine/test_spark.py",
    "pipeline/test_main_job.py",
    "pipeline/test_new_wikis.py",
    "promises/test_stage_versions.py",
    "promises/test_stored_work.py",
    "tasks/test_run.py",
    "web/test_browser.py",
}


def is_slow_path(path):
    return any(path.is_relative_to(TESTS / name) for name in SLOW_PATHS)


def pytest_ignore_collect(collection_path, config):
    """Merely importing the slow tests would load PyTorch."""
    return True if config.option.markexpr == "not slow" and is_slow_path(collection_path) else None


def pytest_itemcollected(item):
    if is_slow_path(item.path) or SLOW_FIXTURES & set(item.fixturenames):
        item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session", autouse=True)
def skip_word_vectors_without_a_wheel():
    """Where gensim cannot be installed, a test skips when it asks for the fasttext extra."""
    if sys.version_info[:2] <= NEWEST_PYTHON_FOR_GENSIM or has_extra("fasttext"):
        yield
        return

    def has_extra_or_skip(extra):
        if extra == "fasttext":
            pytest.skip("gensim has no wheel for this Python")
        return has_extra(extra)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("wikiweave.errors.has_extra", has_extra_or_skip)
        yield


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WIKIWEAVE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def data():
    """The folder of real data."""
    default = Path(__file__).parents[2] / "shared" / "data"
    folder = Path(os.environ.get("WIKIWEAVE_DATA", default))
    if not folder.is_dir():
        pytest.skip(f"no real data in {folder}; set WIKIWEAVE_DATA")
    return folder


@dataclass
class Printed:
    status: int
    out: str
    err: str

    @property
    def json_lines(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.split("\n") if line]

    @property
    def json(self):
        (only,) = self.json_lines
        return only

    def is_refusal(self, *words):
        assert self.status == 2, self.err
        assert "Traceback" not in self.err
        assert [word for word in words if str(word) not in self.err] == [], self.err
        return True


@pytest.fixture
def cli(capfd):
    def run(*arguments):
        capfd.readouterr()
        status = exit_status([str(argument) for argument in arguments])
        return Printed(status, *capfd.readouterr())

    return run


@pytest.fixture(scope="session")
def sample_workspace(tmp_path_factory):
    """Shared, so tests must only read it."""
    root = tmp_path_factory.mktemp("sample") / "ws"
    wikiweave.run(wikiweave.sample_inputs(), root, encoder="none", jobs=1)
    return root


@pytest.fixture
def own_workspace(sample_workspace, tmp_path):
    return Path(shutil.copytree(sample_workspace, tmp_path / "ws"))


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    return write_model(tmp_path_factory.mktemp("tiny-model"))


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("wikiweave.http_client.FIRST_BACKOFF_SECONDS", 0.001)
    with serving() as running:
        yield running


@pytest.fixture(scope="session")
def link_run(sample_workspace, tiny_model, tmp_path_factory):
    config = wikiweave.TrainConfig(steps=40, encoder_rate=3e-3, head_rate=1e-2, check_every=25)
    return wikiweave.train_links(sample_workspace, tiny_model, tmp_path_factory.mktemp("r"), config)


@pytest.fixture
def wikis(monkeypatch, tmp_path):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("WIKIWEAVE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("wikiweave.http_client.FIRST_BACKOFF_SECONDS", 0.001)
    with serving_wikis() as running:
        yield running


@pytest.fixture(scope="module")
def mediawiki(tmp_path_factory):
    """Real MediaWiki, with no wiki until a dump is imported."""
    if reason := why_unavailable():
        pytest.skip(reason)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "127.0.0.1")
        with serving_mediawiki(tmp_path_factory.mktemp("mediawiki")) as running:
            yield running


@pytest.fixture(scope="module")
def mariadb():
    if reason := why_no_mariadb():
        pytest.skip(reason)
    with serving_mariadb() as running:
        yield running


@pytest.fixture(scope="session")
def renamed_wikis(tmp_path_factory):
    """Shared, so tests must only read it."""
    return build_renamed_wikis(tmp_path_factory.mktemp("renamed"))


@pytest.fixture(scope="session")
def lake_workspace(tmp_path_factory):
    """The sample and the lakes. Shared, so tests must only read it."""
    return build_lakes(tmp_path_factory.mktemp("lakes"))


@pytest.fixture
def own_lakes(lake_workspace, tmp_path):
    return Path(shutil.copytree(lake_workspace, tmp_path / "lakes"))
