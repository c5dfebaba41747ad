import pytest

import wikiweave
from tests.dumps import write_dump
from wikiweave.sections.labels import read_labels


@pytest.fixture
def lookup(cli, sample_workspace):
    def run(*arguments, source="en", target="es"):
        languages = "--from", source, "--to", target
        return cli("sections", "lookup", *arguments, *languages, "-w", sample_workspace)

    return run


def test_lookup_prints_a_line_per_title_best_first(lookup):
    history, unknown = lookup("hiSTory ", "Zzyzx", "--top", 3, "--json").json_lines
    assert list(history) == ["title", "confident", "candidates"]
    assert (history["title"], history["confident"]) == ("hiSTory ", True)
    assert history["candidates"][0]["title"] == "Historia"
    probabilities = [candidate["probability"] for candidate in history["candidates"]]
    assert len(probabilities) == 3
    assert probabilities == sorted(probabilities, reverse=True)
    assert unknown == {"title": "Zzyzx", "confident": False, "candidates": []}


def test_titles_may_come_from_a_file(lookup, tmp_path):
    (tmp_path / "titles.txt").write_text("References\n\nHistory\n")
    assert lookup("--input", tmp_path / "titles.txt").out == lookup("References", "History").out


def test_bad_questions_are_refused(lookup):
    assert lookup("History", target="xx").is_refusal("'xx'", "de, en, es, ru")
    assert lookup("History", target="enwiki").is_refusal("both en")
    assert lookup("History", "--top", 0).is_refusal("at least 1")
    assert lookup().is_refusal("--input")


def test_the_export_agrees_with_lookup_and_reads_back_as_labels(cli, sample_workspace, tmp_path):
    out = tmp_path / "new" / "titles.tsv"
    printed = cli("sections", "export", "--format", "tsv", "--out", out, "-w", sample_workspace)
    header, *rows = (line.split("\t") for line in out.read_text(encoding="utf-8").splitlines())
    assert " ".join(header) == "source_lang source_title target_lang target_title probability rank"
    assert f"{len(rows):,} rows" in printed.out
    assert len({(row[0], row[2]) for row in rows}) == 12
    exported = [row[3:] for row in rows if row[:3] == ["en", "History", "ru"]]
    (found,) = wikiweave.lookup_titles("History", "en", "ru", sample_workspace)
    assert [(title, float(p), int(rank)) for title, p, rank in exported] == [
        (c.title, c.probability, rank) for rank, c in enumerate(found.candidates, 1)
    ]
    assert "historia" in read_labels(out)["en", "history", "es"]


def test_a_title_is_never_a_formula_in_the_export_nor_markup_in_the_report(tmp_path):
    article = {"A": "== =1+1 ==\n== &lt;script&gt;x ==\n"}
    dumps = [write_dump(tmp_path, article, lang) for lang in ("en", "de")]
    report = wikiweave.run(dumps, tmp_path / "ws", encoder="none", jobs=1).report.read_text()
    wikiweave.export_alignments(tmp_path / "ws", tmp_path / "out.tsv")
    assert "en\t'=1+1\tde\t'=1+1\t" in (tmp_path / "out.tsv").read_text()
    assert "&lt;script&gt;x" in report
    assert "<script" not in report
