import pytest

import wikiweave
from tests.dumps import write_concepts, write_dump
from wikiweave.workspace.folder import open_workspace


@pytest.mark.slow
def test_a_very_long_article_costs_nothing_and_stops_no_advice(cli, tmp_path):
    def pages(title, long):
        listed = "".join(f"== {title} {n} ==\n" for n in range(3000 if long else 0))
        return {
            "A": f"== {title} ==\n{listed}",
            "B": f"== {title} ==\n== X ==",
            "C": f"== {title} ==",
        }

    titles = {"en": "History", "de": "Historie", "fr": "Histoire"}
    dumps = [write_dump(tmp_path, pages(t, lang != "fr"), lang) for lang, t in titles.items()]
    dumps.append(write_dump(tmp_path, {"A": "Lead.", "B": "== Historia =="}, "es"))
    rows = (f"{name} {lang} {name}" for name in "ABC" for lang in (*titles, "es"))
    ws = tmp_path / "ws"
    printed = cli(
        "run", *dumps, write_concepts(tmp_path, *rows), "-w", ws, "--encoder", "none", "--jobs", 1
    )
    assert "200 with subsections, are left out of the title counts (2): de:A, en:A" in printed.err
    assert open_workspace(ws).table("cooccurrence", "de.en").manifest.rows == 4

    advice = wikiweave.recommend_sections("A", "es", ws)
    assert (sorted(advice.too_long), advice.versions) == (["de", "en"], {"fr": "A"})
    assert [section.title for section in advice.sections] == ["Historia"]
    assert cli("sections", "compare", "A", "--from", "en", "--to", "es", "-w", ws).is_refusal("600")
    result = wikiweave.export_section_corpus(ws, tmp_path / "a.parquet", jobs=1)
    assert result.dropped["article with too many headings"] == 2
