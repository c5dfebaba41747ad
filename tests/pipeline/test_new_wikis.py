import pytest
from fastapi.testclient import TestClient

import wikiweave
from tests.corpus.downloads.test_fetch import publish
from tests.dumps import dump_xml, write, write_concepts, write_dump
from tests.sections.wikis import titles_of, write_labels
from wikiweave.corpus.articles.addresses import page_named
from wikiweave.language_names import language_name, own_name
from wikiweave.sections.worklist.selection import articles_in
from wikiweave.workspace.folder import open_workspace

HEADER = """<dbname>qzzwiki</dbname><case>case-sensitive</case><namespaces>
<namespace key="6">Bildu</namespace><namespace key="14">Klasu</namespace></namespaces>"""
NEW = "Laku [[laku 0]].[[Bildu:a.png|Bildu.]][[Klasu:Lakui]]\n== Historiu ==\nAnu 190{}."
ENGLISH = "A lake.[[qzz:laku {0}]]\n== History ==\nIn 190{0}.\n== Climate ==\nCold."
BUNDLED = {
    "bol": ("Bole", "Panni"),
    "isv": ("Interslavic", "Kategorija"),
    "kai": ("Karekare", "Shìnge"),
    "mag": ("Magahi", "श्रेणी"),
}


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    """English, and a wiki that no table knows, whose titles begin with small letters."""
    folder = tmp_path_factory.mktemp("new")
    xml = dump_xml({f"laku {n}": NEW.format(n) for n in range(8)}, "qzz")
    write(folder / "new.xml", xml.replace("<dbname>qzzwiki</dbname>", HEADER))
    write_dump(folder, {f"Lake {n}": ENGLISH.format(n) for n in range(8)})
    names = "en Lake", "qzzwiki laku"
    write_concepts(folder, *(f"Q{n} {name} {n}" for n in range(8) for name in names))
    labels = write_labels(tmp_path_factory.mktemp("labels"), "en;Climate;qzz;Klimu")
    wikiweave.run(folder, folder / "ws", encoder="none", labels=labels, jobs=1)
    return folder / "ws"


@pytest.mark.parametrize(("code", "facts"), BUNDLED.items())
def test_the_newest_wikis_are_bundled(code, facts):
    name, category = facts
    assert language_name(code) == name != own_name(code)
    assert wikiweave.parse_wikitext(f"A.[[{category}:B]]", code).sections[0].text == "A."
    assert wikiweave.parse_wikitext(f"A.[[{code}:B]]", "en").sections[0].text == "A."


def test_the_header_gives_namespaces_case_and_a_prefix(workspace):
    def column(table, lang, name):
        return wikiweave.read_table(workspace, table, lang)[name].to_pylist()

    assert column("articles", "qzz", "concept") == [f"Q{n}" for n in range(8)]
    assert set(column("links", "qzz", "target_concept")) == {"Q0"}
    assert column("sections", "qzz", "text")[0] == "Laku laku 0."
    assert column("sections", "en", "text")[0] == "A lake."


def test_a_concept_table_may_write_a_small_letter_where_the_wiki_capitalises(tmp_path):
    dump = write(tmp_path / "dump.xml", dump_xml({"Laku": "a"}, lang=""))
    concepts = write_concepts(tmp_path, "Q1 qzz laku")
    wikiweave.build_corpus([dump, concepts], tmp_path / "ws", lang="qzz", jobs=1)
    assert wikiweave.read_table(tmp_path / "ws", "articles", "qzz")["concept"].to_pylist() == ["Q1"]


def test_it_is_looked_up_labelled_and_exported(workspace, tmp_path):
    history, climate = wikiweave.lookup_titles(["History", "Climate"], "en", "qzz", workspace)
    assert (titles_of(history)[0], titles_of(climate)[0]) == ("Historiu", "Klimu")
    wikiweave.export_alignments(workspace, tmp_path / "t.sql", format="mysql")
    assert "('en', 'qzz', 'Climate', 'Klimu', 1)" in (tmp_path / "t.sql").read_text("utf-8")


def test_a_worklist_knows_its_word_for_a_category(workspace):
    listed = articles_in(open_workspace(workspace), "qzz", "Klasu:Lakui")
    assert listed == {f"laku {n}" for n in range(8)}


def test_it_is_served(workspace):
    with TestClient(wikiweave.create_app(workspace), "http://localhost") as client:
        route = "/v2/suggest/sections"
        assert client.get(f"{route}/titles/en/qzz?titles=Climate").json() == {"Climate": ["Klimu"]}
        found = client.get(f"{route}/Lake 1/en/qzz").json()["sections"]
        assert (found["targetTitle"], found["missing"]) == ("laku 1", {"Climate": "Klimu"})
        assert client.get(f"{route}/Lake 1/en/qzy").status_code == 400
        assert client.get("/API/alignment/en/qzz/Climate").json()[0][0] == "Klimu"
        assert "Historiu" in client.get("/compare?article=Lake 1&from=en&to=qzz").text
    assert page_named("https://qzz.wikipedia.org/wiki/laku_1") == ("laku 1", "qzz")


def test_its_live_articles_are_parsed_as_its_dump_was(workspace, wikis):
    wikis.add(en=("Lake", ENGLISH.format(1)), qzz=("Laku", "== Historiu[[Klasu:A]] ==\nAnu 1901."))
    result = wikiweave.compare_sections("Lake", "en", "qzz", workspace, api_url=wikis.url)
    assert [section.heading for section in result.target_sections] == ["Historiu"]


def test_it_is_fetched(server, tmp_path):
    publish(server, "qzz")
    assert {file.lang for file in wikiweave.fetch_dumps("qzz", tmp_path, mirror=server.url)} == {
        "qzz"
    }
