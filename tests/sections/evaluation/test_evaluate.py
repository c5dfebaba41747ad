import math

import pytest

import wikiweave
from tests.dumps import write
from tests.sections.wikis import write_labels
from wikiweave.sections.evaluation.metrics import Outcome, score
from wikiweave.sections.evaluation.other_systems import read_rankings


def test_scores_follow_their_definitions():
    scores = score([Outcome(1, 0.95), Outcome(2, 0.95), Outcome(4, 0.2), Outcome(math.inf, 0.2)])
    assert (scores.hit_at_1, scores.hit_at_3, scores.hit_at_5) == (0.25, 0.5, 0.75)
    assert (scores.mrr, scores.coverage) == ((1 + 1 / 2 + 1 / 4) / 4, 0.75)
    assert scores.calibration_error == pytest.approx((0.45 + 0.2) / 2)
    assert scores.intervals["hit@1"] == (0, 0.75)
    assert scores.confident_half == 0.5


def test_every_query_is_scored_or_counted(cli, sample_workspace, tmp_path):
    rows = [
        "enwiki;HISTORY;es;historia",
        "en;History;es;Antecedentes",
        "en;References;es;Historia",
        "en;Zzyzx;es;Historia",
        "en;Awards;es;Zzyzx",
        "en;History;fr;Histoire",
    ]
    labels = write_labels(tmp_path, *rows)
    printed = cli("sections", "evaluate", labels, "-w", sample_workspace, "--json")
    assert (printed.json["overall"]["queries"], printed.json["overall"]["hit@1"]) == (2, 0.5)
    assert list(printed.json["unscored"].values()) == [1, 1, 1]
    assert "not zero-shot" in printed.err
    assert "en-es" in cli("sections", "evaluate", labels, "-w", sample_workspace).out


@pytest.mark.parametrize("inference", ["local", "global"])
def test_labels_with_the_source_language_never_reach_its_model(own_workspace, tmp_path, inference):
    """Turning all labels into English round changes nothing about the answers from English."""
    wikiweave.align_sections(own_workspace, encoder="none", inference=inference, jobs=1)
    wikiweave.export_alignments(own_workspace, tmp_path / "all.tsv", top=3)
    lines = (tmp_path / "all.tsv").read_text(encoding="utf-8").splitlines()[1:]
    rows = [line.split("\t") for line in lines]
    results = []
    for rank in "13":
        kept = (";".join(r[:4]) for r in rows if r[5] == (rank if r[2] == "en" else "1"))
        results.append(wikiweave.evaluate_sections(write_labels(tmp_path, *kept), own_workspace))
    assert results[0].rankers["en"].startswith("trained on")
    assert results[0].rankers["de"].startswith("shipped, which never saw de")
    assert results[0].pairs["en-es"] == results[1].pairs["en-es"]
    assert results[0].pairs["ru-es"] != results[1].pairs["ru-es"]


def test_another_system_is_scored_on_the_same_queries(cli, sample_workspace, tmp_path):
    rows = "en;History;es;Historia", "en;Awards;es;Premios", "en;References;es;Referencias"
    command = "sections", "evaluate", write_labels(tmp_path, *rows), "-w", sample_workspace
    theirs = write_labels(tmp_path, rows[0], "en;awards;es;Galardones", rows[1], name="mt.csv")
    other = cli(*command, "--predictions", theirs, "--json").json["other"]["overall"]
    assert (other["hit@1"], other["hit@3"], other["calibration_error"]) == (1 / 3, 2 / 3, None)
    assert "other system" in cli(*command, "--predictions", theirs).out
    header = "source_lang;source_title;target_lang;target_title;probability\n"
    write(theirs, header + "en;Awards;es;Galardones;0,2\nen;Awards;es;Premios;0,7")
    assert (
        cli(*command, "--predictions", theirs, "--json").json["other"]["overall"]["hit@1"] == 1 / 3
    )
    write(theirs, header + "en;Awards;es;Premios;70")
    assert cli(*command, "--predictions", theirs).is_refusal("mt.csv, line 2", "from 0 to 1")


@pytest.mark.parametrize("count", ["1200", "1,200", "1.200", "1 200", "1200.0"])
def test_cxservers_rows_are_ranked_by_frequency(sample_workspace, tmp_path, count):
    labels, theirs = write_labels(tmp_path, "en;History;es;Historia"), tmp_path / "titles.csv"
    header = "source_language;target_language;source_title;target_title;frequency\n"
    write(theirs, f"{header}en;es;History;Cultura;900\nen;es;History;Historia;{count}")
    result = wikiweave.evaluate_sections(labels, sample_workspace, predictions=theirs)
    assert result.other.overall.hit_at_1 == 1


@pytest.mark.parametrize(
    "frequencies",
    [("0.5", "0.125"), ("0,5", "0,125"), ("2", "0.125"), ("12.5", "1.250"), ("1,200.5", "900.25")],
    ids=" over ".join,
)
def test_a_frequency_may_be_a_fraction(frequencies, tmp_path):
    header = "source_lang;source_title;target_lang;target_title;frequency\n"
    rows = f"en;A;es;Lower;{frequencies[1]}\nen;A;es;Higher;{frequencies[0]}"
    ranking = read_rankings(write(tmp_path / "theirs.csv", header + rows))["en", "es"]["a"]
    assert [key for key, _ in ranking] == ["higher", "lower"]


def test_labels_that_cannot_be_scored_are_refused(cli, sample_workspace, tmp_path):
    labels = write_labels(tmp_path, "fr;Histoire;ja;歴史")
    printed = cli("sections", "evaluate", labels, "-w", sample_workspace)
    assert printed.is_refusal("labels.csv", "not aligned")


def test_ranks_that_another_system_leaves_out_are_misses(tmp_path):
    text = "source_lang,source_title,target_lang,target_title,rank\nen,Life,es,Vida,7"
    ranking = read_rankings(write(tmp_path / "theirs.csv", text))["en", "es"]["life"]
    assert Outcome.of(ranking, {"vida"}).rank == 7
