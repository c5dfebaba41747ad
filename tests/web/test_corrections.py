"""A correction counts at once, on every surface."""

import pytest

import wikiweave
from tests.sections.wikis import said
from wikiweave.sections.labels.store import LabelStore

SURFACES = [
    "/api/v1/lookup?title=Climate&from=en&to=es&top=1",
    "/api/v1/compare?article=Lake+Orn&from=en&to=es",
    "/api/v1/recommend?article=Lago+Orn&lang=es",
    "/api/v1/worklist?lang=es&title=Lago+Orn",
    "/v2/suggest/sections/titles/en/es?titles=Climate",
    "/v2/suggest/sections/Lake Orn/en/es",
    "/API/alignment/en/es/Climate",
    "/API/recommendation/es/Lago Orn",
    "/title?lang=en&title=Climate",
    "/compare?article=Lake+Orn&from=en&to=es",
]
LABEL = {"source_lang": "en", "source_title": "Climate", "target_lang": "es", "labeller": "a"}


def showing(client, text):
    return [path for path in SURFACES if text in client.get(path).raise_for_status().text]


def test_every_surface_follows_a_label_and_its_undoing(client, own_lakes, tmp_path):
    wikiweave.section_worklist("es", own_lakes, jobs=1)
    assert (showing(client, "Clima"), showing(client, "Temperie")) == (SURFACES, [])
    stored = client.post("/api/v1/labels", json=LABEL | {"target_titles": ["Temperie"]}).json()
    assert showing(client, "Temperie") == SURFACES
    wikiweave.export_alignments(own_lakes, tmp_path / "titles.tsv", top=1)
    assert "en\tClimate\tes\tTemperie\t1.0000" in (tmp_path / "titles.tsv").read_text("utf-8")
    client.delete(f"/api/v1/labels/{stored['id']}?labeller=a")
    assert showing(client, "Temperie") == []


def test_a_section_that_a_label_finds_leaves_the_worklist(own_lakes):
    def lacks_climate():
        entries = wikiweave.section_worklist("es", own_lakes, titles="Lago Orn", jobs=1)
        return any(
            s.languages.get("en") == "Climate" for e in entries for s in e.missing + e.unnamed
        )

    assert lacks_climate()
    LabelStore(own_lakes).add([said("a", "Climate", "Turismo")])
    assert not lacks_climate()


@pytest.mark.parametrize("rows", [1, 2500])
def test_a_running_server_serves_an_import(rows, client, own_lakes, tmp_path):
    assert "Temperie" not in client.get(SURFACES[0]).text
    lines = ["source_lang,source_title,target_lang,target_title", "en,Climate,es,Temperie"]
    (tmp_path / "a.csv").write_text("\n".join(lines + [f"en,T{n},es,U{n}" for n in range(rows)]))
    wikiweave.import_labels(tmp_path / "a.csv", own_lakes)
    assert "Temperie" in client.get(SURFACES[0]).text


def test_the_same_answer_twice_is_stored_once(client, own_lakes):
    label = LABEL | {"target_titles": ["Temperie"]}
    assert len({client.post("/api/v1/labels", json=label).json()["id"] for _ in "12"}) == 1
    assert len(LabelStore(own_lakes).records()) == 1
