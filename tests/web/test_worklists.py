import time
from dataclasses import asdict

import pytest

import wikiweave
from wikiweave.web.background import Background

ROUTE = "/api/v1/worklist"


@pytest.fixture(autouse=True)
def cache(monkeypatch, tmp_path):
    monkeypatch.setenv("WIKIWEAVE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def when_ready(client, path):
    for _ in range(1500):
        if (response := client.get(path)).status_code != 202:
            break
        time.sleep(0.2)
    return response


def test_a_worklist_is_made_once_and_then_filtered(client, own_lakes, cache, monkeypatch):
    assert client.get(f"{ROUTE}?lang=es&title=Lago+Orn").json() == {"progress": 0, "waiting": False}
    assert client.get(f"{ROUTE}?lang=de").json() == {"progress": 0, "waiting": True}
    whole = when_ready(client, f"{ROUTE}?lang=es").json()
    assert whole["entries"] == list(map(asdict, wikiweave.section_worklist("es", own_lakes)))
    assert client.get(f"{ROUTE}?lang=es&top=1&offset=1").json()["entries"] == whole["entries"][1:2]
    found = client.get(f"{ROUTE}?lang=es&title=Orn&title=Nada&section=Climate").json()
    assert [s["title"] for entry in found["entries"] for s in entry["missing"]] == ["Clima"]
    assert found["unknown_titles"] == ["Nada"]
    assert len(list(cache.glob("worklists-1/*/*"))) == 1

    monkeypatch.setattr("wikiweave.web.pages.worklist_pages.ROWS_PER_PAGE", 1)
    assert whole["entries"][-1]["article"] in client.get("/worklist?lang=es&page=999").text
    assert client.get("/worklist?lang=es&page=2&format=json").json() == whole["entries"]
    assert "No article is in the category" in client.get("/worklist?lang=es&category=Zzz").text


def test_unwritten_subjects(client, own_lakes):
    found = when_ready(client, f"{ROUTE}/unwritten?lang=ru").json()["subjects"]
    assert found == list(map(asdict, wikiweave.unwritten_subjects("ru", own_lakes)))
    assert "Lake Orn" in client.get("/worklist?lang=ru&unwritten=1").text


def test_visitors_cannot_start_a_large_wikis_list(client, own_lakes, cache, monkeypatch):
    monkeypatch.setattr("wikiweave.web.worklists.MAX_WORKLIST_ARTICLES", 5)
    assert "must be made beforehand" in client.get("/worklist?lang=es").text
    assert not (cache / "worklists-1").exists()
    wikiweave.section_worklist("es", own_lakes, jobs=1)
    assert client.get("/worklist?lang=es").status_code == 200


def test_a_failed_job_is_not_repeated_and_holds_up_no_other():
    background = Background()
    failed = background.job("a", int, "x")
    assert isinstance(failed.exception(), ValueError)
    assert background.job("a", int, "x") is failed
    assert background.job("b", int, "1").result() == 1
    background.stop()
