import math

import pytest

import wikiweave
from tests.dumps import write
from wikiweave.sections import evaluate
from wikiweave.sections.metrics import Outcome, score

HEADER = "Source lang;Source title;Target lang;Target title\n"


def test_scores_follow_their_definitions():
    scores = score([Outcome(1, 0.95), Outcome(2, 0.95), Outcome(4, 0.2), Outcome(math.inf, 0.2)])
    assert (scores.hit_at_1, scores.hit_at_3, scores.hit_at_5) == (0.25, 0.5, 0.75)
    assert (scores.mrr, scores.coverage) == ((1 + 1 / 2 + 1 / 4) / 4, 0.75)
    assert scores.calibration_error == pytest.approx((0.45 + 0.2) / 2)
    assert scores.hit_at_1_interval == (0, 0.75)


def test_every_query_is_scored_or_counted(cli, sample_workspace, tmp_path):
    rows = [
        "enwiki;HISTORY;es;historia",
        "en;History;es;Antecedentes",
        "en;References;es;Historia",
        "en;Zzyzx;es;Historia",
        "en;Awards;es;Zzyzx",
        "en;History;fr;Histoire",
    ]
    labels = write(tmp_path / "labels.csv", HEADER + "\n".join(rows))
    printed = cli("sections", "evaluate", labels, "-w", sample_workspace, "--json")
    assert (printed.json["overall"]["queries"], printed.json["overall"]["hit@1"]) == (2, 0.5)
    assert list(printed.json["unscored"].values()) == [1, 1, 1]
    assert "not zero-shot" in printed.err
    assert "en-es" in cli("sections", "evaluate", labels, "-w", sample_workspace).out


def test_no_ranker_trains_on_the_language_that_it_answers(sample_workspace, tmp_path, monkeypatch):
    trained_on, fit = [], evaluate.fit_ranker

    def recording(examples):
        trained_on.append({lang for e in examples for lang in e.query[::2]})
        return fit(examples)

    monkeypatch.setattr(evaluate, "fit_ranker", recording)
    wikiweave.export_alignments(sample_workspace, tmp_path / "labels.tsv", top=1)
    result = wikiweave.evaluate_sections(tmp_path / "labels.tsv", sample_workspace)
    languages = ["de", "en", "es", "ru"]
    assert list(result.rankers) == languages
    assert trained_on == [set(languages) - {lang} for lang in languages]


def test_labels_that_cannot_be_scored_are_refused(cli, sample_workspace, tmp_path):
    labels = write(tmp_path / "labels.csv", HEADER + "fr;Histoire;ja;歴史")
    printed = cli("sections", "evaluate", labels, "-w", sample_workspace)
    assert printed.is_refusal("labels.csv", "not aligned")
