"""What the base install does. The extras' modules are hidden from a fresh process."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.cli.processes import run_after
from wikiweave import errors
from wikiweave.storage import PACKAGE

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
BASE_INSTALL = """
from importlib.machinery import PathFinder
find, hidden = PathFinder.find_spec, (
    "torch", "transformers", "sentence_transformers", "accelerate", "safetensors", "tensorboard",
    "huggingface_hub", "sklearn", "pandas", "gensim", "faiss", "lxml", "aiohttp", "pyspark",
)
PathFinder.find_spec = lambda name, *where: None if name in hidden else find(name, *where)
"""
EVERY_WIKI_IS_LARGE = """
from wikiweave.vectors import search
search.EXACT_UP_TO = search.QUERIES_WORTH_AN_INDEX = 1
"""
REFUSED = {
    "links": ("run --sample --encoder none --train-links a/b", "neural"),
    "encoder": ("run --sample --encoder a/b", "neural"),
    "the paper's method": ("run --sample --preset paper", "fasttext"),
    "word vectors": ("vectors train", "fasttext"),
    "Spark": ("run --sample --encoder none --engine spark", "spark"),
    "a URL": ("build {url}/enwiki.xml", "http"),
    "an HTML dump": ("build {folder}/enwiki.ndjson", "html"),
}


@pytest.mark.parametrize(("command", "extra"), REFUSED.values(), ids=list(REFUSED))
def test_a_missing_extra_is_one_line_before_any_work(command, extra, server, tmp_path):
    (tmp_path / "enwiki.ndjson").write_text('{"name": "A", "article_body": {"html": "<p>a</p>"}}')
    arguments = [word.format(url=server.url, folder=tmp_path) for word in command.split()]
    printed = run_after(BASE_INSTALL, *arguments, "-w", tmp_path / "ws")
    assert printed.returncode == 2
    (line,) = printed.stderr.splitlines()
    assert f"pip install '.[{extra}]'" in line
    assert extra in PROJECT["optional-dependencies"]
    assert not (tmp_path / "ws").exists()


def test_aligning_word_vectors_needs_the_extra_too(sample_workspace):
    printed = run_after(BASE_INSTALL, "vectors", "align", "-w", sample_workspace)
    assert printed.returncode == 2
    assert "pip install '.[fasttext]'" in printed.stderr


@pytest.mark.parametrize(("python", "is_named"), [((3, 13), False), ((3, 14), True)])
def test_a_python_without_gensim_is_told_to_use_an_earlier_one(python, is_named, monkeypatch):
    monkeypatch.setattr(errors, "has_extra", lambda _: False)
    monkeypatch.setattr(errors, "sys", SimpleNamespace(version_info=python))
    with pytest.raises(errors.MissingExtraError) as refusal:
        errors.require_extra("fasttext", "This")
    assert ("Python 3.13 or earlier" in str(refusal.value)) == is_named


@pytest.mark.slow
def test_the_base_install_aligns_large_wikis_and_answers(tmp_path):
    ws = ("-w", tmp_path / "ws")
    printed = run_after(BASE_INSTALL + EVERY_WIKI_IS_LARGE, "run", "--sample", "--jobs", 1, *ws)
    assert printed.returncode == 0, printed.stderr
    assert printed.stderr.count("--encoder none") == 1
    assert printed.stderr.count("pip install '.[faiss]'") == (sys.platform == "linux")
    answers = {
        "sections lookup History --from en --to es": "Historia",
        "sections compare Prague --from en --to es": "Praga",
        "sections recommend Praga --lang es": "Praga",
        f"labels export --out {tmp_path}/labels.tsv": "0 rows",
    }
    for command, expected in answers.items():
        printed = run_after(BASE_INSTALL, *command.split(), *ws)
        assert expected in printed.stdout, printed.stderr


def test_the_whole_public_api_imports_on_the_base_install():
    imports = "import wikiweave; [getattr(wikiweave, name) for name in wikiweave.__all__]"
    printed = run_after(BASE_INSTALL + imports, "tasks", "list")
    assert printed.returncode == 0, printed.stderr


def test_every_base_dependency_is_imported():
    modules = set()
    for file in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                modules |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.module:
                modules.add(node.module.partition(".")[0])
    sources = packages_distributions()
    imported = {name for module in modules for name in sources.get(module, [])}
    imported = {name.lower().replace("_", "-").removesuffix("-cpu") for name in imported}
    declared = {re.match(r"[\w-]+", d)[0].removesuffix("-cpu") for d in PROJECT["dependencies"]}
    # The web server loads these itself.
    assert declared - imported == {"httptools", "python-multipart", "uvloop"}
