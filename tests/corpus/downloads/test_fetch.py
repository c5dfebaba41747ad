import bz2
import gzip
import hashlib
import json

import pytest

from tests.dumps import dump_xml, page_props
from wikiweave import NetworkError, fetch_dumps
from wikiweave.languages import wiki_codes

PAGES = "/lvwiki/20261101/lvwiki-20261101-pages-articles-multistream.xml.bz2"


def publish(server, lang, date="20261101", pages="done"):
    xml = dump_xml({"Ezers": "a\n== Vēsture ==\nb"}, lang).encode()
    jobs = {}
    for job, ending, content, status in (
        ("articlesmultistreamdump", "pages-articles-multistream.xml.bz2", bz2.compress(xml), pages),
        ("pagepropstable", "page_props.sql.gz", gzip.compress(page_props("Q1").encode()), "done"),
    ):
        name = f"{lang}wiki-{date}-{ending}"
        url = f"/{lang}wiki/{date}/{name}"
        server.files[url] = content
        entry = {"size": len(content), "url": url, "sha1": hashlib.sha1(content).hexdigest()}
        jobs[job] = {"status": status, "files": {name: entry}}
    server.files[f"/{lang}wiki/{date}/dumpstatus.json"] = json.dumps({"jobs": jobs}).encode()
    listing = server.files.get(f"/{lang}wiki/", b'<a href="latest/">')
    server.files[f"/{lang}wiki/"] = listing + f'<a href="{date}/">'.encode()


@pytest.fixture
def fetch(server, tmp_path):
    publish(server, "lv")
    return lambda **options: fetch_dumps("lv", tmp_path, mirror=server.url, **options)


def test_a_dry_run_only_lists_the_files(cli, server, tmp_path):
    publish(server, "lv")
    printed = cli("fetch", "lv", "--to", tmp_path, "--mirror", server.url, "--dry-run", "--json")
    assert printed.json["files"][0]["url"] == server.url + PAGES
    assert list(tmp_path.glob("*.bz2")) == []


def test_the_newest_complete_run_is_chosen(server, fetch):
    publish(server, "lv", "20261001")
    publish(server, "lv", "20261201", pages="in-progress")
    assert {file.path.name[7:15] for file in fetch()} == {"20261101"}
    assert {file.path.name[7:15] for file in fetch(date="2026-10-01")} == {"20261001"}


@pytest.mark.parametrize(
    "faults", [["drop"] * 7, ["corrupt"], [503, 500], ["drop", "ignore range"]], ids=str
)
def test_a_file_arrives_whole_whatever_the_server_does(server, fetch, faults):
    server.faults[PAGES] = list(faults)
    assert fetch()[0].path.read_bytes() == server.files[PAGES]
    assert not server.faults[PAGES]


def test_a_throttled_client_waits_as_long_as_it_is_told(server, fetch):
    server.faults[PAGES] = ["throttle"]
    fetch()
    first, second = server.requests_for(PAGES)
    assert second.time - first.time >= 1


def test_a_later_call_resumes_and_a_third_downloads_nothing(server, fetch):
    server.faults[PAGES] = ["drop", *[503] * 6]
    with pytest.raises(NetworkError, match="status 503"):
        fetch()
    server.requests.clear()
    fetch()
    fetch()
    half = len(server.files[PAGES]) // 2
    assert [request.range for request in server.requests_for(PAGES)] == [f"bytes={half}-"]


def test_a_file_that_stays_corrupt_never_gets_its_name(server, fetch, tmp_path):
    server.faults[PAGES] = ["corrupt"] * 3
    with pytest.raises(NetworkError, match="checksum was wrong"):
        fetch()
    assert not list(tmp_path.glob("*.bz2*"))


def test_a_file_damaged_on_disk_is_fetched_again(server, fetch):
    path = fetch()[0].path
    path.write_bytes(bytes(path.stat().st_size))
    assert fetch()[0].path.read_bytes() == server.files[PAGES]


def test_a_content_export_stands_in_for_missing_pages(server, tmp_path):
    publish(server, "lv", pages="skipped")
    root, name = "/other/mediawiki_content_current/lvwiki/", "lvwiki-2026-12-01-p1p9.xml.bz2"
    server.files[root] = b'<a href="2026-12-01/"><a href="2027-01-01/">'
    folder = f"{root}2026-12-01/xml/bzip2/"
    server.files[folder + name] = b"pages"
    server.files[folder + "SHA256SUMS"] = f"{hashlib.sha256(b'pages').hexdigest()}  {name}".encode()
    files = fetch_dumps("lv", tmp_path, mirror=server.url)
    assert [file.path.name for file in files] == [name, "lvwiki-20261101-page_props.sql.gz"]


def test_the_server_cannot_choose_where_files_go(server, fetch):
    status = "/lvwiki/20261101/dumpstatus.json"
    server.files[status] = server.files[status].replace(b'"lvwiki-', b'"../lvwiki-')
    with pytest.raises(NetworkError, match="invalid file name"):
        fetch()


def test_a_real_status_file_gives_one_copy_of_the_pages(server, tmp_path, data):
    status = (data / "side" / "dumpstatus.json").read_bytes()
    url = next(iter(json.loads(status)["jobs"]["pagetable"]["files"].values()))["url"]
    _, wiki, date, _ = url.split("/")
    server.files[f"/{wiki}/{date}/dumpstatus.json"] = status
    files = fetch_dumps(wiki, tmp_path, date=date, mirror=server.url, dry_run=True)
    assert [file.path.name.removeprefix(f"{wiki}-{date}-") for file in files] == [
        "pages-articles-multistream.xml.bz2",
        "page_props.sql.gz",
        "siteinfo-namespaces.json.gz",
    ]


@pytest.mark.slow
def test_one_command_goes_politely_from_wiki_codes_to_a_report(server, cli, tmp_path):
    for lang in ("lv", "ltg", "lt"):
        publish(server, lang)
    options = ("--mirror", server.url, "--contact", "me@example.org", "--encoder", "none")
    printed = cli("run", "--wikis", "ltg,LV,lt", "-w", tmp_path, *options)
    assert printed.err.index("kB to download, in 6 of 6") < printed.err.index("Downloading")
    assert "Vēsture" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert all("me@example.org" in request.agent for request in server.requests)
    assert server.most_at_once <= 3


REFUSALS = {
    "no such wiki": (["xx"], "no complete run"),
    "no code": (["../lv"], "Unknown Wikipedia language"),
    "no such run": (["lv", "--date", "20250101"], "Its runs are 20261101"),
    "ambiguous date": (["lv", "--date", "01/11/2026"], "year first"),
}


@pytest.mark.parametrize(("arguments", "cause"), REFUSALS.values(), ids=list(REFUSALS))
def test_bad_requests_are_explained(server, cli, tmp_path, arguments, cause):
    publish(server, "lv")
    assert cli("fetch", *arguments, "--to", tmp_path, "--mirror", server.url).is_refusal(cause)


def test_the_papers_sets_are_names():
    assert [len(wiki_codes(name)) for name in ("en", "15", "100", "15,en,lv")] == [1, 15, 100, 16]
