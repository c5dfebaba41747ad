import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tasks.samples import write
from wikiweave import InputError, score_task
from wikiweave.tasks.catalogue import TASKS
from wikiweave.tasks.data_folder import TaskData
from wikiweave.tasks.examples import LanguageSplit
from wikiweave.tasks.formats.tagging import chunks

PAWS = "id\tsentence1\tsentence2\tlabel\n1\ta\tb\t1\n2\ta\tb\t0\n"
NAMES = "de:a\tB-LOC\nde:b\tO\n\nde:c\tO\n"
MISTAKES = {
    "too few": ("pawsx", PAWS, "1\n", r"predicted, line 1: has 1 labels, and the gold data 2"),
    "too many": ("pawsx", PAWS, "1\n0\n\n1\n", r"predicted, line 4: has 3 labels"),
    "no label": ("pawsx", PAWS, "1\n0.3\n", r"predicted, line 2: the label '0.3'"),
    "short row": ("pawsx", PAWS + "3\ta\n", "1\n", r"gold, line 4: has 2 tab-separated columns"),
    "no header": ("pawsx", "1\ta\tb\t1\n", "1\n", r"gold, line 1: .* lacks sentence1"),
    "short sentence": ("panx", NAMES, "O\nO\n\nO\nO\n", r"predicted, line 4: .* has 2 tags"),
    "no sentence": ("panx", NAMES, "O\nO\n", r"predicted, line 1: has 1 sentences"),
    "no JSON": ("xquad", '{"data":\n[}', "{}", r"gold, line 2: is not JSON"),
    "other ids": ("xl-wsd", "a bn:1\n", "b bn:1\n", r"predicted: has none of the gold data's ids"),
    "no sense": ("xl-wsd", "a bn:1\nb\n", "a bn:1\n", r"gold, line 2: is not an id and its"),
    "no such line": ("tatoeba", "a\nb\n", "1\n2\n", r"predicted, line 2: .* from 0 to 1"),
}


def score(folder, task, gold, predicted):
    return score_task(
        task, "DE", write(folder / "gold", gold), write(folder / "predicted", predicted)
    )


@pytest.mark.parametrize(
    ("task", "gold", "predicted", "message"), MISTAKES.values(), ids=list(MISTAKES)
)
def test_a_mistake_names_the_file_and_the_line(task, gold, predicted, message, tmp_path):
    with pytest.raises(InputError, match=message):
        score(tmp_path, task, gold, predicted)


@pytest.mark.parametrize("predicted", ["1\n1", "\ufeff1\r\n\r\n1 \r\n", "T\ntrue\n\n"])
def test_labels_may_be_saved_in_any_usual_way(predicted, tmp_path):
    assert score(tmp_path, "PAWS-X", PAWS, predicted) == {"accuracy": 50}


def test_xl_wsd_takes_unk_as_no_answer(tmp_path):
    figures = score(tmp_path, "xl-wsd", "a x y\nb x\n", "a y z\nb <unk>\n")
    assert figures == pytest.approx({"precision": 50, "recall": 25, "f1": 100 / 3, "accuracy": 50})


def test_a_hipe_mention_counts_once_for_any_overlap():
    gold = {"0": ["Q1", "Q1", "Q1", "_", "NIL", "Q2"]}
    predicted = {"0": ["Q1", "_", "Q1", "_", "NIL", "Q3"]}
    assert TASKS["hipe2022"].scoring.tally(gold, predicted, "en") == {"0": [2, 4, 3]}


@given(st.lists(st.tuples(st.sampled_from(["PER", "LOC", ""]), st.integers(1, 3))))
def test_chunks_are_the_names_that_were_tagged(names):
    tags, expected = [], set()
    for kind, length in names:
        expected |= {(kind, len(tags), len(tags) + length - 1)} if kind else set()
        tags += [f"B-{kind}", *[f"I-{kind}"] * (length - 1)] if kind else ["O"] * length
    assert chunks(tags) == expected


def test_a_release_is_found_packed_and_a_broken_one_is_named(samples, tmp_path):
    shutil.make_archive(tmp_path / "downloads" / "X-Final", "zip", samples, "x-final")
    packed, loose = (TaskData(TASKS["pawsx"], root) for root in (tmp_path, samples))
    assert packed.examples(LanguageSplit("de")) == loose.required(LanguageSplit("de"))
    with pytest.raises(InputError, match=r"has no x-final/ko/test_2k\.tsv"):
        packed.required(LanguageSplit("ko"))
    with pytest.raises(InputError, match=r"x-final\.tar\.gz: is not a complete"):
        TaskData(TASKS["pawsx"], write(tmp_path / "x-final.tar.gz", "<html>")).paths(
            LanguageSplit("de")
        )


def test_scoring_and_listing_load_no_pytorch(tmp_path):
    files = str(write(tmp_path / "gold", PAWS)), str(write(tmp_path / "predicted", "1\n0\n"))
    program = f"""
import sys
sys.modules["torch"] = None
from wikiweave.cli.main import exit_status
exit_status(["tasks", "list", "xl-wsd"])
exit_status("tasks score pawsx --lang de --gold {{}} --predictions {{}}".format(*{files}).split())
"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert "research institutions" in printed
    assert printed.split()[-2:] == ["accuracy", "100.00"]


def test_unknown_tags_are_counted_and_a_file_of_nothing_else_is_refused(cli, tmp_path):
    gold = write(tmp_path / "test", "en:Ann\tB-PER\nen:of\tO\nen:Orn\tB-LOC\n")
    command = "tasks", "score", "panx", "--lang", "en", "--gold", gold, "--json", "--predictions"
    printed = cli(*command, write(tmp_path / "p.txt", "B-PER\nO\nLABEL_5\n"))
    assert printed.json["recall"] == 50
    assert "line 3: 'LABEL_5'" in printed.err
    assert cli(*command, write(tmp_path / "p.txt", "1\n0\n5\n")).is_refusal("line 1", "not a tag")


def test_differing_copies_and_half_a_language_are_reported(cli, tmp_path):
    for folder, text in (("a", "Eins"), ("b", "Zwei")):
        write(tmp_path / "data" / folder / "tatoeba.deu-eng.deu", text)
    study = write(tmp_path / "s.toml", 'tasks = "tatoeba"\nmodels.a = "m"\ndata = "data"')
    warnings = cli("tasks", "study", study, "--dry-run").err
    assert warnings.count("which differs from it") == 1
    assert "without tatoeba.deu-eng.eng" in warnings
