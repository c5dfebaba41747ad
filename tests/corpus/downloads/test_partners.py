import bz2
import gzip
import hashlib
import json
import random
from xml.sax.saxutils import escape

import pytest

import wikiweave
from tests.dumps import dump_xml, page, page_props, sql_dump, write, write_concepts, write_dump
from wikiweave import NetworkError, fetch_dumps
from wikiweave.corpus.downloads.partners import dump_route, streams
from wikiweave.corpus.excerpts import ExcerptRecord

SMALL = dict.fromkeys(
    ["Azars", "Upe", "Kolns", "Mežs", "Sola", "Tik te"], "[[Upe]]\n== Viesture =="
)
LINKS = {"Azars": "Lake & pond", "Upe": "Stream", "Kolns": "Hill", "Mežs": "Gone", "Sola": "Isle"}
TEXT = "[[River]], [[Hill]] and [[Filler 30]].\n== History ==\nOld.\n== Climate ==\nMild."
# By page id, among fillers. Ten pages make a stream.
ENGLISH = {3: "Lake & pond", 14: "Stream", 45: "River", 76: "Hill", 77: "Isle"}
REDIRECTS = {"Stream": "River", "Isle": "Lake & pond#Islands"}
CONCEPTS = {3: "Q1", 45: "Q2", 76: "Q3", 30: "Q30"}
PAIRS = {("Azars", "Lake & pond"), ("Upe", "River"), ("Kolns", "Hill")}
DUMP = "/enwiki/20261101/enwiki-20261101-pages-articles-multistream.xml.bz2"
LANGLINKS = ["ll_from", "ll_lang", "ll_title"]


def publish(server, lang, date, jobs):
    status = {}
    for job, files in jobs.items():
        status[job] = {"status": "done", "files": {}}
        for ending, content in files.items():
            name = f"{lang}wiki-{date}-{ending}"
            server.files[url := f"/{lang}wiki/{date}/{name}"] = content
            sha1 = hashlib.sha1(content).hexdigest()
            status[job]["files"][name] = {"size": len(content), "url": url, "sha1": sha1}
    server.files[f"/{lang}wiki/{date}/dumpstatus.json"] = json.dumps({"jobs": status}).encode()
    server.files[f"/{lang}wiki/"] = f'<a href="{date}/">'.encode()


def tables(wanted, props, links):
    jobs = {"page_props": ("pagepropstable", props), "langlinks": ("langlinkstable", links)}
    return {jobs[n][0]: {f"{n}.sql.gz": gzip.compress(jobs[n][1].encode())} for n in wanted}


def small_langlinks():
    rows = [(n, "en", LINKS[title]) for n, title in enumerate(SMALL, 1) if title in LINKS]
    return sql_dump("langlinks", LANGLINKS, rows)


def publish_small(server, wanted=("page_props", "langlinks")):
    pages = {"pages-articles.xml.bz2": bz2.compress(dump_xml(SMALL, "ltg").encode())}
    props = page_props(*(f"Q{n}" for n in range(1, 7)))
    jobs = {"articlesdump": pages, **tables(wanted, props, small_langlinks())}
    publish(server, "ltg", "20261101", jobs)


def multistream(ids, text_of):
    dump, index = bz2.compress(b"<mediawiki>\n"), ""
    for start in range(0, len(ids), 10):
        xml = ""
        for number in ids[start : start + 10]:
            title = ENGLISH.get(number, f"Filler {number}")
            index += f"{len(dump)}:{number}:{escape(title)}\n"
            target = REDIRECTS.get(title)
            text = f"#REDIRECT [[{target}]]" if target else text_of(number)
            xml += page(title, text, page_id=number, redirect=target and target.partition("#")[0])
        dump += bz2.compress(xml.encode(), 1)
    return dump + bz2.compress(b"</mediawiki>\n"), bz2.compress(index.encode())


def publish_partner(
    server, date="20261101", wanted=("page_props",), parts=False, text_of=lambda _: TEXT
):
    cuts = {("1", "-p1p50"): range(1, 51), ("2", "-p51p100"): range(51, 101)}
    files = {}
    for (part, span), ids in (cuts if parts else {("", ""): range(1, 101)}).items():
        dump, index = multistream(ids, text_of)
        files[f"pages-articles-multistream{part}.xml{span}.bz2"] = dump
        files[f"pages-articles-multistream-index{part}.txt{span}.bz2"] = index
    rows = [(number, "wikibase_item", concept) for number, concept in CONCEPTS.items()]
    props = sql_dump("page_props", ["pp_page", "pp_propname", "pp_value"], rows)
    back = [(3, "ltg", "Azars"), (45, "ltg", "Upe"), (76, "ltg", "Kolns"), (30, "de", "Upe")]
    jobs = tables(wanted, props, sql_dump("langlinks", LANGLINKS, back))
    publish(server, "en", date, {"articlesmultistreamdump": files, **jobs})


@pytest.fixture
def mirror(server):
    publish_small(server)
    publish_partner(server)
    return server


@pytest.fixture
def run(mirror, tmp_path, monkeypatch):
    """Aligning is left out, as it takes most of the time."""
    monkeypatch.setattr("wikiweave.pipeline.main_job.align_tables", lambda *_: [])
    monkeypatch.setattr("wikiweave.pipeline.main_job.write_report", lambda *_: None)

    def run(inputs=(), **options):
        options = {"wikis": "ltg", "partners": "en", "mirror": mirror.url} | options
        return wikiweave.run(inputs, tmp_path / "ws", encoder="none", jobs=1, **options).corpus

    return run


def joined(folder):
    small, large = (wikiweave.read_table(folder / "ws", "articles", c) for c in ("ltg", "en"))
    both = small.join(large, "concept", join_type="inner", right_suffix="_en")
    return {(row["title"], row["title_en"]) for row in both.to_pylist()}


def test_an_excerpt_has_the_subjects_and_a_sample(run, mirror, tmp_path, cli, monkeypatch):
    monkeypatch.setattr(dump_route, "SAMPLE_ARTICLES", 4)
    english = run().languages["en"]
    assert joined(tmp_path) == PAIRS
    assert (english.articles, english.share_resolved) == (7, 1)
    assert english.excerpt.left_out == {
        "no version in the partner": 1,
        "the partner's title is no article": 1,
        "redirect to a section": 1,
    }
    assert (
        "Filler 30" in wikiweave.read_table(tmp_path / "ws", "articles", "en")["title"].to_pylist()
    )
    # A probe, four streams for the subjects, and one for the best-linked other article.
    assert [bool(request.range) for request in mirror.requests_for(DUMP)] == [True] * 6
    assert "en: an excerpt of 3 articles" in cli("info", "-w", tmp_path / "ws").out


MIRRORS = {
    "only langlinks": (["langlinks"], [], False),
    "only langlinks, and the partner's concepts": (["langlinks"], ["page_props"], False),
    "only page_props, and numbered parts": (["page_props"], ["page_props"], True),
    "only the partner's langlinks": ([], ["langlinks"], False),
}


@pytest.mark.parametrize(("own", "partners", "parts"), MIRRORS.values(), ids=list(MIRRORS))
def test_any_table_joins_the_wikis(own, partners, parts, run, mirror, tmp_path):
    publish_small(mirror, own)
    publish_partner(mirror, wanted=partners, parts=parts)
    run()
    mirror.requests.clear()
    run()
    assert joined(tmp_path) == PAIRS
    assert not [request for request in mirror.requests if request.path.endswith((".bz2", ".gz"))]


def test_a_wiki_in_the_workspace_keeps_its_own_kind_of_concept(run, tmp_path):
    concepts = write_concepts(tmp_path, "B1 ltg Azars", "B2 ltg Upe", "B3 ltg Kolns")
    links = write(tmp_path / "ltgwiki-langlinks.sql", small_langlinks())
    run([write_dump(tmp_path, SMALL, "ltg"), concepts, links], wikis=(), partners=())
    run(wikis=())
    assert joined(tmp_path) == PAIRS


def test_later_runs_keep_the_partner_until_all_of_it_comes(run, tmp_path):
    first = run()
    assert run(partners=()) == first
    assert joined(tmp_path) == PAIRS
    whole = write_dump(tmp_path, {f"Page {n}": TEXT for n in range(100)})
    assert run([whole], wikis=(), partners=(), replace=True).languages["en"].excerpt is None
    assert run().languages["en"].articles == 100


def test_a_smaller_sample_is_no_loss_and_the_older_run_is_pruned(
    run, mirror, tmp_path, monkeypatch
):
    run()
    publish_partner(mirror, "20261201")
    monkeypatch.setattr(dump_route, "SAMPLE_ARTICLES", 0)
    assert run().languages["en"].excerpt.date == "20261201"
    pruned = wikiweave.prune_cache(tmp_path / "ws", only="downloads")
    assert [entry.name[:15] for entry in pruned.deleted] == ["enwiki-20261101"] * 3
    wikiweave.prune_cache(tmp_path / "ws", only="downloads", older_than=0)
    assert not list((tmp_path / "ws" / "downloads" / "partners").iterdir())
    mirror.requests.clear()
    run()
    assert not [request for request in mirror.requests if request.range not in (None, "bytes=1-1")]


def test_an_interrupted_download_resumes(run, mirror, tmp_path, monkeypatch):
    monkeypatch.setattr("wikiweave.http_client.MAX_CONNECTIONS", 1)
    mirror.faults[DUMP] = [None, "drop", None, *[503] * 6]
    with pytest.raises(NetworkError, match="status 503"):
        run()
    finished = mirror.requests_for(DUMP)[2].range
    mirror.requests.clear()
    run()
    assert finished not in [request.range for request in mirror.requests_for(DUMP)]
    assert joined(tmp_path) == PAIRS


def test_a_stream_is_read_only_up_to_the_block_with_the_page(run, mirror, tmp_path, monkeypatch):
    monkeypatch.setattr(streams, "BLOCK_BYTES", 1000)
    monkeypatch.setattr(streams, "STEP_BYTES", 10_000)
    publish_partner(mirror, text_of=lambda n: random.randbytes(20_000 * (n <= 10) + 1).hex())
    run()
    spans = [request.range[6:].split("-") for request in mirror.requests_for(DUMP)]
    assert sum(int(end) - int(start) for start, end in spans) < 0.65 * len(mirror.files[DUMP])
    assert joined(tmp_path) == PAIRS


def test_the_route_with_fewer_bytes_is_taken(mirror, wikis, tmp_path):
    def source():
        options = {"mirror": mirror.url, "api_url": wikis.url, "dry_run": True}
        return fetch_dumps("ltg", tmp_path, partners="en", **options)[-1].url

    assert source() == mirror.url + DUMP
    status = json.loads(mirror.files[path := "/enwiki/20261101/dumpstatus.json"])
    dump, index = status["jobs"]["articlesmultistreamdump"]["files"].values()
    dump["size"], index["size"] = 24_000_000_000, 250_000_000
    mirror.files[path] = json.dumps(status).encode()
    assert source() == wikis.url.format(lang="en")
    assert not list(tmp_path.glob("**/*wiki*"))


def test_the_api_stands_in_for_a_mirror_without_ranges(run, mirror, wikis, tmp_path):
    for title in ("Lake & pond", "River", "Hill", "Filler 30"):
        wikis.add(en=(title, TEXT))
    wikis.redirects["en", "Stream"] = "River"
    mirror.faults[DUMP] = ["ignore range"]
    excerpt = run(api_url=wikis.url, access_token="made.up-token").languages["en"].excerpt
    assert (excerpt.source, excerpt.sampled_articles, joined(tmp_path)) == ("api", 1, PAIRS)
    assert set(wikis.tokens) == {"Bearer made.up-token"}
    assert {request.token for request in mirror.requests} == {None}
    files = (file for file in tmp_path.rglob("*") if file.is_file())
    assert [file for file in files if b"made.up-token" in file.read_bytes()] == []


def test_a_fetched_folder_can_be_built(mirror, tmp_path, cli):
    flags = "--to", tmp_path / "dumps", "--mirror", mirror.url, "--json"
    printed = cli("fetch", "ltg", "--partners", "en", *flags)
    assert printed.err.index("to download from en") < printed.err.index("articles of en")
    record = ExcerptRecord.read(tmp_path / printed.json["files"][-1]["path"])
    corpus = wikiweave.build_corpus(tmp_path / "dumps", tmp_path / "ws", jobs=1)
    assert (corpus.languages["en"].excerpt, joined(tmp_path)) == (record.excerpt, PAIRS)


REFUSALS = {
    "no ranges": (["--wikis", "ltg", "--partners", "en"], "ignores HTTP ranges"),
    "no multistream dump": (["--wikis", "en", "--partners", "ltg"], "no run with a multistream"),
    "no small wiki": (["--partners", "en"], "Name one with --wikis"),
    "its own partner": (["--wikis", "en", "--partners", "en"], "Name it once"),
    "no code": (["--wikis", "ltg", "--partners", "../en"], "Unknown Wikipedia language"),
}


@pytest.mark.parametrize(("flags", "cause"), REFUSALS.values(), ids=list(REFUSALS))
def test_a_bad_request_is_refused_before_any_download(flags, cause, mirror, cli, tmp_path):
    mirror.faults[DUMP] = ["ignore range"]
    printed = cli("run", *flags, "--mirror", mirror.url, "--encoder", "none", "-w", tmp_path)
    assert printed.is_refusal(cause)
    assert not list(tmp_path.glob("downloads/*"))


def test_wikis_that_nothing_joins_are_refused(run, mirror):
    publish_small(mirror, [])
    with pytest.raises(wikiweave.InputError, match="Add the langlinks table of ltg"):
        run()
