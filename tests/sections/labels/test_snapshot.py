import pytest

import wikiweave
from tests.dumps import write
from tests.sections.wikis import said, titles_of, write_labels
from wikiweave.workspace.folder import open_workspace


def test_a_label_outranks_the_model_and_stays_until_it_is_dropped(cli, own_workspace, tmp_path):
    rows = "en;history;es;premios", "en;History;es;Anales", "en;Annals;es;Historia", "en;A;fr;B"
    command = "sections", "align", "-w", own_workspace, "--jobs", 1
    printed = cli(*command, "--labels", write_labels(tmp_path, *rows))
    expected = "'Anales'", "'Annals'", "en-fr", "as before, with --encoder none"
    assert [word for word in expected if word not in printed.err] == []
    wikiweave.build_corpus(wikiweave.sample_inputs(), own_workspace, replace=True)
    foreign = write_labels(tmp_path, "eng;Diet;deu;Ernährung")
    assert cli(*command, "--labels", foreign).is_refusal("eng-deu", "de, en, es, ru")
    assert "4 labels given earlier" in cli(*command, "--encoder", "none").err
    history, annals = wikiweave.lookup_titles(["History", "annals"], "en", "es", own_workspace)
    assert titles_of(history)[:3] == ["Premios", "Anales", "Historia"]
    assert [c.probability == 1 for c in history.candidates] == [True, True, False, False, False]
    assert (titles_of(annals)[0], len(set(titles_of(annals)))) == ("Historia", 5)
    assert wikiweave.explain_titles("Annals", "en", "es", own_workspace)[0].candidates[0].labelled
    assert cli(*command, "--labels", "none").status == 0
    assert (
        titles_of(wikiweave.lookup_titles("History", "en", "es", own_workspace)[0])[0] == "Historia"
    )


def test_labels_of_one_pair_retrain_the_model_for_all(own_workspace, tmp_path):
    wikiweave.export_alignments(own_workspace, tmp_path / "all.tsv", top=1)
    header, *rows = (tmp_path / "all.tsv").read_text(encoding="utf-8").splitlines()
    checked = (line.rsplit("\t", 2)[0] for line in (header, *rows) if "\tru\t" not in line)
    agreeing = write(tmp_path / "own.tsv", "\n".join(checked))

    def mean_confidence():
        titles = [row.split("\t")[1] for row in rows if row.startswith("en\t") and "\tru\t" in row]
        found = wikiweave.lookup_titles(titles, "en", "ru", own_workspace)
        return sum(result.candidates[0].probability for result in found) / len(found)

    before = mean_confidence()
    wikiweave.align_sections(own_workspace, encoder="none", labels=agreeing, jobs=1)
    assert 0 < 1 - mean_confidence() < 0.7 * (1 - before)


@pytest.mark.parametrize("fault", ["emptied", "deleted", "an older copy"])
def test_labels_that_have_vanished_stop_the_next_build(fault, cli, own_workspace, store):
    store.add([said("a", "Awards", "Galardones")])
    older = store.path.read_bytes()
    store.add([said("a", "History", "Pasado")])
    align = "sections", "align", "-w", own_workspace
    assert cli(*align).status == 0
    store.path.write_bytes(older if fault == "an older copy" else b"")
    if fault == "deleted":
        store.path.unlink()
    assert cli(*align).is_refusal("labels.sqlite", "from a copy")
    assert best(own_workspace, "History") == "Pasado"
    if fault == "emptied":
        assert cli(
            "labels", "export", "--out", store.path.with_name("a.tsv"), "-w", own_workspace
        ).is_refusal("emptied")
        store.path.unlink()
    assert cli(*align, "--no-publish").status == cli("publish", "-w", own_workspace).status == 0
    assert best(own_workspace, "History") == "Historia"


def test_a_label_that_was_undone_is_not_taken_for_a_loss(own_workspace, store):
    (label,) = store.add([said("a", "History", "Pasado")])
    wikiweave.align_sections(own_workspace)
    store.undo(label.id, label.voter)
    wikiweave.align_sections(own_workspace)
    assert best(own_workspace, "History") == "Historia"


def test_a_new_label_ranks_nothing_again_until_many_are_new(own_workspace, store):
    def rewritten(rows):
        store.add(
            said("a", r["source_title"], r["target_title"], target=r["target_lang"]) for r in rows
        )
        before = set(open_workspace(own_workspace).tables())
        wikiweave.align_sections(own_workspace, jobs=1)
        return {table.name for table in set(open_workspace(own_workspace).tables()) - before}

    rows = wikiweave.read_alignments(own_workspace, "en", top=1).to_pylist()
    assert rewritten(rows[:1]) == {"labels"}
    assert rewritten(rows[1:50]) > {"model", "local_scores"}
    assert rewritten(rows[50:51]) == {"labels"}
    assert rewritten(rows[51:70]) > {"model", "local_scores"}


def best(ws, title):
    return titles_of(wikiweave.lookup_titles(title, "en", "es", ws)[0])[0]
