import pytest

import wikiweave
from tests.promises.stage_outputs import current, pinned, unversioned_changes
from wikiweave.workspace.versions import STAGE_VERSIONS


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    return current(tmp_path_factory.mktemp("stages"))


def test_a_stage_whose_output_changes_has_a_new_version(outputs):
    assert unversioned_changes(pinned(), outputs) == [], "Raise it in workspace/versions.py"
    new, old = ({name: f["versions"] for name, f in each.items()} for each in (outputs, pinned()))
    assert new == old, "Run `python -m tests.promises.stage_outputs`"
    assert {name.partition(": ")[2] for name in outputs} == set(STAGE_VERSIONS)


def test_a_new_version_makes_only_its_stage_and_later_ones_stale(own_workspace, monkeypatch):
    monkeypatch.setitem(STAGE_VERSIONS, "nearest", STAGE_VERSIONS["nearest"] + 1)
    stale = wikiweave.corpus_info(own_workspace).stale
    stages = {key.partition("/")[0] for key in stale}
    assert stages == {"nearest", "local_scores", "alignments", "synonyms"}
    assert "version" in stale["nearest/en.es"]
    assert wikiweave.lookup_titles("Histories", "en", "es", own_workspace)[0].candidates
    wikiweave.align_sections(own_workspace, jobs=1)
    assert wikiweave.corpus_info(own_workspace).stale == {}
