import zlib

import pytest

import wikiweave
from tests.dumps import dump_xml, page, write, write_concepts, write_dump
from wikiweave.workspace.folder import open_workspace

ENGLISH = {
    "Lake": "[[otter]]s, [[Lutra]], [[River otter]], [[Fish]], [[Pond]], [[Nowhere]], [[Ping]].",
    "Otter": "Lead.\n== Life ==\n=== Food ===\n🐟 [[fish]]",
    "Pond": "Small.",
    "Lutra": "#REDIRECT [[Otter#Name]]",
    "River otter": "#redirect [[lutra]]",
    "Ping": "#REDIRECT [[Pong]]",
    "Pong": "#REDIRECT [[Ping]]",
}
CONCEPTS = ["Q1 en Lake", "q2 enwiki otter", "Q3 EN Fish", "Q1 de See"]


@pytest.fixture
def built(tmp_path):
    write_dump(tmp_path / "in", ENGLISH)
    write_concepts(tmp_path / "in", *CONCEPTS)
    wikiweave.build_corpus(tmp_path / "in", tmp_path / "ws [1]", jobs=1)
    return tmp_path / "ws [1]"


def rows(ws, name, *columns, lang="en"):
    table = wikiweave.read_table(ws, name, lang, columns=columns)
    return [tuple(row.values()) for row in table.to_pylist()]


def test_links_reach_concepts_through_redirects(built):
    assert rows(built, "links", "anchor", "target_article", "target_concept", "status")[:7] == [
        ("otters", "Otter", "Q2", "resolved"),
        ("Lutra", "Otter", "Q2", "resolved"),
        ("River otter", "Otter", "Q2", "resolved"),
        ("Fish", "Fish", "Q3", "resolved"),
        ("Pond", "Pond", None, "article without a concept"),
        ("Nowhere", None, None, "missing page"),
        ("Ping", None, None, "redirect to no article"),
    ]


def test_stored_offsets_point_at_the_anchors(built):
    texts = {(a, s): text for a, s, text in rows(built, "sections", "article", "section", "text")}
    links = rows(built, "links", "article", "section", "start", "end", "anchor")
    assert len(links) == 8
    assert all(texts[a, s][start:end] == anchor for a, s, start, end, anchor in links)


def test_a_subsection_knows_its_section_and_an_article_its_fold(built):
    assert rows(built, "sections", "key", "top_section")[1:4] == [("", 0), ("life", 1), ("food", 1)]
    assert rows(built, "articles", "title", "fold")[1:] == [
        ("Otter", zlib.crc32(b"Q2") % 10),
        ("Pond", None),
    ]


def test_info_gives_counts_and_reasons(built, cli):
    english = cli("info", "-w", built, "--json").json["languages"]["en"]
    assert (english["articles"], english["redirects"], english["sections"]) == (3, 4, 5)
    assert english["share_resolved"] == 5 / 8
    assert "missing page (1)" in cli("info", "-w", built).out


def test_a_new_language_leaves_the_others_alone_and_finds_its_concepts(built, tmp_path):
    before = open_workspace(built).table("links", "en").part_path(0).stat().st_mtime_ns
    german = write_dump(tmp_path, {"See": "Wasser."}, "de")
    assert list(wikiweave.build_corpus(german, built).languages) == ["de", "en"]
    assert rows(built, "articles", "concept", lang="de") == [("Q1",)]
    assert open_workspace(built).table("links", "en").part_path(0).stat().st_mtime_ns == before
    assert list(wikiweave.build_corpus(german, built, replace=True).languages) == ["de"]
    assert rows(built, "articles", "concept", lang="de") == [("Q1",)]
    assert wikiweave.corpus_info(built).dumps == {"de": [german.name]}


def test_tables_of_several_wikis_say_which(sample_workspace):
    titles = wikiweave.read_table(sample_workspace, "articles", columns=["title"]).to_pylist()
    assert {"lang": "es", "title": "París"} in titles
    concepts = wikiweave.read_table(sample_workspace, "concepts", ["en", "RU"])
    assert set(concepts["lang"].to_pylist()) == {"en", "ru"}
    with pytest.raises(wikiweave.InputError, match="no column 'foo'"):
        wikiweave.read_table(sample_workspace, "links", "en", columns="foo")


def test_a_new_concept_table_replaces_the_old_without_the_dumps(built, tmp_path):
    wikiweave.build_corpus(write_concepts(tmp_path, "bn:7n en Pond"), built)
    assert rows(built, "articles", "concept") == [(None,), (None,), ("bn:7n",)]


def test_a_changed_dump_is_read_again(built, tmp_path):
    write_dump(tmp_path / "in", {"Lake": "New."})
    wikiweave.build_corpus(tmp_path / "in", built, replace=True)
    assert rows(built, "sections", "text") == [("New.",)]


def test_of_two_pages_with_one_title_the_later_is_kept_and_the_other_counted(tmp_path):
    dump = write_dump(tmp_path, [page("A", "[[Old]]"), page("A", "[[New]]")])
    info = wikiweave.build_corpus(dump, tmp_path / "ws").languages["en"]
    assert (info.articles, info.dropped) == (1, {"repeated title": 1})
    assert rows(tmp_path / "ws", "links", "target") == [("New",)]


BAD_FILES = {
    "missing": ("gone.xml", None, "no such file"),
    "empty": ("dewiki.xml", "", "is empty"),
    "no dump": ("notes.txt", "Some notes", "not a Wikipedia dump"),
    "other XML": ("dewiki.xml", "<html></html>", "not a Wikipedia dump"),
    "no language": ("dump.xml", dump_xml({"A": "a"}, None), "--lang"),
    "entities": ("a.xml", '<!DOCTYPE a [<!ENTITY b "c">]>' + dump_xml({"A": "&b;"}), "entities"),
    "cut short": ("dewiki.xml", dump_xml({"A": "a"}, "de")[:-15], "--allow-partial"),
    "no header": ("ids.tsv", "Q1\ten\tLake\n", "concept, lang, title"),
    "other titles": ("ids.tsv", "concept\tlang\ttitle\nQ1\ten\tSea\n", "matches an article"),
    "other wikis": ("ids.tsv", "concept\tlang\ttitle\nQ1\tfr\tLake\n", "matches an article"),
}


@pytest.mark.parametrize(("name", "content", "cause"), BAD_FILES.values(), ids=list(BAD_FILES))
def test_bad_input_names_the_file_and_changes_nothing(built, cli, tmp_path, name, content, cause):
    before = wikiweave.corpus_info(built)
    if content is not None:
        write(tmp_path / name, content)
    assert cli("build", tmp_path / name, "-w", built).is_refusal(name, cause)
    assert wikiweave.corpus_info(built) == before


def test_a_file_that_only_claims_to_be_an_archive_is_refused(cli, tmp_path):
    (tmp_path / "enwiki.xml.bz2").write_text("<html>Not found</html>")
    assert cli("build", tmp_path, "-w", tmp_path / "ws").is_refusal("enwiki.xml.bz2", "archive")
    assert not (tmp_path / "ws").exists()
