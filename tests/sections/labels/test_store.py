import sqlite3

import pytest

import wikiweave
from tests.sections.wikis import said, titles_of
from wikiweave.sections.labels.store import LabelStore


@pytest.mark.parametrize("is_aligned_again", [False, True])
def test_what_labellers_agree_on_is_served(is_aligned_again, own_workspace, store):
    (wrong,) = titles_of(wikiweave.find_synonyms("Awards", "en", own_workspace, top=1)[0])
    *_, undone = store.add(
        [
            said("a", "History", "Clima"),
            said("a", "history", "Pasado"),
            said("a", "Awards", verdict="no-equivalent"),
            said("a", "Culture", "Clima"),
            said("b", "Culture", verdict="no-equivalent"),
            said("a", "Economy", "Climate", verdict="same", target="en"),
            said("a", wrong, "Awards", verdict="different", target="en"),
            said("a", "Geography", "Clima"),
        ]
    )
    store.undo(undone.id, undone.voter)
    if is_aligned_again:
        wikiweave.align_sections(own_workspace, labels="none", jobs=1)
    asked = ["History", "Awards", "Culture", "Geography"]
    found = wikiweave.lookup_titles(asked, "en", "es", own_workspace, top=1)
    assert list(map(titles_of, found)) == [["Pasado"], [], ["Cultura"], ["Geografía"]]
    climate, awards = wikiweave.find_synonyms(["Climate", "Awards"], "en", own_workspace, top=20)
    assert climate.candidates[0] == wikiweave.Candidate("Economy", 1, "label")
    assert wrong not in titles_of(awards)


def test_an_export_is_safe_in_a_spreadsheet_and_comes_back_whole(cli, store, own_lakes, tmp_path):
    given = store.add(
        [
            said("=cmd()", "+1", '"a", b', "@x"),
            said("b", "+1", verdict="no-equivalent"),
            said("b", "-a", "Awards", verdict="related", target="en"),
        ]
    )
    out = tmp_path / "labels.tsv"
    exported = cli("labels", "export", "--out", out, "-w", store.path.parent, "--json")
    # An answer of two titles takes two rows.
    assert exported.json == {"file": str(out), "rows": 4}
    cells = out.read_text(encoding="utf-8").replace("\n", "\t").split("\t")
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    for added in (3, 0):
        assert cli("labels", "import", out, "-w", own_lakes, "--json").json["added"] == added
    assert LabelStore(own_lakes).history() == given
    (disagreement,) = cli("labels", "disagreements", "-w", own_lakes, "--json").json_lines
    assert [j["labeller"] for j in disagreement["judgements"]] == ["=cmd()", "b"]


def test_the_papers_export_is_imported(store, tmp_path):
    file = tmp_path / "app.tsv"
    header = "source_lang source_title destination_language destination_title user_session_key"
    file.write_text(header.replace(" ", "\t") + '\nen\tLife\tes\t["Vida", "Biografía"]\tk1\n')
    wikiweave.import_labels(file, store.path.parent)
    (label,) = store.history()
    assert (label.target_titles, label.labeller) == (("Vida", "Biografía"), "k1")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("en;A;es;B;maybe;", "not a verdict"),
        ("en;A;es;B;No equivalent;", "takes no target"),
        ("english;A;es;B;;", "not a language code"),
        ("en;A;es;B;;01/02/2026", "more than one way"),
    ],
)
def test_a_bad_row_imports_nothing(row, cause, cli, store, tmp_path):
    file = tmp_path / "labels.csv"
    header = "Source lang;Source title;Target lang;Target title;Verdict;Time"
    file.write_text(f"{header}\nen;Life;es;Vida;;\n{row}\n")
    assert cli("labels", "import", file, "-w", store.path.parent).is_refusal("line 3", cause)
    assert store.history() == []


def test_a_newer_or_damaged_file_is_refused_and_left_alone(store):
    store.add([said("a", "A", "B")])
    with sqlite3.connect(store.path) as database:
        database.execute("PRAGMA user_version = 3")
    with pytest.raises(wikiweave.InputError, match="Upgrade"):
        store.history()
    store.path.write_text("something else entirely")
    with pytest.raises(wikiweave.StorageError):
        store.add([said("a", "A", "B")])
    assert store.path.read_text() == "something else entirely"


@pytest.mark.parametrize("time", ["2026-12-13 10:00", "13 Dec 2026 10:00", "12/13/2026 10:00 AM"])
def test_a_time_may_be_spelled_in_any_way_that_is_clear(time, own_workspace, tmp_path):
    labels = tmp_path / "labels.csv"
    for spelling in (time, "2026-12-13T11:00+01:00"):
        header = "source_lang,source_title,target_lang,target_title,time"
        labels.write_text(f"{header}\nen,Life,es,Vida,{spelling}\n")
        result = wikiweave.import_labels(labels, own_workspace)
    assert (result.added, result.already_there) == (0, 1)
