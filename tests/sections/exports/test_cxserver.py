import sqlite3

import pytest

import wikiweave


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


def test_a_table_behind_a_link_is_replaced_in_place(sample_workspace, tmp_path):
    table, link = tmp_path / "titles.db", tmp_path / "link.db"
    table.touch(0o640)
    link.symlink_to(table)
    wikiweave.export_alignments(sample_workspace, link, format="cxserver", merge=True)
    assert link.is_symlink()
    assert table.stat().st_size > 0
    assert table.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("name", ["titles.db", "titles"])
def test_a_forgotten_format_does_not_destroy_cxservers_table(name, cli, sample_workspace, tmp_path):
    out = tmp_path / name
    wikiweave.export_alignments(sample_workspace, out, format="cxserver")
    before = out.read_bytes()
    assert cli("sections", "export", "--out", out, "-w", sample_workspace).is_refusal("cxserver")
    assert out.read_bytes() == before


def test_a_correction_is_the_only_row_of_its_title_in_either_build(cli, own_workspace, tmp_path):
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
    assert titles == ["Pasado"]
    assert "--unpublished" in said
