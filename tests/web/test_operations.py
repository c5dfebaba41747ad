import json

import pytest
from prometheus_client.parser import text_string_to_metric_families

import wikiweave
from benchmarks.label_durability import labels_through_kills, seconds_until_served
from tests.sections.wikis import said, write_labels
from wikiweave.sections.labels.store import LabelStore

BUILD = "X-Wikiweave-Build"
LOOKUP = "/api/v1/lookup?title=History&from=en&to=es"


def test_every_reply_names_its_build(client, own_lakes, tmp_path):
    first = wikiweave.corpus_info(own_lakes).build
    paths = LOOKUP, "/", "/static/style.css", "/nowhere", "/v2/suggest/sections/titles/en/es"
    assert {client.get(path).headers[BUILD] for path in paths} == {first}
    wikiweave.align_sections(own_lakes, labels=write_labels(tmp_path, "en;History;es;Ayer"), jobs=1)
    answer = client.get(LOOKUP)
    assert ("Ayer" in answer.text) == (answer.headers[BUILD] != first)


def test_health_fails_with_the_label_file_and_lookups_go_on(connect, own_lakes):
    client, store = connect(rate=2), LabelStore(own_lakes)
    store.add([said("a", "History", "Pasado")])
    assert [client.get("/healthz").json()["status"] for _ in range(5)] == ["ok"] * 5
    assert "Pasado" in client.get(LOOKUP).text
    store.path.write_text("damaged")
    health = client.get("/healthz")
    assert (health.status_code, str(own_lakes) in health.text) == (503, False)
    assert "wikiweave_healthy 0.0" in client.get("/metrics").text
    assert "Pasado" in client.get(LOOKUP).text


def test_metrics_count_by_route_and_the_log_has_a_line_for_each_request(connect, tmp_path):
    client = connect(access_log=tmp_path / "access.log")
    for path in (
        "/API/alignment/en/es/History",
        "/API/alignment/en/es/A%22B",
        "/x/1",
        "/x/2",
        LOOKUP,
    ):
        client.get(path)
    (tmp_path / "access.log").rename(tmp_path / "rotated.log")
    families = {f.name: f for f in text_string_to_metric_families(client.get("/metrics").text)}
    samples = (s for s in families["wikiweave_requests"].samples if s.name.endswith("total"))
    assert {(s.labels["route"], s.labels["status"]): s.value for s in samples} == {
        ("/API/alignment/{source}/{target}/{section:path}", "200"): 2,
        ("other", "404"): 2,
        ("/api/v1/lookup", "200"): 1,
    }
    lines = list(map(json.loads, (tmp_path / "rotated.log").read_text().splitlines()))
    assert [line["status"] for line in lines] == [200, 200, 404, 404, 200]
    assert (lines[1]["path"][-3:], lines[4]["query"]) == ('A"B', LOOKUP.partition("?")[2])
    assert json.loads((tmp_path / "access.log").read_text())["path"] == "/metrics"


@pytest.mark.parametrize("kept", ["", "/weave"])
def test_a_proxy_may_keep_or_cut_the_prefix(kept, connect):
    client = connect(url="https://example.org/weave/")
    assert 'href="/weave/static/style.css"' in client.get(f"{kept}/").text
    assert client.get(f"{kept}/static/style.css").status_code == 200
    refused = client.get(f"{kept}/v2/suggest/sections/titles/en/es")
    assert (refused.text[:7], refused.headers["access-control-allow-origin"]) == ("Missing", "*")
    assert client.get(f"{kept}/openapi.json").json()["servers"] == [{"url": "/weave"}]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--url", "example.org"), "--url"),
        (("--url", "https://example.org/a?b"), "--url"),
        (("--oauth-client-id", "a"), "WIKIWEAVE_OAUTH_SECRET"),
        (("--oauth-client-id", "a", "--oauth-secret", "b"), "--url"),
        (("--maintainers", "Ana"), "labels invite"),
        (("--workers", 0), "at least 1"),
        (("--access-log", "/no/such/folder/log"), "--access-log"),
    ],
)
def test_a_mistake_in_the_set_up_is_named(flags, cause, cli, lake_workspace):
    assert cli("serve", "-w", lake_workspace, "--port", 0, *flags).is_refusal(cause)


def test_no_acknowledged_label_is_lost_to_a_kill(own_workspace):
    acknowledged, lost = labels_through_kills(own_workspace, kills=1)
    assert (acknowledged > 0, lost) == (True, 0)


def test_every_worker_serves_a_new_label(own_workspace):
    assert len(seconds_until_served(own_workspace, labels=3)) == 3
