import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wikiweave
from tests.lakes import ENGLISH, MARKUP
from tests.sections.wikis import aligned, write_labels
from wikiweave.sections.advice.advisor import Advisor
from wikiweave.sections.advice.skeleton import skeleton
from wikiweave.sections.novelty.detector import new_sentences
from wikiweave.vectors.encoders import Encoder
from wikiweave.workspace.folder import open_workspace


@pytest.fixture
def compare(cli, lake_workspace):
    def run(article, source="en", target="es", *more):
        languages = "--from", source, "--to", target
        return cli("sections", "compare", article, *languages, "-w", lake_workspace, *more)

    return run


def test_odd_titles_splits_and_subsections_are_matched(compare):
    result = compare("Lake Orn", "en", "es", "--json").json
    assert (result["source"], result["target"]) == ("Lake Orn", "Lago Orn")
    assert {(match["source"], match["target"]) for match in result["present"]} == {
        ("History", "Entre monjes y cañones"),
        ("Economy", "Economía"),
        ("Economy", "Turismo"),
        ("Culture", "Cultura"),
        ("References", "Referencias"),
    }
    (gap,) = result["missing"]
    assert (gap["source"], gap["suggestion"], gap["after"]) == ("Climate", "Clima", "Sociedad")
    assert "Sociedad › Cultura" in compare("Lake Orn").out


def test_clear_cases_are_certain_and_an_override_is_not(lake_workspace, monkeypatch):
    result = wikiweave.compare_sections("Lake Orn", "en", "es", lake_workspace)
    assert {match.source: match.certain for match in result.present}["References"]
    monkeypatch.setattr(
        "wikiweave.sections.matching.matcher.apply_match_overrides",
        lambda guessed, _: np.clip(guessed, 0.3, 0.61),
    )
    result = wikiweave.compare_sections("Lake Orn", "en", "es", lake_workspace)
    assert result.present
    assert result.missing
    assert not any(entry.certain for entry in (*result.present, *result.missing))


def test_a_sentence_that_the_target_lacks_is_new(tmp_path):
    english = (
        "==History==\nCount Tarvik founded Belmora in {0}. Admiral Kostrin sank 45 ships in 1709."
    )
    german = "==Geschichte==\nGraf Tarvik gründete Belmora im Jahr {0}."
    root = aligned(
        tmp_path, *([text.format(1340 + n) for n in range(8)] for text in (english, german))
    )
    (match,) = wikiweave.compare_sections("A1", "en", "de", root).present
    assert match.new == ["Admiral Kostrin sank 45 ships in 1709."]
    assert wikiweave.compare_sections("A1", "de", "en", root).present[0].new == []


def test_one_title_is_not_suggested_for_two_sections(tmp_path):
    english = ["==Climate==\nCold.\n==Weather==\nWet.", "==Climate==\nDry."]
    labels = write_labels(tmp_path, "en;Climate;de;Klima", "en;Weather;de;Klima")
    root = aligned(
        tmp_path, english, ["Ein See.", "==Klima==\nTrocken."], encoder="none", labels=labels
    )
    result = wikiweave.compare_sections("A0", "en", "de", root)
    assert [gap.suggestion for gap in result.missing] == ["Klima", None]


def test_a_subsection_of_the_source_is_named(lake_workspace):
    result = wikiweave.compare_sections("Lago Orn", "es", "en", lake_workspace)
    (match,) = [match for match in result.present if match.source == "Sociedad"]
    assert (match.source_part, match.target) == ("Cultura", "Culture")


@pytest.mark.parametrize("spelling", ["lake_Orn", " LAKE ORN ", "Orn"])
def test_an_article_is_found_by_any_spelling_or_redirect(spelling, compare):
    assert compare(spelling, "EN", "eswiki", "--json").json["source"] == "Lake Orn"


def test_what_cannot_be_compared_says_why(compare):
    assert compare("Lake O").is_refusal("no article", "'Lake Orn'")
    assert compare("Lake Vey").is_refusal("no version in es", "sections recommend")
    assert compare("Lake Orn", "en", "en").is_refusal("both en")
    assert compare("Lake Orn", "en", "fi").is_refusal("no language")


def test_recommendations_join_languages_and_leave_out_what_is_there(lake_workspace):
    result = wikiweave.recommend_sections("Lago Orn", "es", lake_workspace)
    found = {section.title: section for section in result.sections}
    assert found["Clima"].languages == {"de": "Klima", "en": "Climate"}
    assert found["Geografía"].languages == {"de": "Geographie"}
    assert found.keys().isdisjoint({"Historia", "Cultura", "Economía", "Referencias"})
    assert all(section.after != "Referencias" for section in result.sections if section.languages)
    scores = [section.score for section in result.sections]
    assert scores == sorted(scores, reverse=True)


def test_what_to_write_is_what_others_link_there_and_the_article_does_not(cli, lake_workspace):
    recommend = "sections", "recommend", "Lago Orn", "--lang", "es", "-w", lake_workspace
    found = {s["title"]: s["concepts"] for s in cli(*recommend, "--json").json["sections"]}
    listed = [(concept["title"], concept["languages"]) for concept in found["Clima"]]
    assert listed == [("París", ["de", "en"]), ("Viena", ["en"])]
    assert found["Geografía"] == []
    assert "Clima: París; Viena" in cli(*recommend).out


def test_a_synonym_of_a_section_that_is_there_is_never_recommended(
    own_lakes, tmp_path, monkeypatch
):
    labels = tmp_path / "labels.csv"
    labels.write_text("source_lang,source_title,target_lang,target_title\nes,Clima,es,Turismo\n")
    wikiweave.import_labels(labels, own_lakes)
    wikiweave.align_sections(own_lakes, jobs=1)
    titles = [s.title for s in wikiweave.recommend_sections("Lago Orn", "es", own_lakes).sections]
    assert "Geografía" in titles
    assert "Clima" not in titles
    monkeypatch.setattr(
        "wikiweave.sections.matching.matcher.apply_match_overrides", lambda guessed, _: 0 * guessed
    )
    result = wikiweave.recommend_sections("Lago Orn", "es", own_lakes)
    assert "Clima" not in [section.title for section in result.sections]
    assert "Climate" in result.perhaps_there["en"]


@pytest.mark.parametrize("name", ["Lago Vey", "Lake Vey", "L2"])
def test_a_new_article_gets_a_skeleton(name, cli, lake_workspace):
    printed = cli("sections", "recommend", name, "--lang", "es", "--wikitext", "-w", lake_workspace)
    sections = wikiweave.parse_wikitext(printed.out, "es").sections
    headings = [section.heading for section in sections[1:]]
    assert (set(headings[:2]), sections[0].text) == ({"Clima", "Historia"}, "Lago Vey")
    assert "Referencias" in headings[2:]
    assert len(set(headings)) == len(headings)


def test_an_article_that_only_the_concept_table_knows_exists(lake_workspace):
    result = wikiweave.recommend_sections("Lake Vey", "es", lake_workspace, source="en", top=1)
    assert (result.exists, result.is_read, len(result.sections)) == (True, False, 1)
    assert result.more >= 2
    assert not wikiweave.recommend_sections("Lake Vey", "de", lake_workspace, source="en").exists


def test_an_article_with_no_other_version_draws_on_similar_ones(lake_workspace):
    result = wikiweave.recommend_sections("Villaluna", "es", lake_workspace)
    found = {section.title: section for section in result.sections}
    assert result.versions == {}
    assert "Historia" not in found
    assert "Viena" in {name for section in result.sections for name in section.similar}
    assert found["Geografía"].position < found["Referencias"].position


@given(st.text("ab '_[]{}<>=|~&;#-", min_size=1, max_size=12) | st.just(MARKUP))
def test_a_title_stays_text_in_a_skeleton(title):
    title = " ".join(title.split()) or "a"
    lead, section = wikiweave.parse_wikitext(
        skeleton(title, [(title, 2, title, {})], {"en": [title]})
    ).sections
    assert (lead.text, section.heading, section.text) == (title, title, "")


def test_sizes_survive_the_workspace(lake_workspace):
    result = wikiweave.compare_sections("Lake Orn", "en", "es", lake_workspace)
    assert sum(s.bytes for s in [result.source_lead, *result.source_sections]) == len(ENGLISH)


def test_words_and_sentences_are_read_with_the_workspaces_encoder(own_lakes):
    encoder = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    wikiweave.align_sections(own_lakes, encoder=encoder, pairs=["en-es"], jobs=1)
    result = wikiweave.compare_sections("Lake Orn", "en", "es", own_lakes)
    assert result.present[0].target == "Entre monjes y cañones"
    assert [(gap.source, gap.suggestion) for gap in result.missing] == [("Climate", "Clima")]
    assert [match.new for match in result.present if match.new] == []
    english = (
        "The lake is deep. A storm destroyed the harbour and many boats. Few people live here."
    )
    spanish = "El lago es profundo. Aquí vive poca gente."
    (new,) = new_sentences([english], [spanish], Encoder(encoder))
    assert new == ["A storm destroyed the harbour and many boats."]


def test_search_needs_no_accents(lake_workspace):
    advisor = Advisor(open_workspace(lake_workspace))
    assert advisor.titles.search("es", "GEOGRAFIA", 1)[0].title == "Geografía"
    assert advisor.stored.search("es", "paris", 1) == ["París"]


@pytest.mark.parametrize("name", ["Lago Orn", "https://es.wikipedia.org/wiki/Lago_%4Frn#Cultura"])
def test_an_article_may_be_named_in_the_target_wiki_or_by_its_address(name, compare):
    assert compare(name, "en", "es", "--json").json["source"] == "Lake Orn"
