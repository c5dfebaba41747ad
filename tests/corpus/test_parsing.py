import io
import sys

import pytest

from tests.dumps import dump_xml, page, write, write_dump
from wikiweave import InputError, parse_dump


def test_standard_input_is_printed_in_the_documented_shape(cli, monkeypatch):
    wikitext = b"Lake Orn has [[otter]]s.\n== History ==\nOld."
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(wikitext)))
    assert cli("parse", "--lang", "en", "--title", "Lake Orn").json == {
        "lang": "en",
        "title": "Lake Orn",
        "sections": [
            {
                "level": 0,
                "heading": "",
                "text": "Lake Orn has otters.",
                "links": [{"start": 13, "end": 19, "target": "Otter"}],
            },
            {"level": 2, "heading": "History", "text": "Old.", "links": []},
        ],
    }


@pytest.mark.parametrize("ending", [".xml", ".xml.bz2", ".xml.gz"])
def test_only_articles_are_printed_and_the_rest_are_counted(cli, tmp_path, ending):
    pages = [
        page("Köln", "Eine [[Stadt]]."),
        page("Cologne", "#WEITERLEITUNG [[Köln]]"),
        page("Vorlage:X", "x", ns=10),
        page("Stil", "{}", model="json"),
        page("Kaputt", "x").replace("</text>", ""),
        page("Ulm", ""),
    ]
    printed = cli("parse", write_dump(tmp_path, pages, "de", ending))
    assert [(a["lang"], a["title"]) for a in printed.json_lines] == [("de", "Köln"), ("de", "Ulm")]
    assert "redirect 1, other namespace 1, not wikitext 1, malformed XML 1" in printed.err


def test_the_language_comes_from_the_header_then_the_name_then_the_caller(tmp_path):
    def language(name, in_header):
        dump = write(tmp_path / name, dump_xml({"A": "a"}, in_header))
        return next(parse_dump(dump, lang="es")).lang

    assert language("frwiki.xml", "de") == "de"
    assert language("frwiki.xml", None) == "fr"
    assert language("dump.xml", None) == "es"


@pytest.mark.parametrize("ending", [".xml", ".xml.gz"])
def test_a_dump_without_its_end_is_refused_unless_allowed(tmp_path, ending):
    dump = write(tmp_path / f"cut{ending}", dump_xml({"A": "a", "B": "b"})[:-40])
    with pytest.raises(InputError, match=r"cut short.*--allow-partial to keep the 1 whole"):
        list(parse_dump(dump))
    assert [article.title for article in parse_dump(dump, allow_partial=True)] == ["A"]
