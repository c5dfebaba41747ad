import numpy as np
import pytest

import wikiweave
from tests.dumps import write_concepts, write_dump
from wikiweave.sections.candidates import NEAREST, find_candidates
from wikiweave.sections.evidence import PairTables
from wikiweave.sections.features import FEATURE_NAMES, feature_matrix
from wikiweave.workspace.folder import open_workspace


def aligned(folder, english, german, concepts=()):
    """The nth articles of the two wikis are about the same concept."""
    rows = [f"C{n} {lang} A{n}" for n in range(len(english)) for lang in ("en", "de")]
    inputs = [
        write_dump(folder, {f"A{n}": text for n, text in enumerate(english)}),
        write_dump(folder, {f"A{n}": text for n, text in enumerate(german)}, "de"),
        write_concepts(folder, *rows, *concepts),
    ]
    wikiweave.run(inputs, folder / "ws", encoder="none", jobs=1)
    return folder / "ws"


def features_by_pair(root, source="en", target="de"):
    evidence = PairTables.of(open_workspace(root), source, target).load()
    (pairs,) = find_candidates(evidence)
    return {
        (evidence.source.titles[s], evidence.target.titles[t]): dict(
            zip(FEATURE_NAMES, row, strict=True)
        )
        for s, t, row in zip(pairs.source, pairs.target, feature_matrix(pairs), strict=True)
    }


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
    assert life["dice"] == pytest.approx(4 / 5)
    assert (life["link_overlap"], features["Life", "Werk"]["link_overlap"]) == (0.5, 0)
    assert features["Work", "Leben"]["position_gap_together"] == 0.5
    assert features["Work", "Werk"]["source_frequency"] == pytest.approx(np.log(1 / 3))
    assert features_by_pair(root, "de", "en")["Leben", "Life"]["cooccurrence_share"] == 1


def test_candidates_come_from_cooccurrence_and_from_vectors(tmp_path):
    decoys = "".join(f"==Award {n}==\n" for n in range(3 * NEAREST))
    root = aligned(tmp_path, ["==Awards==", "==Climate=="], ["==Ehrungen==", decoys, "==Klimate=="])
    features = features_by_pair(root)
    assert features["Awards", "Ehrungen"]["dice"] == 1
    assert features["Climate", "Klimate"]["dice"] == 0


def test_a_wiki_without_sections_aligns_to_nothing(tmp_path):
    root = aligned(tmp_path, ["==Life=="], ["Nur Text."])
    assert wikiweave.lookup_titles("Life", "en", "de", root)[0].candidates == []
    assert wikiweave.lookup_titles("Life", "de", "en", root)[0].candidates == []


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
    info = wikiweave.build_corpus(write_dump(tmp_path, {"Paris": "==Neu=="}, "de"), own_workspace)
    assert "alignments/en.de" in info.stale
    assert "alignments/en.es" not in info.stale
    assert wikiweave.lookup_titles("Geschichte", "de", "en", own_workspace)[0].candidates
    wikiweave.align_sections(own_workspace, encoder="none", jobs=1)
    assert wikiweave.corpus_info(own_workspace).stale == {}
