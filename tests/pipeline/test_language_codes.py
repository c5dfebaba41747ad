import shutil
import sqlite3
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

import wikiweave
from tests.corpus.downloads.test_fetch import publish
from tests.dumps import write, write_dump
from tests.renamed_wikis import LANGUAGE_CODES
from tests.sections.wikis import write_labels


@pytest.fixture(scope="module")
def client(renamed_wikis):
    with TestClient(wikiweave.create_app(renamed_wikis), "http://localhost") as running:
        yield running


@pytest.mark.parametrize(("wiki", "code"), LANGUAGE_CODES.items())
def test_routes_take_either_code_and_echo_it(wiki, code, client):
    for sent in (wiki, code):
        found = client.get(f"/v2/suggest/sections/En 1/en/{sent}").json()["sections"]
        assert found["targetLanguage"] == sent
        assert found["present"] == {"History en": f"History {code}"}
        assert client.get(f"/API/alignment/en/{sent}/History en").json()[0][0] == f"History {code}"
        advice = client.get(f"/API/recommendation/{sent}/{code} 1?verbose=1").json()
        assert advice["context"]["CurrentSections"] == [f"History {code}"]


def test_commands_take_language_codes(cli, renamed_wikis):
    def sections(*arguments):
        return cli("sections", *arguments, "-w", renamed_wikis, "--json").json

    found = sections("lookup", "History nb", "--from", "nb", "--to", "en")
    assert found["candidates"][0]["title"] == "History en"
    assert sections("compare", "En 1", "--from", "en", "--to", "yue")["target"] == "Yue 1"
    assert sections("recommend", "Nb 1", "--lang", "nb")["versions"] == {"en": "En 1"}
    assert len(wikiweave.read_table(renamed_wikis, "articles", "yue")) == 4


def test_a_wiki_is_fetched_by_its_language_code(server, tmp_path):
    publish(server, "no")
    files = wikiweave.fetch_dumps("nb", tmp_path, mirror=server.url)
    assert {(file.lang, file.path.name[:6]) for file in files} == {("no", "nowiki")}


def test_a_label_is_stored_under_the_wikis_code(cli, renamed_wikis, tmp_path):
    ws = shutil.copytree(renamed_wikis, tmp_path / "ws")
    cli("labels", "import", write_labels(tmp_path, "en;Awards;nb;Priser"), "-w", ws)
    with closing(sqlite3.connect(ws / "labels.sqlite")) as database:
        assert database.execute("SELECT target_lang FROM judgements").fetchall() == [("no",)]


def test_an_earlier_exports_subdomains_give_way_to_language_codes(renamed_wikis, tmp_path):
    out = tmp_path / "titles.db"
    wikiweave.export_alignments(renamed_wikis, out, format="cxserver")
    with closing(sqlite3.connect(out, isolation_level=None)) as database:
        for table in ("titles", "wikiweave_titles"):
            database.execute(f"UPDATE {table} SET target_language='no' WHERE target_language='nb'")
        database.execute("INSERT INTO titles VALUES ('en', 'nb', 'History en', 'Fortid', 5)")
    wikiweave.export_alignments(renamed_wikis, out, format="cxserver", merge=True)
    with closing(sqlite3.connect(out)) as database:
        rows = database.execute("SELECT * FROM titles WHERE source_title = 'History en'").fetchall()
    expected = {code: f"History {code}" for code in LANGUAGE_CODES.values()} | {"nb": "Fortid"}
    assert sorted((row[1], row[3]) for row in rows) == sorted(expected.items())


def test_cxservers_table_is_scored_as_sqlite_or_csv(renamed_wikis, tmp_path):
    labels = write_labels(tmp_path, "en;History en;no;History nb")
    table, header = tmp_path / "t.db", "source_language,target_language,source_title,target_title"
    wikiweave.export_alignments(renamed_wikis, table, format="cxserver")
    for file in (table, write(tmp_path / "t.csv", f"{header}\nen,nb,History en,History nb")):
        result = wikiweave.evaluate_sections(labels, renamed_wikis, predictions=file)
        assert result.other.overall.hit_at_1 == 1
    table.write_bytes(table.read_bytes()[:100])
    with pytest.raises(wikiweave.InputError, match=r"not cxserver's table .*malformed"):
        wikiweave.evaluate_sections(labels, renamed_wikis, predictions=table)


def test_two_wikis_with_one_code_are_not_merged(cli, tmp_path):
    own, wikimedias = (write_dump(tmp_path, {"A": "a"}, lang) for lang in ("nb", "no"))
    assert cli("build", own, wikimedias, "-w", tmp_path / "ws").is_refusal(own, "another code")
    assert "nbwiki is read as the wiki no" in cli("parse", own).err
