import pytest

import wikiweave
from tests.sections.wikis import write_labels
from wikiweave.pipeline.report.trust import PairTrust
from wikiweave.sections.titles.answers import EncoderTrust
from wikiweave.workspace.folder import open_workspace

GRADES = {
    "known languages": (300, 0.9, 0.7, "Good"),
    "unknown languages, but many articles": (5_000, 0.1, 0.7, "Good"),
    "few articles": (20, 0.9, 0.7, "Fair"),
    "few articles, in unknown languages": (20, 0.1, 0.7, "Weak"),
    "very few articles, in partly known languages": (5, 0.6, 0.7, "Weak"),
    "articles that were not counted": (None, 0.1, 0.7, "Not graded"),
    "few matches": (5_000, 0.9, 0.1, "Weak"),
}


def report(root, name="report.html"):
    return (root / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(("shared", "trust", "covered", "grade"), GRADES.values(), ids=list(GRADES))
def test_a_pair_is_graded(shared, trust, covered, grade):
    assert PairTrust(shared, EncoderTrust(trust, 50), covered).grade == grade


def test_aligning_rewrites_the_report_of_its_build(own_workspace, tmp_path):
    labels = write_labels(tmp_path, "en;History;es;Ayer")
    wikiweave.align_sections(own_workspace, labels=labels, publish=False, jobs=1)
    assert "Ayer" in report(own_workspace, "unpublished-report.html")
    assert "Ayer" not in report(own_workspace)
    wikiweave.align_sections(own_workspace, labels=labels, jobs=1)
    for words in ("Ayer", "Built on", "encoder: none", "enwiki-sample", "English and Spanish"):
        assert words in report(own_workspace)
    assert "No problem was found" in report(own_workspace)


def test_building_says_what_went_wrong(own_workspace, cli, tmp_path):
    (dump,) = (file for file in wikiweave.sample_inputs() if file.name.startswith("de"))
    assert cli("build", dump, "-w", tmp_path / "new", "--jobs", 1).status == 0
    assert "No article has a concept:</strong> German" in report(tmp_path / "new")
    open_workspace(own_workspace).table("alignments", "en.es").part_path(0).write_bytes(b"")
    wikiweave.build_corpus(dump, own_workspace, jobs=1)
    assert "Damaged tables:</strong> alignments/en.es" in report(own_workspace)
