import sqlite3

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wikiweave
from tests.lakes import ENGLISH, MARKUP
from wikiweave.corpus.articles.version import ArticleVersion
from wikiweave.corpus.wikitext.sections import Section
from wikiweave.corpus.wikitext.sizes import section_sizes
from wikiweave.sections.advice.advisor import Advisor
from wikiweave.sections.advice.gaps import TakenTitles
from wikiweave.sections.advice.skeleton import skeleton
from wikiweave.sections.matching.matcher import match_probabilities
from wikiweave.sections.matching.outline import Outline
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
    assert all(section.after != "Referencias" for section in result.sections)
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
        "wikiweave.sections.advice.advisor.match_probabilities",
        lambda *given: 0 * match_probabilities(*given),
    )
    result = wikiweave.recommend_sections("Lago Orn", "es", own_lakes)
    assert "Clima" not in [section.title for section in result.sections]
    assert "Climate" in result.perhaps_there["en"]


@pytest.mark.parametrize("name", ["Lago Vey", "Lake Vey", "L2"])
def test_a_new_article_gets_a_skeleton(name, cli, lake_workspace):
    printed = cli("sections", "recommend", name, "--lang", "es", "--wikitext", "-w", lake_workspace)
    sections = wikiweave.parse_wikitext(printed.out, "es").sections
    assert {section.heading for section in sections[1:]} == {"Clima", "Historia"}
    assert sections[0].text == "Lago Vey"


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
        skeleton(title, [(title, title, {})], {"en": [title]})
    ).sections
    assert (lead.text, section.heading, section.text) == (title, title, "")


@given(st.lists(st.integers(1, 6), max_size=12))
def test_every_section_belongs_to_one_top_section(levels):
    sections = [Section(0, ""), *(Section(level, "A") for level in levels)]
    outline = Outline(ArticleVersion("en", "A", sections, [], {}))
    assert [p for top in outline.tops for p in outline.family(top)] == [*range(1, len(sections))]
    assert {place for place, level in enumerate(levels, 1) if level <= 2} <= set(outline.tops)


def test_sizes_are_those_of_the_wikitext():
    text = "é\n<!--\n== No ==\n-->\n== A ==\n[[b]]\n=== C ===\né"
    sizes = section_sizes(text, wikiweave.parse_wikitext(text).sections)
    assert sizes == [(21, 20), (14, 6), (12, 11)]


def test_sizes_survive_the_workspace(lake_workspace):
    result = wikiweave.compare_sections("Lake Orn", "en", "es", lake_workspace)
    assert sum(s.bytes for s in [result.source_lead, *result.source_sections]) == len(ENGLISH)


def test_passages_are_read_with_the_workspaces_encoder(own_lakes):
    encoder = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    wikiweave.align_sections(own_lakes, encoder=encoder, pairs=["en-es"], jobs=1)
    result = wikiweave.compare_sections("Lake Orn", "en", "es", own_lakes)
    assert result.present[0].target == "Entre monjes y cañones"
    assert [(gap.source, gap.suggestion) for gap in result.missing] == [("Climate", "Clima")]


def test_cxservers_table_keeps_peoples_rows_and_replaces_ours(cli, sample_workspace, tmp_path):
    out = tmp_path / "titles.db"
    export = "sections", "export", "--format", "cxserver", "--out", out, "-w", sample_workspace

    def run(statement):
        with sqlite3.connect(out) as database:
            return database.execute(statement).fetchall()

    assert cli(*export, "--merge").is_refusal("no such file")
    written = cli(*export, "--json").json
    assert written["file"] == str(out)
    rows = written["rows"]
    assert ("en", "es", "History", "Historia", 1) in run("SELECT * FROM titles")
    assert cli(*export, "--json").json["rows"] == rows == len(run("SELECT * FROM titles"))
    run("INSERT INTO titles VALUES ('en', 'es', 'History', 'Pasado', 1), ('fi', 'et', 'a', 'b', 7)")
    assert cli(*export).is_refusal("2 rows", "--merge")
    for _ in range(2):
        assert cli(*export, "--merge", "--json").json["rows"] == rows - 1
        history = [r for r in run("SELECT * FROM titles") if r[:3] == ("en", "es", "History")]
        assert history == [("en", "es", "History", "Pasado", 1)]
        assert len(run("SELECT * FROM titles")) == rows + 1
    out.write_text("not a database, and not to be overwritten")
    assert cli(*export).is_refusal("cannot be written")
    assert out.read_text().startswith("not a")


def test_an_appendix_is_present_if_any_serves_its_purpose_and_so_is_a_repeat(lake_workspace):
    def read(lang, *headings):
        sections = [Section(0, ""), *(Section(2, heading) for heading in headings)]
        return advisor.reader.read(ArticleVersion(lang, "A", sections, [], {}))

    advisor = Advisor(open_workspace(lake_workspace))
    ours = read("en", "History", "Climate", "History", "Notes", "References", "See also")
    pairing = advisor.pairing(ours, read("de", "Geschichte", "Anmerkungen", "Belege", "Fußnoten"))
    assert [gap.heading for gap in pairing.gaps(advisor.titles)] == ["Climate", "See also"]
    assert "Einzelnachweise" in TakenTitles(pairing.evidence.target, advisor.titles)


def test_a_table_behind_a_link_is_replaced_in_place(sample_workspace, tmp_path):
    table, link = tmp_path / "titles.db", tmp_path / "link.db"
    table.touch(0o640)
    link.symlink_to(table)
    wikiweave.export_alignments(sample_workspace, link, format="cxserver", merge=True)
    assert link.is_symlink()
    assert table.stat().st_size > 0
    assert table.stat().st_mode & 0o777 == 0o640


def test_search_needs_no_accents(lake_workspace):
    advisor = Advisor(open_workspace(lake_workspace))
    assert advisor.titles.search("es", "GEOGRAFIA", 1)[0].title == "Geografía"
    assert advisor.stored.search("es", "paris", 1) == ["París"]


@pytest.mark.parametrize("name", ["titles.db", "titles"])
def test_a_forgotten_format_does_not_destroy_cxservers_table(name, cli, sample_workspace, tmp_path):
    out = tmp_path / name
    wikiweave.export_alignments(sample_workspace, out, format="cxserver")
    before = out.read_bytes()
    assert cli("sections", "export", "--out", out, "-w", sample_workspace).is_refusal("cxserver")
    assert out.read_bytes() == before


def test_a_held_correction_is_the_only_row_of_its_title(cli, own_workspace, tmp_path):
    def exported(*flags):
        out = tmp_path / "titles.db"
        printed = cli(*export, "--out", out, "-w", own_workspace, *flags)
        with sqlite3.connect(out) as database:
            rows = database.execute("SELECT * FROM titles").fetchall()
        return [row[3] for row in rows if row[:3] == ("en", "es", "History")], printed.err

    export = "sections", "export", "--format", "cxserver"
    assert cli(*export, "--out", "a.db", "-w", own_workspace, "--unpublished").is_refusal("has no")
    labels = tmp_path / "labels.csv"
    labels.write_text("source_lang,source_title,target_lang,target_title\nen,History,es,Pasado\n")
    assert "'Pasado'" in cli("labels", "import", labels, "-w", own_workspace).err
    assert wikiweave.read_labels(own_workspace)["target_title"].to_pylist() == ["Pasado"]
    wikiweave.align_sections(own_workspace, publish=False, jobs=1)
    assert exported("--unpublished")[0] == ["Pasado"]
    titles, said = exported()
    assert titles == ["Historia"]
    assert "--unpublished" in said


@pytest.mark.parametrize("name", ["Lago Orn", "https://es.wikipedia.org/wiki/Lago_%4Frn#Cultura"])
def test_an_article_may_be_named_in_the_target_wiki_or_by_its_address(name, compare):
    assert compare(name, "en", "es", "--json").json["source"] == "Lake Orn"
