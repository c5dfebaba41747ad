import pyarrow.parquet as pq
import pytest

import wikiweave
from wikiweave.sections.exports import comparable


@pytest.fixture
def export(cli, lake_workspace, tmp_path):
    def run(*flags, out=tmp_path / "pairs.parquet"):
        return cli("sections", "corpus", "-w", lake_workspace, "--out", out, "--jobs", 1, *flags)

    return run


def test_matched_sections_come_with_their_text_and_credit(export, tmp_path):
    result = export("--pairs", "es-en", "--json").json
    rows = pq.read_table(tmp_path / "pairs.parquet").to_pylist()
    assert result["rows"] == {"en-es": len(rows)}
    assert result["dropped"]["appendix"] > 0
    lake = {(r["source_heading"], r["target_heading"]): r for r in rows if r["concept"] == "L1"}
    assert lake.keys() == {
        ("History", "Entre monjes y cañones"),
        ("Economy", "Economía"),
        ("Economy", "Turismo"),
        ("Culture", "Cultura"),
    }
    culture = lake["Culture", "Cultura"]
    assert culture["target_text"].startswith("La pintora")
    assert "Hay dos" not in culture["target_text"]
    assert culture["target_url"] == "https://es.wikipedia.org/wiki/Lago_Orn"
    assert [path.name for path in tmp_path.iterdir()] == ["pairs.parquet"]

    middle = sorted(row["probability"] for row in rows)[len(rows) // 2]
    surer = export("--pairs", "es-en", "--min-probability", middle, "--json").json
    assert surer["rows"]["en-es"] == sum(row["probability"] >= middle for row in rows) < len(rows)
    assert surer["dropped"]["below the least probability"] == len(rows) - surer["rows"]["en-es"]


def test_an_interrupted_export_resumes(lake_workspace, tmp_path, monkeypatch):
    def interrupted_once(job, subject, tally):
        asked.append(subject)
        if len(asked) == 5:
            raise KeyboardInterrupt
        return real(job, subject, tally)

    def export(name):
        wikiweave.export_section_corpus(lake_workspace, tmp_path / name, pairs="de-es", jobs=1)
        return pq.read_table(tmp_path / name)

    whole, asked, real = export("whole.parquet"), [], comparable._rows
    monkeypatch.setattr(comparable, "SUBJECTS_PER_PART", 2)
    monkeypatch.setattr(comparable, "_rows", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        export("resumed.parquet")
    assert not (tmp_path / "resumed.parquet").exists()
    assert export("resumed.parquet") == whole
    assert len(asked) == len(set(asked)) + 1


def test_what_cannot_be_exported_says_why(export, tmp_path):
    assert export(out=tmp_path / "pairs.tsv").is_refusal("Parquet")
    assert export("--min-probability", 0.1).is_refusal("from 0.5 to 1")
    assert export("--pairs", "en-fi").is_refusal("no pair")
