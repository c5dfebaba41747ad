import pytest

import wikiweave
from tests.dumps import write_concepts, write_dump
from wikiweave.workspace.builds import Builds


def two_concepts(folder, ws):
    return write_concepts(folder, "Q1 en Paris", "Q1 es París")


def other_ids(folder, ws):
    titles = wikiweave.read_table(ws, "concepts", "en")["title"].to_pylist()
    return write_concepts(folder, *(f"B{n} en {title}" for n, title in enumerate(titles)))


def one_article(folder, ws):
    return write_dump(folder, {"Paris": "== History =="})


LOSSES = {
    two_concepts: "articles with a concept",
    other_ids: "subjects in common with other wikis",
    one_article: "en keeps 1 of its 25 articles",
}


@pytest.mark.parametrize("make", LOSSES, ids=lambda make: make.__name__)
def test_a_build_that_loses_much_is_published_only_when_asked(make, cli, own_workspace, tmp_path):
    file, before = make(tmp_path, own_workspace), Builds.of(own_workspace)
    for command in ("run", "build"):
        printed = cli(command, file, "-w", own_workspace, "--jobs", 1)
        assert printed.is_refusal("nothing was published", LOSSES[make], "--no-publish")
    assert Builds.of(own_workspace) == before
    assert LOSSES[make] in cli("build", file, "-w", own_workspace, "--no-publish").err
    assert LOSSES[make] in cli("publish", "-w", own_workspace).err
    assert Builds.of(own_workspace).previous == before.current


def test_a_concept_table_that_adds_to_the_earlier_one_is_no_loss(cli, own_workspace, tmp_path):
    fix = write_concepts(tmp_path, "Q9999 en Nowhere", "Q1 en Paris")
    printed = cli("build", *wikiweave.sample_inputs(), fix, "-w", own_workspace)
    assert printed.status == 0
    assert "keeps" not in printed.err
