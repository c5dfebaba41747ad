import gzip

import numpy as np
import pyarrow.parquet as pq
import pytest

import wikiweave
from tests.dumps import write_dump
from wikiweave.sections.labels.files import read_label_file


def test_exported_vectors_put_counterparts_together(sample_workspace, tmp_path):
    for name in ("v.tsv", "v.parquet"):
        wikiweave.export_alignments(sample_workspace, tmp_path / name, format="vectors")
    rows = pq.read_table(tmp_path / "v.parquet").to_pylist()
    vectors = {(row["lang"], row["title"]): np.array(row["vector"]) for row in rows}
    german = [key for key in vectors if key[0] == "de"]
    assert max(german, key=lambda key: vectors[key] @ vectors["en", "History"])[1] == "Geschichte"
    header, first, *others = (tmp_path / "v.tsv").read_text(encoding="utf-8").splitlines()
    lang, title, numbers = first.split("\t")
    assert (header, len(others)) == ("lang\ttitle\tvector", len(rows) - 1)
    assert np.array(numbers.split(), float) == pytest.approx(vectors[lang, title], abs=1e-4)


def test_the_export_agrees_with_lookup_and_is_not_taken_for_labels(cli, sample_workspace, tmp_path):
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
    with pytest.raises(wikiweave.InputError, match="a model's guess"):
        read_label_file(out)


@pytest.mark.slow
def test_a_title_is_never_a_formula_in_the_export_nor_markup_in_the_report(tmp_path):
    article = {"A": "== =1+1 ==\n== &lt;script&gt;x ==\n"}
    dumps = [write_dump(tmp_path, article, lang) for lang in ("en", "de")]
    report = wikiweave.run(dumps, tmp_path / "ws", encoder="none", jobs=1).report.read_text()
    wikiweave.export_alignments(tmp_path / "ws", tmp_path / "out.tsv")
    assert "en\t'=1+1\tde\t'=1+1\t" in (tmp_path / "out.tsv").read_text()
    assert "&lt;script&gt;x" in report
    assert "<script" not in report


def test_the_export_is_what_its_name_says(sample_workspace, tmp_path):
    for name in ("a.tsv", "a.tsv.gz"):
        wikiweave.export_alignments(sample_workspace, tmp_path / name)
    packed = (tmp_path / "a.tsv.gz").read_bytes()
    assert gzip.decompress(packed) == (tmp_path / "a.tsv").read_bytes()
    with pytest.raises(wikiweave.InputError, match="tab-separated"):
        wikiweave.export_alignments(sample_workspace, tmp_path / "a.csv")


def test_the_alignments_come_as_arrow_for_any_pairs(sample_workspace):
    def pairs(*languages):
        rows = wikiweave.read_alignments(sample_workspace, *languages).to_pylist()
        return {(row["source_lang"], row["target_lang"]) for row in rows}

    assert len(pairs()) == 12
    assert pairs(None, "ES") == {("de", "es"), ("en", "es"), ("ru", "es")}
    assert pairs("en", "en") == {("en", "en")}
    best = wikiweave.read_alignments(sample_workspace, "en", "es", top=1).to_pylist()
    (row,) = (row for row in best if row["source_title"] == "History")
    assert (row["target_title"], row["rank"]) == ("Historia", 1)
    assert row["source_articles"] > 1
