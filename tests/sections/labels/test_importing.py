import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

import wikiweave
from tests.dumps import write
from tests.sections.wikis import said
from wikiweave.sections.labels.store import LabelStore

HEADER = "source_lang,source_title,target_lang,target_title,time"
CXSERVER_ROWS = [
    ("en", "es", "History", "Pasado", 40),
    ("en", "es", "history", "pasado", 30),
    ("en", "es", "History", "Anales", 35),
    ("en", "es", "History", "Errata", 3),
    ("en", "es", "Climate", "Máquina", 100),
    ("en", "es", "Culture", "Modelo", 1),
    ("en", "es", "Awards", "Nuestra", 2),
    ("en", "es", "Awards", "Conjetura", 1),
    ("en", "nb", "History", "Historie", 7),
    ("en", "es", "x" * 400, "Largo", 5),
]


@pytest.fixture
def give(own_workspace, tmp_path):
    def imported(answer, time=""):
        file = write(tmp_path / "labels.csv", f"{HEADER}\nen,History,es,{answer},{time}\n")
        return wikiweave.import_labels(file, own_workspace, labeller="Ana")

    return imported


def labels_of(title, workspace):
    (found,) = wikiweave.lookup_titles(title, "en", "es", workspace)
    return [candidate.title for candidate in found.candidates if candidate.origin == "label"]


def in_tokyo():
    return (datetime.now(UTC) + timedelta(hours=9, minutes=-5)).strftime("%Y-%m-%d %H:%M")


@pytest.mark.parametrize(
    "time", ["", "2126-01-01T00:00Z", in_tokyo()], ids=["none", "future", "east"]
)
def test_a_later_correction_outranks_an_import_even_if_that_is_repeated(time, give, store):
    give("Pasado", time)
    store.add([said("ana", "History", "Anales")])
    assert labels_of("History", store.path.parent) == ["Anales"]
    assert give("Pasado", time).left_out == {"their labeller has answered again since": 1}
    assert labels_of("History", store.path.parent) == ["Anales"]


@pytest.mark.parametrize("time", ["2020-01-01T00:00Z", in_tokyo()], ids=["old", "east"])
def test_an_import_that_may_be_older_does_not_replace_a_correction(time, give, store):
    store.add([said("Ana", "History", "Anales")])
    assert give("Pasado", time).added == 1
    assert labels_of("History", store.path.parent) == ["Anales"]


@pytest.mark.parametrize("time", ["", "2020-01-01T00:00Z"])
def test_the_last_file_counts(time, give, own_workspace):
    assert [give(answer, time).added for answer in "ABAA"] == [1, 1, 1, 0]
    assert labels_of("History", own_workspace) == ["A"]


def test_what_was_undone_stays_undone(give, store):
    give("Pasado")
    store.undo(store.history()[0].id, "name:ana")
    assert give("Pasado").left_out == {"undone since an earlier import": 1}
    assert labels_of("History", store.path.parent) == []


def test_our_own_guesses_are_no_labels(cli, give, own_workspace, tmp_path):
    give("Pasado")
    wikiweave.export_alignments(own_workspace, guesses := tmp_path / "guesses.tsv")
    for command in (("labels", "import"), ("sections", "align", "--labels")):
        assert cli(*command, guesses, "-w", own_workspace).is_refusal("guess", "`probability`")
    wikiweave.export_alignments(own_workspace, guesses, min_probability=1)
    assert wikiweave.import_labels(guesses, own_workspace).added == 1
    wikiweave.export_alignments(own_workspace, table := tmp_path / "t.db", format="cxserver")
    assert cli("labels", "import", table, "-w", own_workspace).is_refusal("written by wikiweave")


@pytest.fixture(params=["titles.db", "titles.tsv"])
def cxserver_table(request, tmp_path):
    columns = "source_language, target_language, source_title, target_title, frequency"
    if request.param.endswith("tsv"):
        lines = [columns.split(", "), *(map(str, row) for row in CXSERVER_ROWS)]
        return write(tmp_path / request.param, "\n".join(map("\t".join, lines)))
    with closing(sqlite3.connect(tmp_path / request.param)) as database, database:
        database.execute(f"CREATE TABLE titles ({columns})")
        database.executemany("INSERT INTO titles VALUES (?, ?, ?, ?, ?)", CXSERVER_ROWS)
    return tmp_path / request.param


def test_cxservers_rows_count_by_how_many_people_made_them(cxserver_table, own_lakes, store):
    workspace = store.path.parent
    result = wikiweave.import_labels(cxserver_table, workspace)
    assert (result.added, sorted(result.left_out.values())) == (2, [1, 1, 1, 2])
    served = [labels_of(title, workspace) for title in ("History", "Climate", "Awards")]
    assert served == [["Pasado", "Anales"], [], []]
    assert store.history(("en", "no"))[0].frequencies == (7,)
    assert wikiweave.import_labels(cxserver_table, workspace).already_there == 2
    wikiweave.export_labels(workspace, out := cxserver_table.with_name("out.tsv"))
    wikiweave.import_labels(out, own_lakes)
    assert LabelStore(own_lakes).history() == store.history()


def test_cxservers_table_is_read_alike_as_a_label_file(cxserver_table, own_workspace):
    wikiweave.align_sections(own_workspace, labels=cxserver_table, jobs=1)
    assert [labels_of(t, own_workspace) for t in ("History", "Culture")] == [
        ["Pasado", "Anales"],
        [],
    ]
