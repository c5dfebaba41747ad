import html
import json

import pytest

import wikiweave
from tests.dumps import write

LINK = '<a rel="mw:WikiLink" href="./湖">湖</a>'
FIRST = [{"l": "zh-cn", "t": "软件"}, {"l": "zh-tw", "t": "軟體"}]
VARIANTS = {
    "disabled": ("span", {"disabled": {"t": "<b>a</b> &amp; b"}}, "a & b"),
    "two ways": ("span", {"twoway": FIRST}, "软件"),
    "one way": ("span", {"oneway": [{"f": "x", "l": "zh-cn", "t": "软件"}]}, "软件"),
    "filter": ("span", {"filter": {"l": ["zh-cn"], "t": "软件"}}, "软件"),
    "added and shown": ("span", {"add": True, "twoway": FIRST}, "软件"),
    "only added": ("meta", {"add": True, "twoway": FIRST}, ""),
    "removed": ("meta", {"remove": True, "twoway": FIRST}, ""),
    "unreadable": ("span", {"twoway": [3]}, ""),
}
COPIES = {
    "by revision": (
        {"version": {"identifier": 10}, "date_modified": "2020-01-01T00:00:00Z"},
        {"version": {"identifier": 9}, "date_modified": "2021-01-01T00:00:00Z"},
    ),
    "by date": (
        {"date_modified": "2021-01-01T00:00:00Z"},
        {"version": {"identifier": 9}, "date_modified": "2020-01-01T00:00:00Z"},
    ),
    "moved": (
        {"identifier": 1, "version": {"identifier": 10}},
        {"identifier": 1, "version": {"identifier": 9}, "name": "Former"},
    ),
}


def record(body, **fields):
    page = {"name": "Orn", "is_part_of": {"identifier": "zhwiki"}, "article_body": {"html": body}}
    return json.dumps(page | fields) + "\n"


def variant(tag, markup):
    return f'<{tag} data-mw-variant="{html.escape(json.dumps(markup))}"></{tag}>'


def lead_of(tmp_path, body):
    (article,) = wikiweave.parse_dump(write(tmp_path / "a.ndjson", record(body)), jobs=1)
    return article.sections[0]


@pytest.mark.parametrize(("tag", "markup", "text"), VARIANTS.values(), ids=list(VARIANTS))
def test_language_variants_keep_their_text(tmp_path, tag, markup, text):
    assert lead_of(tmp_path, f"<p>甲{variant(tag, markup)}乙</p>").text == f"甲{text}乙"


def test_nested_variants_keep_their_links(tmp_path):
    inner = variant("span", {"disabled": {"t": LINK}})
    lead = lead_of(tmp_path, f"<p>甲{variant('span', {'twoway': [{'t': inner}]})}</p>")
    assert (lead.text, lead.links) == ("甲湖", [(1, 2, "湖", False)])


def test_columns_and_exponents_read_as_in_wikitext(tmp_path):
    body = '<table class="multicol"><tr><td>10<sup>6</sup></td><td>m<sup>2</sup></td></tr></table>'
    assert lead_of(tmp_path, body).text == "10^6\nm2"


@pytest.mark.parametrize(("new", "old"), COPIES.values(), ids=list(COPIES))
@pytest.mark.parametrize("order", [1, -1])
def test_parse_prints_only_the_newest_revision(tmp_path, cli, new, old, order):
    records = [record("new", **new), record("", version={"identifier": 99}), record("old", **old)]
    printed = cli("parse", write(tmp_path / "a.ndjson", "".join(records[::order])), "--jobs", 1)
    assert printed.json["sections"][0]["text"] == "new"
    assert "repeated title 1" in printed.err


def test_build_finds_the_newest_revision_in_any_file(tmp_path):
    def built():
        info = wikiweave.build_corpus(tmp_path / "in", tmp_path / "ws", jobs=1).languages["zh"]
        texts = wikiweave.read_table(tmp_path / "ws", "sections", "zh")["text"].to_pylist()
        return texts, info.dropped

    write(tmp_path / "in" / "a.ndjson", record("new", version={"identifier": 3}))
    write(tmp_path / "in" / "b.ndjson", record("old", version={"identifier": 2}))
    assert built() == (["new"], {"repeated title": 1})
    write(tmp_path / "in" / "a.ndjson", record("oldest", version={"identifier": 1}))
    assert built() == (["old"], {"repeated title": 1})
