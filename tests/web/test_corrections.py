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


def test_a_removed_label_file_is_noticed_and_not_replaced(client, own_lakes):
    client.post("/api/v1/labels", json=LABEL | {"target_titles": ["Temperie"]})
    assert "Temperie" in client.get(SURFACES[0]).text
    moved = (file := own_lakes / "labels.sqlite").rename(own_lakes / "moved")
    assert client.get("/healthz").status_code == 503
    assert "Temperie" in client.get(SURFACES[0]).text
    assert client.post("/api/v1/labels", json=LABEL | {"target_titles": ["Aire"]}).is_error
    assert not file.exists()
    moved.rename(file)
    assert client.get("/healthz").status_code == 200


def test_a_backup_does_not_replace_a_larger_one(own_lakes, tmp_path):
    LabelStore(own_lakes).add([said("a", "Climate", "Clima"), said("b", "Climate", "Clima")])
    assert [wikiweave.backup_labels(own_lakes, tmp_path / "copy") for _ in "12"] == [2, 2]
    (own_lakes / "labels.sqlite").unlink()
    LabelStore(own_lakes).add([said("a", "Climate", "Aire")])
    with pytest.raises(wikiweave.InputError, match="has 2 rows"):
        wikiweave.backup_labels(own_lakes, tmp_path / "copy")


def test_a_maintainers_new_answer_replaces_their_settlement(client):
    client.cookies["wikiweave_labeller"] = "Ana"
    form = {"source": "en", "target": "es", "title": "Climate", "verdict": "translation"}
    client.post("/label/settle", data=form | {"answers": "Aire"})
    client.post("/label/answer", data=form | {"answers": "Temperie"})
    assert "Temperie" in client.get(SURFACES[0]).text


def test_reloading_an_invitation_keeps_its_link_and_inviting_again_its_role(client, own_lakes):
    client.cookies["wikiweave_labeller"] = "Ana"
    wikiweave.invite_labeller("Bo", own_lakes, maintainer=True)
    for _ in "12":
        page = client.post("/label/labellers", data={"name": "Bo", "key": "k" * 32}).text
        assert f"key={'k' * 32}" in page
    other = client.post("/label/labellers", data={"name": "Cy", "key": "k" * 32}).text
    assert "k" * 32 not in other
    wikiweave.invite_labeller("Bo", own_lakes)
    assert [x.name for x in wikiweave.list_labellers(own_lakes) if x.is_maintainer] == ["Bo"]


def test_an_import_says_what_outweighs_or_doubles_a_vote(cli, own_lakes, tmp_path):
    wikiweave.invite_labeller("Bo", own_lakes)
    (tmp_path / "a.csv").write_text(
        "source_lang,source_title,target_lang,target_title,labeller,settles,time\n"
        "en,Climate,es,Clima,bo,yes,01.02.2026\nen,Climate,sp,Clima,Cy,,\n"
    )
    warnings = cli("labels", "import", tmp_path / "a.csv", "-w", own_lakes).err
    assert all(words in warnings for words in ("settle a question", "alike: bo", "lacks: sp"))
    assert LabelStore(own_lakes).history()[0].time.startswith("2026-02-01")
