"""Every published file is read, or gets the right message."""

import bz2
import gzip
import json
from xml.etree import ElementTree

import pytest

import wikiweave
from tests.dumps import page, write_dump
from wikiweave.corpus.files import one_file
from wikiweave.corpus.sites.site import site_for
from wikiweave.corpus.sites.siteinfo import read_siteinfo
from wikiweave.languages import wiki_code


def counted_without_wikiweave(dump):
    """Pages that are no redirect and in the main namespace, for schemas that say both."""
    pages = ElementTree.fromstring(bz2.decompress(dump.read_bytes())).iterfind("{*}page")
    return [
        p.findtext("{*}title")
        for p in pages
        if p.findtext("{*}ns") == "0" and p.find("{*}redirect") is None
    ]


def test_every_whole_dump_gives_its_articles_in_order(data):
    dumps = [*data.glob("dumps/*.xml.bz2"), *data.glob("berlin/*.xml.bz2")]
    modern = [d for d in dumps if not d.name.startswith(("jawiki-200608", "ruwiki-201903"))]
    assert len(modern) == len(dumps) - 2 > 125
    for dump in modern:
        articles = list(wikiweave.parse_dump(dump, jobs=1))
        assert [a.title for a in articles] == counted_without_wikiweave(dump), dump.name
        assert {a.lang for a in articles} <= {wiki_code(dump.name.partition("-")[0])}


@pytest.mark.parametrize(("run", "prefix"), [("jawiki-200608", "画像:"), ("enwiki-2009", "File:")])
def test_the_oldest_schema_tells_articles_by_title_and_text(data, run, prefix):
    (dump,) = (path for path in data.glob(f"dumps/{run}*") if "index" not in path.name)
    articles = list(wikiweave.parse_dump(dump))
    assert articles
    assert not [a.title for a in articles if a.title.startswith(("Wikipedia:", prefix))]
    sections = [section for article in articles for section in article.sections]
    assert not [s for s in sections if "REDIRECT" in s.text.upper()[:10] or "\r" in s.text]
    assert not [k for s in sections for k in s.links if k.target.startswith(prefix)]


def test_the_truncated_dump_is_refused_unless_allowed(data, cli):
    (dump,) = data.glob("dumps/ruwiki-201903-truncated*")
    assert cli("parse", dump).is_refusal(dump.name, "cut short", "2 whole pages")
    assert cli("parse", dump, "--allow-partial").json_lines[0]["lang"] == "ru"


def test_an_index_alone_asks_for_its_dump(data, cli, tmp_path):
    indexes = list(data.glob("dumps/*-index.txt.bz2"))
    assert indexes
    for index in indexes:
        assert cli("build", index, "-w", tmp_path).is_refusal(index.name, "only an index")


def test_the_html_dump_brings_its_own_concepts_and_redirects(data, tmp_path):
    files = [*data.glob("side/crwiki-*")]
    info = wikiweave.build_corpus(files, tmp_path).languages["cr"]
    assert (info.articles + info.dropped.get("repeated title", 0), len(files)) == (180, 3)
    assert info.articles_with_concept > 100
    assert info.redirects >= 50
    assert info.resolved_links > 50


def test_real_page_and_redirect_tables_lead_links_to_their_articles(data, tmp_path):
    dump = write_dump(tmp_path, {"Prova": "[[Belt Valletta]] [[Malta]] [[Imkien xejn]]"}, "mt")
    wikiweave.build_corpus([dump, *data.glob("side/mtwiki-*")], tmp_path / "ws")
    found = wikiweave.read_table(tmp_path / "ws", "links", "mt")["target_article"].to_pylist()
    assert found == ["Valletta", "Malta", None]


@pytest.mark.parametrize("layout", ["sql-one-line", "sql-row-per-line"])
def test_both_sql_layouts_give_the_same_concepts(data, tmp_path, layout):
    text = '[[Lutra]] [[O\'Neil "x" ),( \\]] [[NULL]] [[выдра]]'
    pages = [page("Start", text, page_id=9), page("Выдра", "x", page_id=5)]
    wikiweave.build_corpus([write_dump(tmp_path, pages, "xx"), data / "side" / layout], tmp_path)
    links = wikiweave.read_table(tmp_path, "links", "xx")
    assert links["target_concept"].to_pylist() == ["Q1", "Q2", "Q4", "Q5"]
    articles = wikiweave.read_table(tmp_path, "articles", "xx")
    assert articles["disambiguation"].to_pylist() == [False, True]


def test_the_wikidata_dump_gives_concepts(data, tmp_path):
    dump = write_dump(tmp_path, {"Universum": "[[Belgien]]"}, "de")
    wikiweave.build_corpus([dump, *data.glob("side/wikidata-*")], tmp_path)
    assert wikiweave.read_table(tmp_path, "articles", "de")["concept"].to_pylist() == ["Q1"]
    assert wikiweave.read_table(tmp_path, "links", "de")["target_concept"].to_pylist() == ["Q31"]


UNREAD = {
    "dumpstatus.json": "list of files",
    "interwiki-prefixes.txt": "not a Wikipedia dump",
    "wikidatawiki-20140420-sites.sql": "SQL table sites",
    "siteinfo/dewiki.json.gz": "Name the dump with it",
    "mtwiki-20160111-page.sql.gz": "holds no articles",
}


@pytest.mark.parametrize(("name", "cause"), UNREAD.items(), ids=list(UNREAD))
def test_a_file_without_articles_says_what_it_is(data, cli, tmp_path, name, cause):
    assert cli("build", data / "side" / name, "-w", tmp_path).is_refusal(name, cause)


def test_the_bundled_facts_agree_with_every_wikis_own_siteinfo(data):
    files = list(data.glob("side/siteinfo/*"))
    assert len(files) == 21
    for path in files:
        siteinfo = read_siteinfo(one_file(path), None)
        bundled = site_for(siteinfo.lang)
        own = siteinfo.applied_to(bundled)
        assert siteinfo.lang == wiki_code(path.name.partition(".")[0])
        words = json.loads(gzip.decompress(path.read_bytes()))["query"]["magicwords"]
        for word in next(word["aliases"] for word in words if word["name"] == "redirect"):
            assert bundled.redirect_in(f"{word} [[A]]") == "A", word
        assert own.capitalises == bundled.capitalises, path.name
