import gzip
import threading

import pytest
from fastapi.testclient import TestClient

import wikiweave
from tests.renamed_wikis import LABELS, LANGUAGE_CODES
from wikiweave.sections.exports.cxserver_rows import CxserverRow
from wikiweave.sections.exports.mysql import write_mysql_table

TITLES = [
    *("Notes", "notes", "Nötes", "Notes ", "𠮷", "😀", "😁", "NULL", "%_", '"Heroes"'),
    *("It's", "back\\", "\\'); DROP TABLE titles; -- ", "a;\nb\t\0\x1a", "/* {rows} #"),
]
COUNT = "SELECT COUNT(*) FROM titles"


@pytest.fixture
def database(mariadb):
    assert mariadb.run("DROP DATABASE IF EXISTS cx; CREATE DATABASE cx").returncode == 0
    return mariadb


def cxservers_answer(database, source, target, titles):
    """Its query and its rule for weak rows, in the three-byte character set of its driver."""
    escaped = (t.replace("\\", "\\\\").replace("'", "\\'").replace("\0", "\\0") for t in titles)
    listed = ", ".join(f"'{title}'" for title in escaped)
    query = f"""
        SELECT source_title, target_title, frequency FROM titles
        WHERE source_language = '{source}' AND target_language = '{target}'
        AND source_title IN ({listed}) ORDER BY source_title, frequency DESC
    """
    answer, highest = {}, {}
    for title, other, frequency in database.rows(query, "--default-character-set=utf8mb3"):
        if int(frequency) >= min(100, highest.setdefault(title, int(frequency)) / 2):
            answer.setdefault(title, []).append(other)
    return answer


def sql_of(pairs, folder):
    write_mysql_table((CxserverRow("en", "es", *pair, 1) for pair in pairs), folder / "t.sql")
    return (folder / "t.sql").read_bytes().decode()


def many(count):
    return [(f"Title {n}", "𠮷" * 40) for n in range(count)]


def compared_with_the_route(database, cli, workspace, pairs, out):
    printed = cli(
        "sections", "export", "--format", "mysql", "--out", out, "-w", workspace, "--json"
    )
    database.rows(out.read_text("utf-8"))
    assert database.rows(COUNT) == [(str(printed.json["rows"]),)]
    answers = {}
    with TestClient(wikiweave.create_app(workspace), "http://localhost") as client:
        for source, target in pairs:
            table = wikiweave.read_alignments(workspace, source, target, top=1)
            # The route also ranks titles that the corpus lacks, which no table can.
            known = [r for r in table.to_pylist() if r["source_articles"] or r["origin"] == "label"]
            titles = [row["source_title"] for row in known[:100]]
            route = f"/v2/suggest/sections/titles/{source}/{target}"
            answers[source, target] = client.get(route, params={"titles": "|".join(titles)}).json()
            assert cxservers_answer(database, source, target, titles) == answers[source, target]
    return answers


def test_cxserver_answers_from_mariadb_as_our_route_does(database, cli, sample_workspace, tmp_path):
    pairs = ("en", "es"), ("de", "ru"), ("ru", "en")
    answers = compared_with_the_route(database, cli, sample_workspace, pairs, tmp_path / "t.sql")
    assert answers["en", "es"]["History"] == ["Historia"]


def test_renamed_wikis_are_found_by_their_language_codes(database, cli, renamed_wikis, tmp_path):
    pairs = [pair for code in LANGUAGE_CODES.values() for pair in (("en", code), (code, "en"))]
    answers = compared_with_the_route(database, cli, renamed_wikis, pairs, tmp_path / "t.sql")
    assert all(answers[a, b][f"History {a}"] == [f"History {b}"] for a, b in pairs)
    assert all(sorted(answers["en", "nb"][title]) == sorted(LABELS[title]) for title in LABELS)


@pytest.mark.parametrize("mode", ["", "NO_BACKSLASH_ESCAPES", "ANSI,TRADITIONAL", "ORACLE"])
def test_titles_stay_apart_and_intact(mode, database, tmp_path):
    sql = sql_of(zip(TITLES, reversed(TITLES), strict=True), tmp_path)
    database.rows(f"SET sql_mode = '{mode}';\n{sql}", "--default-character-set=latin1")
    for title, other in zip(TITLES, reversed(TITLES), strict=True):
        assert cxservers_answer(database, "en", "es", [title]) == {title: [other]}


def test_readers_see_the_old_table_or_the_new_one(database, tmp_path):
    database.rows(sql_of(many(3), tmp_path))
    sql = sql_of(many(30_000), tmp_path)
    assert len(sql.encode()) > 4 * int(database.rows("SELECT @@max_allowed_packet")[0][0])
    loader, counts = threading.Thread(target=database.rows, args=[sql]), set()
    counts.update(database.rows(COUNT))
    loader.start()
    while loader.is_alive():
        counts.update(database.rows(f"{COUNT};" * 20))
    assert counts | {*database.rows(COUNT)} == {("3",), ("30000",)}
    assert database.rows(f"{COUNT}_previous") == [("3",)]


def test_a_failed_load_changes_nothing_even_if_it_is_forced(database, tmp_path):
    for count in (1, 2, 3):
        database.rows(sql_of(many(count), tmp_path))
    sql = sql_of(many(5_000), tmp_path)
    assert database.run(sql[: len(sql) // 2], "cx").returncode
    forced = database.run(sql.replace("VALUES", "VALUSE", 1), "--force", "cx")
    assert b"titles_was_not_replaced" in forced.stderr
    assert database.rows(f"{COUNT}; {COUNT}_previous") == [("3",), ("2",)]


def test_a_title_that_no_column_holds_is_left_out(database, tmp_path):
    database.rows(sql_of([("'" * 65_535, "'" * 65_535), ("a", "b" * 65_536)], tmp_path))
    assert database.rows("SELECT LENGTH(target_title) FROM titles") == [("65535",)]


def test_an_export_that_would_lose_rows_is_refused(cli, sample_workspace, tmp_path):
    export = "sections", "export", "--format", "mysql", "-w", sample_workspace, "--out"
    out = tmp_path / "titles.sql.gz"
    assert cli(*export, out, "--merge").is_refusal("labels import")
    assert cli(*export, out, "--min-probability", 1).is_refusal("would empty")
    assert cli(*export, tmp_path / "titles.db").is_refusal("is a database")
    assert list(tmp_path.iterdir()) == []
    assert cli(*export, out).status == 0
    assert "('en', 'es', 'History', 'Historia', 1)" in gzip.decompress(out.read_bytes()).decode()
