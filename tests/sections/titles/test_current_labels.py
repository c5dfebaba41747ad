import random
from dataclasses import replace

import pytest

import wikiweave
from tests.sections.wikis import said, write_labels
from wikiweave.sections.labels.labellers import Labeller, Labellers
from wikiweave.sections.titles.current_labels import CurrentLabels
from wikiweave.workspace.folder import open_workspace

PAIRS = ("en", "es"), ("es", "en"), ("en", "en")


def random_judgement(chance):
    (source, target), (title, *others) = chance.choice(PAIRS), chance.sample("ABCD", 3)
    verdict = chance.choice(
        ["same", "related"] if source == target else ["translation", "no-equivalent"]
    )
    answers = others[: 1 if source == target else chance.randint(1, 2) * (verdict == "translation")]
    judgement = said(chance.choice("xyz"), title, *answers, verdict=verdict, target=target)
    return replace(judgement, source_lang=source, settles=chance.random() < 0.05)


@pytest.mark.parametrize("seed", range(3))
def test_following_the_file_gives_what_reading_it_anew_does(seed, own_workspace, store):
    chance, ws, people = (
        random.Random(seed),
        open_workspace(own_workspace),
        Labellers(store.database),
    )
    followed, states = CurrentLabels(ws), set()
    for step in range(60):
        if step % 20 in (15, 16):
            people.set_revoked(Labeller("x"), step % 20 == 15)
        elif step % 4 == 3:
            undone = chance.choice(store.history())
            store.undo(undone.id, undone.voter)
        else:
            store.add([random_judgement(chance)])
        followed.opinions.refresh()
        fresh = CurrentLabels(ws)
        assert [followed.of(pair) for pair in PAIRS] == [fresh.of(pair) for pair in PAIRS]
        states.add(repr([followed.of(pair) for pair in PAIRS]))
    assert len(states) > 20


def test_a_restored_file_is_read_anew(own_workspace, store):
    store.add([said("a", "History", "Pasado")])
    older, labels = store.path.read_bytes(), CurrentLabels(open_workspace(own_workspace))
    store.add([said("a", "History", "Anales")])
    assert labels.of(("en", "es"))["history"].accepted == ["Anales"]
    store.path.write_bytes(older)
    labels.opinions.refresh()
    assert labels.of(("en", "es"))["history"].accepted == ["Pasado"]


def test_an_editor_corrects_a_label_file(own_workspace, store, tmp_path):
    file = write_labels(tmp_path, "en;History;es;Ayer")
    wikiweave.align_sections(own_workspace, labels=file, jobs=1)
    store.add([said("a", "History", "Pasado")])
    (found,) = wikiweave.lookup_titles("History", "en", "es", own_workspace)
    assert [c.title for c in found.candidates if c.origin == "label"] == ["Pasado"]
