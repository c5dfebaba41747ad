import math
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

import wikiweave
from tests.action_api import serving_wikis
from tests.lakes import ENGLISH, GERMAN, SPANISH
from wikiweave import http_client
from wikiweave.corpus.articles import action_api, live
from wikiweave.corpus.articles.live import LiveArticles

TOKEN = "made.up-token"
NOON = 1_800_000_000
WAITS = {
    "seconds": {"Retry-After": "39"},
    "a date, by the server's clock": {
        "Retry-After": formatdate(NOON + 39, usegmt=True),
        "Date": formatdate(NOON, usegmt=True),
    },
    "an old form of date": {
        "Retry-After": time.asctime(time.gmtime(NOON + 39)),
        "Date": formatdate(NOON, usegmt=True),
    },
}


@pytest.fixture
def lakes(wikis, monkeypatch):
    monkeypatch.delenv("WIKIWEAVE_CONTACT", raising=False)
    monkeypatch.delenv("WIKIWEAVE_ACCESS_TOKEN", raising=False)
    wikis.add(en=("New Orn", ENGLISH), es=("Nuevo Orn", SPANISH), de=("Neuer Orn", GERMAN))
    return wikis


@pytest.fixture
def compare(lakes, cli, sample_workspace):
    flags = "--from", "en", "--to", "es", "--api-url", lakes.url, "-w", sample_workspace, "--json"
    return lambda *more: cli("sections", "compare", "new_Orn", *flags, *more)


@pytest.fixture
def waits(monkeypatch):
    """The client's waits, which pass at once on a clock of its own."""
    waited = []

    class Skipping(threading.Event):
        def wait(self, timeout=None):
            waited.extend([timeout] * (timeout > 0))
            return False

    clock = SimpleNamespace(monotonic=lambda: time.monotonic() + sum(waited), time=time.time)
    monkeypatch.setattr(http_client, "threading", SimpleNamespace(Event=Skipping))
    for module in (http_client, action_api):
        monkeypatch.setattr(module, "time", clock)
    return waited


def limited(seconds):
    return 429, {"Retry-After": str(seconds)}


@pytest.mark.parametrize("headers", WAITS.values(), ids=list(WAITS))
def test_long_waits_are_announced_and_kept(headers, compare, lakes, waits):
    lakes.faults += [(429, headers)] * 4
    printed = compare()
    assert printed.json["target"] == "Nuevo Orn"
    assert list(map(math.ceil, waits)) == [39] * 4
    assert printed.err.count("Waiting 39 s") == 4


def test_no_request_comes_before_its_time(compare, lakes):
    lakes.faults.append(limited(1))
    assert compare().json["target"] == "Nuevo Orn"
    assert lakes.requests[1][2] - lakes.requests[0][2] >= 1


@pytest.mark.parametrize("header", ["0", "soon", "-5"])
def test_a_limit_without_a_usable_wait_ends_in_time(header, compare, lakes, waits):
    lakes.faults += [limited(header)] * 100
    assert compare().is_refusal("rate limit")
    assert 60 < sum(waits) <= live.COMMAND_SECONDS


def test_the_error_names_the_remedies_that_are_left(compare, lakes):
    lakes.faults += [limited(5000)] * 3
    assert compare().is_refusal("rate limit", "5000 s", "--contact", "WIKIWEAVE_ACCESS_TOKEN")
    named = compare("--contact", "a@example.org")
    assert named.is_refusal("--access-token")
    assert "--contact" not in named.err
    assert "give" not in compare("--contact", "a@example.org", "--access-token", TOKEN).err


def test_a_server_gives_up_in_time_and_then_leaves_the_wiki_alone(lakes, sample_workspace, waits):
    lakes.faults += [limited(39), None, None, None, limited(39), None, limited(39)]
    app = wikiweave.create_app(sample_workspace, api_url=lakes.url, access_token=TOKEN)
    with TestClient(app, "http://localhost") as client:
        first = client.get("/API/recommendation/es/Nuevo Orn?verbose=1").json()
        assert len(first["context"]["SectionsInOtherLanguages"]) == 1
        assert 39 < sum(waits) <= live.SERVER_SECONDS
        lakes.faults.append(limited(600))
        asked = len(lakes.requests)
        for title in ("A", "B"):
            answer = client.get(f"/v2/suggest/sections/{title}/en/es")
            assert (answer.status_code, "rate limit" in answer.text) == (502, True)
    assert len(lakes.requests) == asked + 1
    assert set(lakes.tokens) == {f"Bearer {TOKEN}"}


def test_a_request_does_not_queue_beyond_its_time(lakes, monkeypatch):
    asked, may_answer = threading.Event(), threading.Event()

    def slow_answer(*_):
        asked.set()
        may_answer.wait(10)
        return {"query": {}}

    monkeypatch.setattr(lakes, "answer", slow_answer)
    source = LiveArticles(lakes.url, max_seconds=1)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(source.find, "en", ["A"])
        assert asked.wait(10)
        with pytest.raises(wikiweave.NetworkError, match="time allowed"):
            source.find("en", ["B"])
        may_answer.set()
    assert len(lakes.requests) == 1


def test_a_comparison_asks_for_one_language_link(compare, lakes):
    assert compare().json["target"] == "Nuevo Orn"
    asked = [(q["prop"], q.get("lllang")) for q, *_ in lakes.requests if "llcontinue" not in q]
    assert asked == [("revisions|langlinks", "es"), ("revisions", None)]


def test_a_page_cached_with_one_link_is_not_taken_to_lack_the_others(lakes):
    def others(links_to):
        return set(LiveArticles(lakes.url).find("en", ["New Orn"], links_to)["New Orn"].others)

    assert [others(["es"]), others(["de"]), others(None)] == [{"es"}, {"de"}, {"es", "de"}]


@pytest.mark.parametrize(
    ("wiki", "prefix"),
    [("no", "no"), ("zh-yue", "yue"), ("be-tarask", "be-x-old"), ("be-tarask", "be-tarask")],
)
def test_a_renamed_wikis_link_is_found_under_either_prefix(wiki, prefix, wikis):
    wikis.add(**{"en": ("Lake", "A lake."), prefix: ("Theirs", "")})
    assert LiveArticles(wikis.url).find("en", ["Lake"], [wiki])["Lake"].others == {wiki: "Theirs"}


def test_the_token_is_sent_and_never_shown_or_kept(compare, lakes, monkeypatch, tmp_path):
    monkeypatch.setenv("WIKIWEAVE_ACCESS_TOKEN", f"{TOKEN}\n")
    lakes.faults.append((401, {}))
    refused, answered = compare(), compare()
    assert refused.is_refusal("refuses the access token")
    assert answered.json["target"] == "Nuevo Orn"
    assert set(lakes.tokens) == {f"Bearer {TOKEN}"}
    cached = [file.read_text("utf-8") for file in tmp_path.glob("cache/articles/*.json")]
    assert cached
    assert TOKEN not in "".join([refused.err, answered.err, answered.out, *cached])


def test_the_token_does_not_follow_a_redirect_to_another_server(lakes):
    with serving_wikis() as other:
        moved = f"{other.url.format(lang='en')}?titles=A"
        lakes.faults.append((302, {"Location": moved}))
        LiveArticles(lakes.url, access_token=TOKEN).find("en", ["A"])
    assert (lakes.tokens, other.tokens) == ([f"Bearer {TOKEN}"], [None])


def test_a_token_that_cannot_be_sent_safely_is_refused(compare, lakes):
    printed = compare("--access-token", f"{TOKEN}\nmore")
    assert printed.is_refusal("line break")
    assert TOKEN not in printed.err
    assert lakes.requests == []
    # Making the client sends nothing.
    with pytest.raises(wikiweave.InputError, match="not encrypted"):
        LiveArticles("http://{lang}.wiki.invalid/api.php", access_token=TOKEN)
