import shutil

import numpy as np
import pytest

import wikiweave
from tests.dumps import write_concepts, write_dump
from tests.sections.wikis import aligned, features_by_pair, titles_of
from wikiweave.sections.ranking.lexicon import MIN_COMMONEST
from wikiweave.sections.ranking.nearest import NEAREST


def test_features_follow_their_definitions(tmp_path):
    english = [
        "==Life==\n[[X]]\n===Youth===\n[[Y]]\n==Work==\n[[Z]]",
        "==Life==\n==LIFE==",
        "==Life==",
    ]
    german = ["==Leben==\n[[X]]\n==Werk==\n[[Z]]", "==Leben==", "==Werk=="]
    concepts = [f"{title} {lang} {title}" for title in "XYZ" for lang in ("en", "de")]
    root = aligned(tmp_path, english, german, concepts)
    features = features_by_pair(root)
    life = features["Life", "Leben"]
    assert set(features) == {(e, g) for e in ("Life", "Work") for g in ("Leben", "Werk")}
    assert life["cooccurrence_share"] == pytest.approx(2 / 3)
    assert life["reverse_cooccurrence_share"] == 1
    assert life["dice"] == pytest.approx(4 / 5 * 2 / (2 + 2))
    assert life["matched_sections"] > 1 > features["Life", "Werk"]["matched_sections"]
    assert features["Work", "Leben"]["position_gap_together"] == 0.5
    assert features["Work", "Werk"]["source_frequency"] == pytest.approx(np.log(1 / MIN_COMMONEST))
    assert features_by_pair(root, "de", "en")["Leben", "Life"]["cooccurrence_share"] == 1


def test_candidates_come_from_cooccurrence_and_from_vectors(tmp_path):
    decoys = "".join(f"==Award {n}==\n" for n in range(3 * NEAREST))
    root = aligned(
        tmp_path,
        ["==Awards=="] * 3 + ["==Climate=="],
        ["==Ehrungen=="] * 3 + [decoys, "==Klimate=="],
    )
    features = features_by_pair(root)
    assert features["Awards", "Ehrungen"]["cooccurrence_share"] == 1
    assert features["Climate", "Klimate"]["dice"] == 0


def test_a_wiki_without_sections_aligns_to_nothing(tmp_path, caplog):
    root = aligned(tmp_path, ["==Life=="], ["Nur Text."])
    assert "de: has no section titles" in caplog.text
    assert wikiweave.lookup_titles("Life", "en", "de", root)[0].candidates == []
    assert titles_of(wikiweave.lookup_titles("Leben", "de", "en", root)[0]) == ["Life"]


@pytest.mark.slow
def test_only_aligning_refuses_a_single_language(cli, tmp_path):
    dump, root = write_dump(tmp_path, {"A": "==Life=="}), tmp_path / "ws"
    assert cli("run", dump, "-w", root).status == 0
    assert (root / "report.html").exists()
    assert cli("sections", "align", "-w", root).is_refusal("two languages", "wikiweave build")


def test_pairs_limits_the_work_to_both_directions_of_those_named(cli, own_workspace):
    command = "sections", "align", "-w", own_workspace, "--encoder", "none", "--pairs"
    pairs = cli(*command, "EN-ruwiki", "--json").json["pairs"]
    assert [(p["source_lang"], p["target_lang"]) for p in pairs] == [("en", "ru"), ("ru", "en")]
    assert cli(*command, "en-fr").is_refusal("en-fr", "de, en, es, ru")


def test_a_rebuilt_corpus_leaves_alignments_readable_but_stale(own_workspace, tmp_path):
    (german,) = (file for file in wikiweave.sample_inputs() if file.name.startswith("de"))
    info = wikiweave.build_corpus(shutil.copy(german, tmp_path), own_workspace)
    assert "alignments/en.de" in info.stale
    assert "cooccurrence/en.es" not in info.stale
    assert wikiweave.lookup_titles("Geschichte", "de", "en", own_workspace)[0].candidates
    assert wikiweave.lookup_titles("Zzyzx", "de", "en", own_workspace)[0].candidates == []
    wikiweave.align_sections(own_workspace, encoder="none", jobs=1)
    assert wikiweave.corpus_info(own_workspace).stale == {}


@pytest.mark.parametrize("options", [{"encoder": "none"}, {"preset": "paper"}], ids=str)
@pytest.mark.slow
def test_shared_links_decide_where_nothing_else_does(tmp_path, options):
    """The sections are of one size and swap places, and both pairs of titles always co-occur."""
    concepts = [f"{title} {lang} {title}" for title in "XY" for lang in ("en", "de")]
    english = ["==Aa==\n[[X]]\n==Bb==\n[[Y]]", "==Bb==\n[[Y]]\n==Aa==\n[[X]]"] * 3
    chances = []
    for first, second in ("XY", "YX"):
        german = [f"==Kk==\n[[{first}]]\n==Zz==\n[[{second}]]"] * 6
        root = aligned(tmp_path / first, english, german, concepts, **options)
        features = features_by_pair(root)
        name = "shared_links_mean" if "preset" in options else "link_profile"
        assert features["Aa", "Kk"][name] == pytest.approx(int(first == "X"))
        assert features["Aa", "Zz"][name] == pytest.approx(int(first == "Y"))
        (found,) = wikiweave.lookup_titles("Aa", "en", "de", root)
        chances.append({c.title: c.probability for c in found.candidates})
    assert chances[0]["Kk"] > chances[1]["Kk"]
    assert chances[1]["Zz"] > chances[0]["Zz"]


@pytest.mark.slow
def test_a_pair_without_shared_articles_borrows_from_a_third_language(tmp_path):
    """English and German share no article, but each shares some with Spanish."""
    subjects = {"en": range(12), "de": range(12, 24), "es": range(24)}
    titles = {"en": ("Aaa", "Bbb"), "de": ("Ppp", "Qqq"), "es": ("Xxx", "Yyy")}
    dumps = [
        write_dump(tmp_path, {f"A{n}": f"=={titles[lang][n % 2]}==" for n in numbers}, lang)
        for lang, numbers in subjects.items()
    ]
    rows = (f"C{n} {lang} A{n}" for lang, numbers in subjects.items() for n in numbers)
    wikiweave.run(
        [*dumps, write_concepts(tmp_path, *rows)], tmp_path / "ws", encoder="none", jobs=1
    )
    found = wikiweave.explain_titles(titles["en"], "en", "de", tmp_path / "ws")
    assert [titles_of(f)[0] for f in found] == ["Ppp", "Qqq"]
    assert [(p.lang, p.title) for p in found[1].candidates[0].pivots] == [("es", "Yyy")]
    assert found[1].candidates[0].shared_articles == 0


def test_switching_methods_leaves_nothing_stale(own_workspace):
    def answer():
        assert wikiweave.corpus_info(own_workspace).stale == {}
        return wikiweave.lookup_titles("History", "en", "es", own_workspace)

    local = answer()
    wikiweave.align_sections(own_workspace, encoder="none", inference="global", jobs=1)
    assert answer() != local
    wikiweave.align_sections(own_workspace, preset="paper", jobs=1)
    assert titles_of(answer()[0])[0] == "Historia"
    wikiweave.align_sections(own_workspace, encoder="none", jobs=1)
    assert answer() == local
