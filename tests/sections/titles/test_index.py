"""Every surface gives the index's answers."""

import csv
import sqlite3
from dataclasses import asdict

import pytest
from fastapi.testclient import TestClient

import wikiweave
from tests.sections.wikis import said, write_labels
from wikiweave.sections.labels.store import LabelStore
from wikiweave.sections.ranking.ranker import Ranker
from wikiweave.sections.titles.answers import trusted

SEEN = ["Climate", "History", "Economy", "References", "Awards"]
UNSEEN = ["Economics", "Histories", "Cultures"]
ORIGINS = {
    "without labels": dict.fromkeys(SEEN + UNSEEN, "model"),
    "with labels": {"Climate": "label", "History": None, "Economy": "model", "References": "model"}
    | {"Awards": "label", "Economics": None, "Histories": "label", "Cultures": "model"},
}


@pytest.fixture(params=ORIGINS)
def labelling(request, own_lakes, tmp_path):
    if request.param == "with labels":
        refusals = [said("a", title, verdict="no-equivalent") for title in ("History", "Economics")]
        LabelStore(own_lakes).add([said("a", "climate", "Tiempo"), *refusals])
        file = write_labels(tmp_path, "en;Awards;es;cultura", "en;Histories;es;Anales")
        wikiweave.align_sections(own_lakes, labels=file, jobs=1)
    return request.param


def test_every_surface_gives_the_same_answers(labelling, own_lakes, cli, tmp_path):
    ws, titles = own_lakes, SEEN + UNSEEN
    client = TestClient(wikiweave.create_app(ws), "http://localhost")
    answers = {f.title: f.candidates for f in wikiweave.lookup_titles(titles, "en", "es", ws)}
    assert {t: found[0].origin if found else None for t, found in answers.items()} == ORIGINS[
        labelling
    ]
    as_json = [[asdict(c) for c in found] for found in answers.values()]
    pairs = {title: [[c.title, c.probability] for c in found] for title, found in answers.items()}

    printed = cli("sections", "lookup", *titles, "--from", "en", "--to", "es", "-w", ws, "--json")
    assert [line["candidates"] for line in printed.json_lines] == as_json
    served = client.get("/api/v1/lookup", params={"title": titles, "from": "en", "to": "es"})
    assert [result["candidates"] for result in served.json()["results"]] == as_json
    explained = wikiweave.explain_titles(titles, "en", "es", ws)
    assert {f.title: [[c.title, c.probability] for c in f.candidates] for f in explained} == pairs
    for title, found in pairs.items():
        is_given = title in SEEN or any(probability >= 0.5 for _, probability in found)
        assert client.get(f"/API/alignment/en/es/{title}").json() == (found if is_given else [])

    strong = {
        t: [c.title for c in trusted(found)] for t, found in answers.items() if trusted(found)
    }
    route = client.get("/v2/suggest/sections/titles/en/es", params={"titles": "|".join(titles)})
    assert route.json() == strong
    wikiweave.export_alignments(ws, tmp_path / "titles.db", format="cxserver")
    wikiweave.export_alignments(ws, tmp_path / "titles.tsv")
    query = "SELECT * FROM titles WHERE (source_language, target_language) = ('en', 'es')"
    table = sqlite3.connect(tmp_path / "titles.db").execute(query).fetchall()
    with (tmp_path / "titles.tsv").open(encoding="utf-8") as file:
        tsv = [row for row in csv.reader(file, delimiter="\t") if (row[0], row[2]) == ("en", "es")]
    arrow = wikiweave.read_alignments(ws, "en", "es").to_pylist()
    for title in SEEN:
        assert [row[3] for row in table if row[2] == title] == strong.get(title, [])
        assert [[row[3], float(row[4])] for row in tsv if row[1] == title] == pairs[title]
        rows = [row for row in arrow if row["source_title"] == title]
        found = [
            wikiweave.Candidate(r["target_title"], r["probability"], r["origin"]) for r in rows
        ]
        assert found == answers[title]

    best = answers["Climate"][0]
    (gap,) = wikiweave.compare_sections("Lake Orn", "en", "es", ws).missing
    assert wikiweave.Candidate(gap.suggestion, gap.probability, gap.origin) == best
    sections = client.get("/v2/suggest/sections/Lake_Orn/en/es").json()["sections"]
    assert sections["missing"] == {"Climate": best.title}
    advice = wikiweave.recommend_sections("Lake Vey", "es", ws, source="en")
    expected = {
        answers[t][0].title: answers[t][0].origin for t in ("Climate", "History") if answers[t]
    }
    voted = (section for section in advice.sections if section.languages)
    assert {section.title: section.origin for section in voted} == expected
    assert f">{best.title}<" in client.get("/title?lang=en&title=Climate&target=es").text

    rows = (f"en;{t};es;{answers[t][0].title}" for t in SEEN if answers[t])
    scores = wikiweave.evaluate_sections(write_labels(tmp_path, *rows), ws, min_articles=1)
    assert scores.served.overall.hit_at_1 == 1
    if labelling == "with labels":
        (changes,) = (p for p in wikiweave.diff_builds(ws).pairs if p.source_lang == "en")
        changed = {change.title: change.after for change in changes.commonest}
        assert changed == {t: next(iter(answers[t]), None) for t in changed}
        # Editors' labels count at once, so both builds have them.
        assert set(changed) == {"Awards", "Histories"}
    else:
        assert scores.overall == scores.served.overall


def test_no_equivalent_holds_for_a_title_below_the_floor(own_workspace):
    wikiweave.align_sections(own_workspace, max_titles=5, pairs="en-es", jobs=1)
    assert wikiweave.lookup_titles("Climate", "en", "es", own_workspace)[0].candidates
    assert (
        "Climate"
        not in wikiweave.read_alignments(own_workspace, "en", "es")["source_title"].to_pylist()
    )
    LabelStore(own_workspace).add([said("a", "Climate", verdict="no-equivalent")])
    wikiweave.align_sections(own_workspace, jobs=1)
    assert wikiweave.lookup_titles("Climate", "en", "es", own_workspace)[0].candidates == []


def test_the_ranker_is_loaded_once_for_many_unseen_titles(own_workspace, monkeypatch):
    loads, load = [], Ranker.from_json
    monkeypatch.setattr(Ranker, "from_json", lambda *given: loads.append(1) or load(*given))
    client = TestClient(wikiweave.create_app(own_workspace), "http://localhost")
    for title in UNSEEN:
        assert client.get(f"/API/alignment/en/es/{title}").json()
        assert wikiweave.lookup_titles(title, "en", "de", own_workspace)[0].candidates
    assert len(loads) == 1
