import pytest

import wikiweave
from wikiweave.workspace.folder import open_workspace


def inputs(*names):
    return [file for file in wikiweave.sample_inputs() if file.name.startswith(names)]


def aligned(root):
    return [table.shard for table in open_workspace(root).tables("alignments")]


@pytest.mark.slow
def test_settings_outlive_one_language_a_replacement_and_a_damaged_model(cli, tmp_path):
    ws, flags = tmp_path / "ws", ("--encoder", "none", "--max-titles", 30, "--pairs", "en")
    assert cli("run", *inputs("en", "concepts"), "-w", ws, *flags).status == 0
    given = open_workspace(ws).settings
    printed = cli("run", *inputs("es", "de"), "-w", ws, "--jobs", 1)
    assert "as before, with --encoder none --pairs en --max-titles 30" in printed.err
    assert aligned(ws) == ["de.en", "en.de", "en.es", "es.en"]
    wikiweave.build_corpus(inputs("en", "es"), ws, replace=True, jobs=1)
    (open_workspace(ws).table("model", "all").folder / "manifest.json").write_text("{")
    wikiweave.align_sections(ws, jobs=1)
    assert (open_workspace(ws).settings, aligned(ws)) == (given, ["en.es", "es.en"])
    assert wikiweave.corpus_info(ws).stale == {}


def test_pairs_that_are_left_out_are_exported_with_a_warning(cli, own_workspace, tmp_path):
    export = "sections", "export", "--out", tmp_path / "a.tsv", "-w", own_workspace
    wikiweave.align_sections(own_workspace, pairs="en-es", inference="global", jobs=1)
    assert (
        len(wikiweave.align_sections(own_workspace, inference="local", max_titles=30, jobs=1)) == 2
    )
    assert "out of date, and keep their earlier answers: de-en" in cli(*export).err
    explain = "sections", "lookup", "Klima", "--from", "de", "--to", "es", "--explain"
    remedy = cli(*explain, "-w", own_workspace).err.split("`wikiweave ")[1].partition("`")[0]
    assert "12 language pairs" in cli(*remedy.split(), "--jobs", 1).out
    assert "out of date" not in cli(*export).err


def test_settings_go_back_with_their_build(own_workspace):
    before = open_workspace(own_workspace).settings
    wikiweave.align_sections(own_workspace, pairs="en-es", jobs=1, publish=False)
    assert open_workspace(own_workspace).settings == before
    wikiweave.publish_build(own_workspace)
    assert open_workspace(own_workspace).settings["pairs"] == ["en-es"]
    wikiweave.publish_build(own_workspace, previous=True)
    assert open_workspace(own_workspace).settings == before


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"max_titles": 0}, "max_titles is 0, but must be at least 1"),
        ({"inference": "best"}, "inference is 'best', but must be 'local', 'global'"),
        ({"preset": "best"}, "must be 'default' or 'paper'"),
    ],
    ids=str,
)
def test_a_bad_setting_is_named(setting, message, own_workspace):
    with pytest.raises(wikiweave.InputError, match=message):
        wikiweave.align_sections(own_workspace, **setting)


@pytest.mark.parametrize("changed", [{"max_titles": 5}, {"preset": "paper"}], ids=str)
def test_advice_works_after_some_pairs_change_their_settings(changed, own_lakes):
    wikiweave.align_sections(own_lakes, pairs="en-es", jobs=1, **changed)
    for source, target in ("en", "es"), ("en", "de"), ("de", "ru"):
        title = wikiweave.recommend_sections("Paris", target, own_lakes, source="en").article
        assert wikiweave.compare_sections(title, source, target, own_lakes).present
    assert wikiweave.recommend_sections("Villaluna", "es", own_lakes).sections
    wikiweave.align_sections(own_lakes, preset="default", jobs=1)
    assert open_workspace(own_lakes).settings["encoder"] == "none"
