import io
import json
import os
import tarfile
import zipfile

import fsspec
import pytest

from tests.dumps import dump_xml, write
from wikiweave import InputError, parse_dump

RUN = "enwiki-20261201-pages-articles"
FOLDERS = {
    "parts, in order": ([f"{RUN}2.xml-p5p9.bz2", f"{RUN}10.xml-p10p19.bz2"], [0, 1]),
    "parts beside the whole": ([f"{RUN}1.xml-p1p4.bz2", f"{RUN}.xml.bz2"], [1]),
    "multistream beside plain": ([f"{RUN}-multistream.xml.bz2", f"{RUN}.xml.bz2"], [0]),
    "an unpacked copy": ([f"{RUN}.xml.bz2", f"{RUN}.xml"], [1]),
    "a newer export": ([f"{RUN}.xml.bz2", "enwiki-2027-01-01-p1p9.xml.bz2"], [1]),
    "the latest run": ([f"{RUN}.xml", "enwiki-latest-pages-articles.xml"], [1]),
    "dates of any length": (["enwiki-202207-a.xml", "enwiki-20090902-a.xml"], [1, 0]),
    "the user's own names": (["a.xml", "b.xml.gz"], [0, 1]),
}
HTML = """<html><body><section data-mw-section-id="0"><table><tr><td>box</td></tr></table>
<p>Two <a rel="mw:WikiLink" href="./River_otter#Name">otters</a> &amp;amp; <a rel="mw:WikiLink"
href="./Help:Fish">fish</a>.<sup class="mw-ref">[1]</sup></p></section>
<section><h2><i>Life</i></h2><ul><li>Short</li></ul></section></body></html>"""


@pytest.mark.parametrize(("names", "read"), FOLDERS.values(), ids=list(FOLDERS))
def test_a_folder_is_read_once(tmp_path, names, read):
    for number, name in enumerate(names):
        write(tmp_path / name, dump_xml({str(number): "a"}))
    assert [int(article.title) for article in parse_dump(tmp_path)] == read


def test_inputs_may_be_urls(tmp_path, server):
    xml = dump_xml({"A": "a"})
    fsspec.filesystem("memory").pipe("/wikis/a.xml", xml.encode())
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("a.xml", xml)
    server.files["/a.xml.bz2"] = write(tmp_path / "a.xml.bz2", xml).read_bytes()
    for url in (
        "memory://wikis",
        f"zip://a.xml::{tmp_path}/all.zip",
        f"file://{tmp_path}/a.xml.bz2",
        f"{server.url}/a.xml.bz2",
    ):
        assert [article.title for article in parse_dump(url)] == ["A"]
    assert all(request.agent.startswith("wikiweave/") for request in server.requests)
    for url in (f"{server.url}/b.xml", "nowhere://a.xml"):
        with pytest.raises(InputError, match="Check the"):
            parse_dump(url)


def test_siteinfo_beside_a_dump_overrides_the_bundled_facts(tmp_path):
    write(tmp_path / "enwiki.xml", dump_xml({"A": "[[Pic:x.png|y]][[otter]]Ss"}))
    general = {"wikiid": "enwiki", "case": "case-sensitive", "linktrail": "/^([A-Z]+)(.*)$/sD"}
    query = {"general": general, "namespacealiases": [{"id": 6, "*": "Pic"}]}
    write(tmp_path / "siteinfo.json", json.dumps({"query": query}))
    ((section,),) = (article.sections for article in parse_dump(tmp_path))
    assert (section.text, section.links) == ("otterSs", [(0, 6, "otter", False)])


def test_an_html_dump_reads_like_wikitext_and_counts_a_bad_line(tmp_path, cli):
    article = {
        "name": "Orn",
        "is_part_of": {"identifier": "enwiki"},
        "article_body": {"html": HTML},
    }
    lines = f"{json.dumps(article)}\n{{broken\n".encode()
    with tarfile.open(tmp_path / "dump.json.tar.gz", "w:gz") as archive:
        member = tarfile.TarInfo("part.ndjson")
        member.size = len(lines)
        archive.addfile(member, io.BytesIO(lines))
    printed = cli("parse", tmp_path / "dump.json.tar.gz")
    lead, life = printed.json["sections"]
    assert lead["text"] == "Two otters &amp; fish."
    assert lead["links"] == [{"start": 4, "end": 10, "target": "River otter"}]
    assert (life["level"], life["heading"], life["text"]) == (2, "Life", "Short")
    assert "malformed JSON 1" in printed.err


def test_a_missing_part_and_a_mix_of_dates_are_pointed_out(cli, tmp_path):
    for name in (f"{RUN}1.xml-p1p4", f"{RUN}3.xml-p9p12", "enwiki-2016-mine.xml"):
        write(tmp_path / name, dump_xml({name: "a"}))
    printed = cli("parse", tmp_path)
    assert len(printed.json_lines) == 3
    assert "lacks these parts: 2" in printed.err
    assert "several dates" in printed.err


def test_a_pipe_is_refused(cli, tmp_path):
    os.mkfifo(tmp_path / "dump.xml")
    assert cli("parse", tmp_path / "dump.xml").is_refusal("dump.xml", "pipe")
