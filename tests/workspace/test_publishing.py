import pytest

import wikiweave
from wikiweave.workspace.builds import Builds
from wikiweave.workspace.folder import open_workspace, update_workspace

LABELS = "source_lang,source_title,target_lang,target_title\nen,History,es,Pasado\n"


def best(ws):
    return wikiweave.lookup_titles("History", "en", "es", ws)[0].candidates[0].title


def inputs(*languages):
    return [f for f in wikiweave.sample_inputs() if f.name.startswith(languages)]


@pytest.fixture
def held(cli, own_workspace, tmp_path):
    labels = tmp_path / "labels.csv"
    labels.write_text(LABELS)
    flags = "--labels", labels, "--pairs", "en-es", "--jobs", 1, "--no-publish"
    assert "unpublished" in cli("sections", "align", *flags, "-w", own_workspace).err
    return own_workspace


def test_a_build_is_reviewed_published_and_taken_back(cli, held):
    assert best(held) == "Historia"
    changes = cli("sections", "diff", "-w", held, "--json").json
    assert (changes["before"], changes["after"]) == ("current", "unpublished")
    assert [pair["target_lang"] for pair in changes["pairs"]] == ["es", "en"]
    (history,) = [c for c in changes["pairs"][0]["commonest"] if c["title"] == "History"]
    assert (history["before"]["title"], history["after"]["title"]) == ("Historia", "Pasado")
    assert "1.00 Pasado" in cli("sections", "diff", "--pairs", "es", "-w", held).out
    assert cli("publish", "-w", held, "--json").json["changed_tables"] > 0
    assert best(held) == "Pasado"
    assert cli("sections", "diff", "-w", held, "--json").json["pairs"] == changes["pairs"]
    assert cli("publish", "-w", held).is_refusal("no unpublished build")
    for expected in ("Historia", "Pasado"):
        assert cli("publish", "--previous", "-w", held).status == 0
        assert best(held) == expected


def test_another_command_neither_publishes_nor_prunes_a_held_build(cli, held):
    flags = "--pairs", "en-es", "--inference", "global", "--jobs", 1
    assert "still waiting" in cli("sections", "align", *flags, "-w", held).err
    assert best(held) == "Historia"
    assert "while this build waited" in cli("publish", "-w", held).err
    assert best(held) == "Pasado"


def test_the_report_follows_the_published_build(cli, held):
    report, waiting = held / "report.html", held / "unpublished-report.html"
    waiting.touch()
    assert "waited" not in cli("publish", "-w", held).err
    assert "Pasado" in report.read_text()
    assert not waiting.exists()
    cli("publish", "--previous", "-w", held)
    assert "Pasado" not in report.read_text()


def test_going_back_says_which_wiki_is_lost(cli, tmp_path):
    ws = tmp_path / "ws"
    for languages in ("en", "concepts"), ("es",):
        wikiweave.build_corpus(inputs(*languages), ws, jobs=1)
    assert "lacks es" in cli("publish", "--previous", "-w", ws).err


def test_aligning_names_a_damaged_table_of_the_corpus(cli, own_workspace):
    open_workspace(own_workspace).table("articles", "en").parts()[0].write_bytes(b"")
    assert cli("sections", "align", "-w", own_workspace).is_refusal("articles/en")


def test_a_first_build_that_is_running_is_locked(cli, tmp_path):
    with update_workspace(tmp_path, create=True):
        (tmp_path / "tables").mkdir()
        assert cli("publish", "-w", tmp_path).is_refusal("another")


def test_a_damaged_build_is_not_published(cli, held):
    builds = Builds.of(held)
    new = min(set(builds.unpublished.tables) - set(builds.current.tables))
    (held / "tables" / new / "part-00000.parquet").write_bytes(b"")
    assert cli("publish", "-w", held).is_refusal(new)
    assert Builds.of(held) == builds


@pytest.mark.slow
def test_a_first_build_can_be_held_and_a_new_language_added_around_a_hub(cli, tmp_path):
    ws = tmp_path / "ws"
    wikiweave.build_corpus(inputs("en", "es", "concepts"), ws, publish=False, jobs=1)
    assert cli("sections", "align", "-w", ws).is_refusal("not published yet")
    wikiweave.align_sections(ws, encoder="none", publish=False, jobs=1)
    first = wikiweave.diff_builds(ws)
    assert first.articles["en"][0] == first.pairs[0].removed == 0 < first.pairs[0].added
    wikiweave.publish_build(ws)
    assert cli("publish", "--previous", "-w", ws).is_refusal("no previous build")
    assert cli("sections", "diff", "-w", ws).is_refusal("only one build")
    before = open_workspace(ws)
    wikiweave.run(inputs("de"), ws, pairs=["en"], jobs=1)
    after = open_workspace(ws)
    assert [t.shard for t in after.tables("alignments")] == ["de.en", "en.de", "en.es", "es.en"]
    # A third language is a new pivot, so only the ranking is done again.
    redone = {table.name for table in set(before.tables()) - set(after.tables())}
    assert redone == {"model", "local_scores", "alignments", "synonyms"}
