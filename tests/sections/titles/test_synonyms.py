import pytest

import wikiweave
from tests.sections.wikis import aligned, features_by_pair, titles_of
from wikiweave.sections.titles.clusters import merged


def test_synonyms_share_a_context_and_a_translation_but_no_article(cli, tmp_path):
    english = ["==Career==\n==Awards==", "==Career==\n==Honours and awards=="] * 4
    german = ["==Laufbahn==\n==Preise=="] * 8 + ["==Klima==\n==Lage=="] * 3
    root = aligned(tmp_path, english + ["==Climate==\n==Location=="] * 3, german)
    features = features_by_pair(root, "en", "en")
    same, related = features["Awards", "Honours and awards"], features["Awards", "Career"]
    assert (same["is_substring"], same["together_share"]) == (1, 0)
    assert (related["is_substring"], related["together_share"]) == (0, 1)
    assert same["context_cosine"] == pytest.approx(1)
    assert features["Awards", "Climate"]["context_cosine"] == 0
    assert same["shared_translations"] > features["Awards", "Climate"]["shared_translations"]
    printed = cli("sections", "synonyms", "AWARDS", "--lang", "enwiki", "-w", root, "--json")
    assert printed.json["candidates"][0]["title"] == "Honours and awards"
    one, other = wikiweave.find_synonyms(["Climates", "Climatic"], "en", root)
    assert titles_of(one)[0] == titles_of(other)[0] == "Climate"
    assert "Climatic" not in titles_of(one)


def test_a_cluster_holds_a_meaning_in_every_language(cli, sample_workspace):
    printed = cli(
        "sections", "clusters", "historia", "--lang", "es", "-w", sample_workspace, "--json"
    )
    first = {lang: titles[0] for lang, titles in printed.json["titles"].items()}
    assert first == {"de": "Geschichte", "en": "History", "es": "Historia", "ru": "История"}
    clusters = wikiweave.title_clusters(sample_workspace)
    members = [(lang, t) for c in clusters for lang, titles in c.titles.items() for t in titles]
    assert len(members) == len(set(members))
    assert "No such" in cli("sections", "clusters", "Zzyzx", "-w", sample_workspace).out


def test_one_ambiguous_title_does_not_join_two_meanings():
    languages = ("de", "en", "es")
    pairs = {(a, b) for a in languages for b in languages}
    links = {((a, m), (b, m)): 0.9 for m in "xy" for a, b in pairs if a < b}
    groups = merged(links | {(("de", "x"), ("en", "y")): 0.8}, pairs)
    assert [[title for _, title in group] for group in groups] == [["x"] * 3, ["y"] * 3]
