import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

import wikiweave
from tests.sections.wikis import said
from wikiweave.sections.labels.store import LabelStore


@pytest.fixture
def labels(cli, own_workspace):
    return lambda *words: cli("labels", *words, "-w", own_workspace)


def best(workspace):
    return wikiweave.lookup_titles("History", "en", "es", workspace)[0].candidates[0].title


def test_a_settlement_is_served_and_survives_an_export(labels, store, own_lakes, tmp_path):
    store.add([said("a", "History", "Pasado"), said("b", "History", "Anales")])
    assert (best(store.path.parent), len(labels("disagreements", "--json").json_lines)) == (
        "Historia",
        1,
    )
    assert (
        "(settled): Anales"
        in labels("settle", "history", "Anales", "--from", "en", "--to", "es").out
    )
    assert (best(store.path.parent), labels("disagreements", "--json").out) == ("Anales", "")
    labels("export", "--out", tmp_path / "labels.tsv")
    wikiweave.import_labels(tmp_path / "labels.tsv", own_lakes)
    assert best(own_lakes) == "Anales"


def test_a_revoked_labeller_counts_no_more_until_restored(labels, store):
    store.add([said("Vandal", "History", "Spam")])
    assert labels("revoke", "nobody").is_refusal("Vandal")
    assert labels("revoke", "vandal", "--json").json["answers"] == 1
    assert (best(store.path.parent), "revoked" in labels("labellers").out) == ("Historia", True)
    with pytest.raises(wikiweave.InputError, match="revoked"):
        store.add([said("VANDAL", "Climate", "Spam")])
    assert labels("invite", "Vandal").is_refusal("Restore")
    labels("revoke", "Vandal", "--restore")
    assert best(store.path.parent) == "Spam"


def test_an_invitation_takes_over_the_names_earlier_answers(labels, store):
    store.add([said("ana", "History", "Pasado")])
    first, second = (
        labels("invite", "Ana", "--url", "https://x.org/w/", "--json").json for _ in "12"
    )
    assert (first["adopted"], second["adopted"]) == (1, 0)
    assert first["link"].startswith("https://x.org/w/label/invitation?key=")
    assert first["link"].partition("=")[2].encode() not in store.path.read_bytes()
    (ana,) = labels("labellers", "--json").json_lines
    assert (ana["answers"], ana["account"]) == (1, store.history()[0].account)
    store.add([said("Ana", "History", "Anales")])
    assert labels("revoke", "Ana").is_refusal("2 labellers", ana["account"])


def test_a_backup_is_whole_while_people_label(labels, store, tmp_path):
    assert labels("backup", "--out", tmp_path / "none").is_refusal("no labels")
    store.add([said("a", "First", "Primero")])
    assert labels("backup", "--out", store.path).is_refusal("itself")
    with ThreadPoolExecutor(4) as people:
        saved = [people.submit(store.add, [said("a", f"T{n}", "X")]) for n in range(100)]
        saved[20].result()
        acknowledged = {job.result()[0] for job in saved if job.done()}
        rows = wikiweave.backup_labels(store.path.parent, tmp_path / "copy.sqlite")
    shutil.copy(tmp_path / "copy.sqlite", tmp_path / "labels.sqlite")
    restored = LabelStore(tmp_path).history()
    assert (len(restored), acknowledged - set(restored)) == (rows, set())
