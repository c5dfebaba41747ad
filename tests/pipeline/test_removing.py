import shutil

import pytest

import wikiweave
from wikiweave.workspace.folder import open_workspace


@pytest.mark.slow
def test_a_wiki_is_removed_without_the_dumps_and_can_be_brought_back(cli, tmp_path):
    ws, fresh, dumps = tmp_path / "ws", tmp_path / "fresh", tmp_path / "dumps"
    dumps.mkdir()
    files = [shutil.copy(f, dumps) for f in wikiweave.sample_inputs() if f.name[:2] != "de"]
    wikiweave.run(files, ws, encoder="none", jobs=1)
    wikiweave.run([f for f in files if "ruwiki" not in f], fresh, encoder="none", jobs=1)
    shutil.rmtree(dumps)
    left = cli("remove", "RUwiki", "-w", ws, "--jobs", 1, "--json").json
    assert (list(left["languages"]), left["stale"]) == (["en", "es"], {})
    assert open_workspace(ws).build == open_workspace(fresh).build
    assert "История" not in (ws / "report.html").read_text(encoding="utf-8")
    wikiweave.publish_build(ws, previous=True)
    assert wikiweave.lookup_titles("History", "en", "ru", ws)[0].confident


def test_pairs_that_the_kept_setting_leaves_out_are_ranked_again_too(own_workspace):
    wikiweave.align_sections(own_workspace, pairs="en-ru", jobs=1)
    assert wikiweave.remove_wikis("ru", own_workspace, jobs=1).stale == {}
    assert wikiweave.lookup_titles("Climates", "de", "es", own_workspace)[0].candidates


def test_one_wiki_must_stay(cli, own_workspace):
    assert cli("remove", "fi", "-w", own_workspace).is_refusal("no language", "de, en")
    assert cli("remove", "-w", own_workspace).is_refusal("No wiki")
    assert cli("remove", "de,en,es,ru", "-w", own_workspace).is_refusal("no wiki left")
    left = wikiweave.remove_wikis(["de", "es", "ru"], own_workspace, jobs=1)
    assert (list(left.languages), left.stale) == (["en"], {})
