import re
import socket

import pytest

import wikiweave
from wikiweave.sections.labels.store import LabelStore
from wikiweave.web import service
from wikiweave.web.limits import MAX_BODY_BYTES, MAX_TEXT_CHARACTERS

LABELS = "/api/v1/labels"
BEARER = {"Authorization": "Bearer secret"}
LABEL = {
    "source_lang": "en",
    "source_title": "History",
    "target_lang": "es",
    "target_titles": ["Historia"],
    "labeller": "a",
}


def test_only_its_labeller_undoes_a_label(client, own_lakes):
    number = client.post(LABELS, json=LABEL).json()["id"]
    assert "Historia" in client.get(f"{LABELS}/export").text
    assert client.delete(f"{LABELS}/{number}?labeller=b").status_code == 404
    assert client.delete(f"{LABELS}/{number}?labeller=a").status_code == 200
    assert LabelStore(own_lakes).history() == []
    asked = client.get(f"{LABELS}/next?labeller=a&from=en&to=es").json()["question"]
    assert asked["source_title"] == "History"


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.org"},
        {"Origin": "null"},
        {"Origin": "http://localhost:9"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "example.org", "Origin": "http://example.org", "Sec-Fetch-Site": "same-origin"},
    ],
)
def test_another_site_cannot_write(headers, client, own_lakes):
    client.cookies.set("wikiweave_labeller", "a")
    form = {"source": "en", "target": "es", "title": "History", "verdict": "skip"}
    assert client.post(LABELS, json=LABEL, headers=headers).status_code == 403
    assert client.post("/label/answer", data=form, headers=headers).status_code in (401, 403)
    assert LabelStore(own_lakes).history() == []
    assert client.post("/label/answer", data=form).status_code == 200


def test_beyond_loopback_writing_needs_the_token(connect):
    assert connect("192.0.2.1").post(LABELS, json=LABEL).status_code == 403
    client = connect("192.0.2.1", token="secret")
    assert client.get("/api/v1/languages").status_code == 200
    for given, status in (("", 401), ("Bearer wrong", 401), ("Bearer secret", 201)):
        assert (
            client.post(LABELS, json=LABEL, headers={"Authorization": given}).status_code == status
        )
    assert client.post(LABELS, json=LABEL | {"settles": True}, headers=BEARER).status_code == 403
    client.post("/label/start", data={"name": "a", "source": "en", "target": "es"})
    assert "invitation link" in client.get("/label?from=en&to=es").text


def test_a_program_cannot_reach_an_accounts_answers(connect, own_lakes):
    client = connect("192.0.2.1", token="secret")
    key = wikiweave.invite_labeller("a", own_lakes).link.partition("=")[2]
    client.post("/label/invitation", data={"key": key})
    own = client.post(LABELS, json=LABEL).json()
    assert client.delete(f"{LABELS}/{own['id']}?labeller=a", headers=BEARER).status_code == 404
    client.post(LABELS, json=LABEL | {"target_titles": ["Pasado"]}, headers=BEARER)
    assert len(wikiweave.label_disagreements(own_lakes)) == 1
    session = dict(client.cookies)
    client.post("/label/sign-out")
    client.cookies.update(session)
    assert client.post(LABELS, json=LABEL).status_code == 401


@pytest.mark.parametrize("options", [{}, {"url": "http://localhost"}])
def test_a_proxy_on_loopback_is_not_the_local_user(options, connect):
    headers = {} if options else {"X-Forwarded-For": "127.0.0.1"}
    assert connect(**options).post(LABELS, json=LABEL, headers=headers).status_code == 403


@pytest.mark.parametrize(("host", "has_token"), [("127.0.0.1", False), ("192.0.2.1", True)])
def test_a_token_is_made_beyond_loopback(host, has_token, cli, own_lakes, monkeypatch):
    served = []
    monkeypatch.setattr(socket.socket, "getsockname", lambda _: (host, 8000))
    monkeypatch.setattr("uvicorn.Server.run", lambda server, _: served.append(server.config.app))
    printed = cli("serve", "-w", own_lakes, "--port", 0)
    assert re.findall(r"token: (\S+)", printed.err) == [served[0].state.settings.token] * has_token


def test_a_port_in_use_is_reported(cli, own_lakes, server):
    assert cli("serve", "-w", own_lakes, "--port", server.server_port).is_refusal("--port")


def test_limits(connect, monkeypatch):
    client = connect(rate=5)
    assert client.post(LABELS, content=bytes(MAX_BODY_BYTES + 1)).status_code == 413
    long = {"text": "a" * (MAX_TEXT_CHARACTERS + 1), "lang": "en"}
    assert client.post("/api/v1/links", json=long).status_code == 400
    assert client.post(LABELS, json=LABEL | {"source_title": "a" * 301}).status_code == 400
    monkeypatch.setattr(service, "_SLOW_PLACES", service.threading.Semaphore(0))
    assert client.get("/api/v1/recommend?article=Viena&lang=es").status_code == 503
    assert client.get("/api/v1/lookup?title=History&from=en&to=es").status_code == 200
    refused = client.get("/")
    assert refused.status_code == 429
    assert 0 < int(refused.headers["Retry-After"]) <= 60
