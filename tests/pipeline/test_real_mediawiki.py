"""An editor's job against real MediaWiki: Spanish is the small wiki, and English its partner."""

import re

import pytest

import wikiweave
from tests.dumps import dump_xml, page, write
from tests.lakes import ENGLISH, SPANISH

SAMPLE = {path.name[:2]: path for path in wikiweave.sample_inputs()}
LINKS = [("L1", "es", "Lago Orn"), ("L1", "en", "Orn"), ("L2", "es", "Lago Vey")]


def dated(xml):
    """MediaWiki imports only revisions that say when they were made, and by whom."""
    made = "<timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>::1</ip></contributor>"
    return xml.replace("<revision>", f"<revision>{made}")


@pytest.fixture(scope="module")
def spanish_dump(mediawiki, tmp_path_factory):
    """Of the sample and two lakes. One lake's language link leads to a redirect."""
    rows = SAMPLE["co"].read_text(encoding="utf-8").splitlines()[1:]
    mediawiki.link([*(row.split("\t") for row in rows), *LINKS])
    added = {
        "en": [page("Lake Orn", ENGLISH), page("Orn", "#REDIRECT [[Lake Orn]]")],
        "es": [page("Lago Orn", SPANISH, page_id=901), page("Lago Vey", "Un lago.", page_id=902)],
    }
    folder = tmp_path_factory.mktemp("dumps")
    for lang, pages in added.items():
        xml = SAMPLE[lang].read_text(encoding="utf-8")
        xml = xml.replace("</mediawiki>", f"{''.join(pages)}</mediawiki>")
        mediawiki.import_dump(lang, dump := write(folder / SAMPLE[lang].name, dated(xml)))
    return dump


def test_from_a_small_wiki_and_a_partner_to_a_saved_page(mediawiki, spanish_dump, cli, tmp_path):
    at = "-w", tmp_path / "ws"
    live = *at, "--api-url", mediawiki.api_url
    run = "run", spanish_dump, "--partners", "en", *live, "--encoder", "none", "--jobs", 1, "--json"
    english = cli(*run).json["corpus"]["languages"]["en"]
    assert english["excerpt"]["source"] == "api"
    assert english["excerpt"]["left_out"]["no version in the partner"] >= 1
    assert english["articles_with_concept"] >= english["excerpt"]["articles_on_subjects"] > 20
    stored = cli("sections", "compare", "Lake Orn", "--from", "en", "--to", "es", *at, "--json")
    assert "Clima" in [gap["suggestion"] for gap in stored.json["missing"]]

    worklist = "sections", "worklist", "--lang", "es", *at, "--jobs", 1
    entries = {entry["article"]: entry for entry in cli(*worklist, "--json").json_lines}
    lacking = entries["Lago Orn"]["missing"] + entries["Lago Orn"]["unnamed"]
    assert [section["languages"] for section in lacking] == [{"en": "Climate"}]
    mediawiki.save("es", "Usuario:Editor/Lista", cli(*worklist, "--format", "wikitable").out)
    table = mediawiki.rendered("es", "Usuario:Editor/Lista")["text"]
    assert (table.count("<table"), table.count("<tr")) == (1, 1 + len(entries))
    assert ">Lago Orn</a>" in table
    assert "[[" not in table

    # These articles are newer than the excerpt.
    mediawiki.link([("L3", "en", "New Orn"), ("L3", "es", "Nuevo Orn")])
    mediawiki.save("en", "New Orn", ENGLISH)
    mediawiki.save("es", "Nuevo Orn", SPANISH)
    compare = "sections", "compare", "New Orn", "--from", "en", "--to", "es", "--live", *live
    assert "Clima" in [gap["suggestion"] for gap in cli(*compare, "--json").json["missing"]]

    recommend = "sections", "recommend", "Nuevo Orn", "--lang", "es", "--live", *live
    meant = [section["title"] for section in cli(*recommend, "--json").json["sections"]]
    mediawiki.save("es", "Usuario:Editor/Borrador", cli(*recommend, "--wikitext").out)
    rendered = mediawiki.rendered("es", "Usuario:Editor/Borrador")
    assert "Clima" in meant
    assert sorted(section["line"] for section in rendered["sections"]) == sorted(meant)
    assert not re.search("==|&lt;!--|Climate", rendered["text"])

    before = len(mediawiki.requests())
    mediawiki.save("en", "Lake Orn", f"{ENGLISH}\n== Legends ==\nA monster lives in it.")
    cli(*run)
    asked = [
        query for query in mediawiki.requests()[before:] if "content" in query.get("rvprop", "")
    ]
    assert [query["titles"] for query in asked] == ["Lake Orn"]
    assert "Legends" in wikiweave.read_table(at[1], "sections", "en")["heading"].to_pylist()


def test_the_wikis_have_wikipedias_extensions(mediawiki, tmp_path):
    mediawiki.import_dump("en", write(tmp_path / "empty.xml", dump_xml([])))
    mediawiki.save("en", "Module:Sum", "return {of = function() return 40 + 2 end}")
    mediawiki.save("en", "User:Editor", "{{#if:x|{{#invoke:Sum|of}}}}<ref>A book</ref>")
    text = mediawiki.rendered("en", "User:Editor")["text"]
    assert "<p>42<sup" in text
