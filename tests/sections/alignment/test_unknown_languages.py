"""Wikis that the encoder cannot read, through `run` and `lookup`."""

import numpy as np
import pytest

import wikiweave
from benchmarks.made_up_wikis import MadeUpWiki, Subjects
from tests.dumps import write_concepts, write_dump
from tests.sections.wikis import aligned, titles_of, write_labels
from wikiweave.sections.alignment import pair_evidence

SUBJECTS = Subjects(count=400, topics=150, seed=7)
WIKIS = [MadeUpWiki(SUBJECTS, lang) for lang in ("fur", "ltg")]
SHARED = WIKIS[0].shared_articles(WIKIS[1])


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made-up")
    for wiki in WIKIS:
        wiki.write(folder)
    return folder


def answers(workspace, topics):
    """For each topic: whether its answer is right, and whether it is confident."""
    found = wikiweave.lookup_titles([WIKIS[0].headings[t] for t in topics], "fur", "ltg", workspace)
    right = [titles_of(f)[0] == WIKIS[1].headings[t] for f, t in zip(found, topics, strict=True)]
    return np.array(right), np.array([f.confident for f in found])


def test_shared_subjects_and_years_are_enough(inputs, tmp_path):
    wikiweave.run(inputs, tmp_path, encoder="none", jobs=1)
    assert answers(tmp_path, np.flatnonzero(SHARED >= 10))[0].all()
    assert answers(tmp_path, np.flatnonzero((SHARED >= 3) & (SHARED < 10)))[0].mean() > 0.88
    assert answers(tmp_path, SUBJECTS.topics + np.arange(30))[1].mean() < 0.15
    assert "does not know it" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_titles_outside_the_matched_sample_are_told_by_cooccurrence(inputs, tmp_path, monkeypatch):
    monkeypatch.setattr(pair_evidence, "MAX_ARTICLES", 20)
    wikiweave.run(inputs, tmp_path, encoder="none", jobs=1)
    assert answers(tmp_path, np.flatnonzero(SHARED >= 10))[0].mean() > 0.95


def test_a_title_below_the_floor_gets_no_common_title(inputs, tmp_path):
    wikiweave.build_corpus(inputs, tmp_path, jobs=1)
    wikiweave.align_sections(tmp_path, encoder="none", max_titles=25, jobs=1)
    right, confident = answers(tmp_path, np.flatnonzero((SHARED >= 2) & (SHARED < 7)))
    assert len(right) > 30
    assert not (confident & ~right).any()


def test_the_concept_table_is_a_dictionary(tmp_path):
    titles = {"en": ["Climate", "Economy", "Music"], "tn": ["Loapi", "Itsholelo", "Mmino"]}
    dumps = [
        write_dump(
            tmp_path, {"Stub": "A stub."} | {f"A{n}": f"=={own[n % 3]}==" for n in range(12)}, lang
        )
        for lang, own in titles.items()
    ]
    rows = (
        f"C{n} {lang} {title}" for lang in titles for n, title in enumerate([*titles[lang], "Stub"])
    )
    wikiweave.run(
        [*dumps, write_concepts(tmp_path, *rows)], tmp_path / "ws", encoder="none", jobs=1
    )
    found = wikiweave.lookup_titles(titles["tn"], "tn", "en", tmp_path / "ws")
    assert [titles_of(each)[0] for each in found] == titles["en"]


def test_one_wikis_section_is_the_others_subsection(tmp_path):
    english = [f"==Society==\nIn {1800 + n}.\n===Crime===\nIn {1900 + n}." for n in range(12)]
    german = [
        f"==Gesellschaft==\nUm {1800 + n}.\n==Verbrechen==\nUm {1900 + n}." for n in range(12)
    ]
    root = aligned(tmp_path, english, german)
    assert titles_of(wikiweave.lookup_titles("Crime", "en", "de", root)[0])[0] == "Verbrechen"
    assert titles_of(wikiweave.lookup_titles("Verbrechen", "de", "en", root)[0])[0] == "Crime"


def test_a_year_is_not_answered_with_the_next_one(tmp_path):
    english, german = (
        [f"=={year}==\nOrn won {n + 10} of {n + 70}." for n in range(12)] for year in (2000, 2001)
    )
    (found,) = wikiweave.lookup_titles("2000", "en", "de", aligned(tmp_path, english, german))
    assert "2001" not in titles_of(found)


def test_a_label_is_strong_evidence_in_reverse(own_workspace, tmp_path):
    labels = write_labels(tmp_path, "en;Olden days;es;Historia", "en;Awards;es;Zzyzx")
    wikiweave.align_sections(own_workspace, labels=labels, jobs=1)
    sure, unknown = wikiweave.lookup_titles(["Historia", "Zzyzx"], "es", "en", own_workspace)
    assert titles_of(sure)[:2] == ["History", "Olden days"]
    assert (titles_of(unknown)[0], unknown.candidates[0].origin) == ("Awards", "rule")
    assert 0.5 < unknown.candidates[0].probability < 1


def test_real_wikis_get_their_own_appendices_and_no_english_heading(data, tmp_path):
    dumps = [*data.glob("slice/[de][en]wiki-*"), *data.glob("linked/tnwiki-*")]
    wikiweave.run([*dumps, data / "linked" / "concepts.tsv.gz"], tmp_path, encoder="none")
    expected = {
        ("References", "en", "de"): {"Einzelnachweise"},
        ("Literatur", "de", "en"): {"Further reading", "Bibliography"},
        ("Weblinks", "de", "en"): {"External links"},
        ("Crime", "en", "de"): {"Kriminalität"},
        ("See also", "en", "tn"): {"O ka tsibogela", "Bona gape"},
    }
    for query, titles in expected.items():
        assert titles_of(wikiweave.lookup_titles(*query, tmp_path)[0])[0] in titles
