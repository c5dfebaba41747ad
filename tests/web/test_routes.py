import pytest

import wikiweave
from tests.lakes import ENGLISH, SPANISH
from tests.sections.wikis import write_labels

SECTIONS = "/v2/suggest/sections"


def test_our_routes_answer_as_the_commands_do(client, cli, own_lakes):
    def command(*words):
        return cli("sections", *words, "-w", own_lakes, "--json")

    pair = "--from", "en", "--to", "es"
    found = client.get("/api/v1/lookup?title=awards&title=Historical+notes&from=EN&to=es").json()
    assert found["results"] == command("lookup", "awards", "Historical notes", *pair).json_lines
    found = client.get("/api/v1/synonyms?title=Awards&lang=en").json()
    assert found["results"] == command("synonyms", "Awards", "--lang", "en").json_lines
    found = client.get("/api/v1/compare?article=Lake+Orn&from=en&to=es").json()
    assert found == command("compare", "Lake Orn", *pair).json
    found = client.get("/api/v1/recommend?article=Lago+Orn&lang=es").json()
    assert found == command("recommend", "Lago Orn", "--lang", "es").json
    assert "/api/v1/links" in client.get("/openapi.json").json()["paths"]


@pytest.mark.parametrize(
    ("query", "status", "cause"),
    [
        ("lookup?title=a&from=en", 400, "to: Field required"),
        ("lookup?title=a&from=en&to=fi", 400, "The workspace has no language"),
        (f"lookup?title={'a' * 301}&from=en&to=es", 400, "300"),
        (f"lookup?{'title=a&' * 501}from=en&to=es", 400, "500"),
        ("compare?article=Nowhere&from=en&to=es", 404, "no article"),
        ("absent", 404, "Not Found"),
    ],
    ids=range(6),
)
def test_a_bad_request_is_told_why(query, status, cause, client):
    response = client.get(f"/api/v1/{query}")
    assert response.status_code == status
    assert cause in response.json()["error"]["message"]


def test_a_rebuild_is_served_and_a_broken_one_is_not(client, own_lakes, tmp_path):
    def best():
        return client.get("/API/alignment/en/es/History").json()[0][0]

    assert best() == "Historia"
    wikiweave.align_sections(own_lakes, labels=write_labels(tmp_path, "en;History;es;Ayer"), jobs=1)
    best()
    with client.app.state.service._loading:
        assert best() == "Ayer"
    (own_lakes / "current").write_text("{")
    assert best() == "Ayer"


def test_cxservers_titles(client):
    response = client.get(f"{SECTIONS}/titles/en.wikipedia.org/es?titles=History%7CZzz|Awards")
    assert response.json() == {"History": ["Historia"], "Awards": ["Premios"]}
    assert response.headers["access-control-allow-origin"] == "*"
    assert client.get(f"{SECTIONS}/titles/fi/et?titles=Historia").json() == {}


@pytest.mark.parametrize(
    "path", ["titles/en/es", "titles/en/es?titles=", "titles/en/xx?titles=A", "en/es", "A/en/xx"]
)
def test_cxserver_refuses_in_plain_text(path, client):
    response = client.get(f"{SECTIONS}/{path}")
    assert (response.status_code, response.headers["content-type"][:10]) == (400, "text/plain")


def test_cxservers_one_article(client):
    found = client.get(f"{SECTIONS}/Lake_Orn/en/es?include_section_sizes=true").json()["sections"]
    assert sum(found.pop("sourceSectionSizes").values()) == len(ENGLISH)
    targets = ["Entre monjes y cañones", "Economía", "Turismo", "Sociedad", "Referencias"]
    assert found == {
        "sourceLanguage": "en",
        "targetLanguage": "es",
        "sourceTitle": "Lake_Orn",
        "targetTitle": "Lago Orn",
        "sourceSections": ["History", "Economy", "Culture", "Climate", "References"],
        "targetSections": targets,
        "present": {
            "History": targets[0],
            "Economy": "Economía",
            "Culture": "Sociedad",
            "References": "Referencias",
        },
        "missing": {"Climate": "Clima"},
    }
    assert client.get(f"{SECTIONS}/AC%2FDC/en/es").json()["sections"]["targetTitle"] == "AC/DC"
    absent = client.get(f"{SECTIONS}/Lake Vey/en/es")
    assert absent.status_code == 404
    assert absent.text == "Target article does not exist for en:Lake Vey in es language"


def test_cxservers_batch(client):
    query = "titles=Nowhere%7CLake Orn&include_section_sizes=true"
    absent, found = client.get(f"{SECTIONS}/en/es?{query}").json()["results"]
    cause = "Target article does not exist for en:Nowhere in es language"
    assert absent == {"sourceTitle": "Nowhere", "error": cause, "success": False}
    climate = ENGLISH.partition("== Climate ==\n")[2].partition("==")[0]
    assert found["sourceSectionSizes"]["Climate"] == len(climate)
    assert client.get(f"{SECTIONS}/en/es?titles={'A|' * 50}A").status_code == 400


def test_a_live_server_also_compares_wikis_that_it_never_aligned(connect, wikis):
    wikis.add(en=("Today", ENGLISH), gl=("Hoxe", SPANISH))
    found = connect(api_url=wikis.url).get(f"{SECTIONS}/Today/en/gl").json()["sections"]
    assert found["present"]["History"] == "Entre monjes y cañones"
    assert found["missing"]["Climate"] == "Climate"
    wikis.faults.append("page")
    assert connect(api_url=wikis.url).get(f"{SECTIONS}/Other/en/es").status_code == 502


def test_the_papers_routes(client):
    def recommended(query):
        return client.get(f"/API/recommendation/es/{query}").json()

    assert len(client.get("/API/alignment/en/es/History").json()) == 5
    assert client.get("/API/alignment/en/es/Zzz").json() == []
    refused = client.get("/API/alignment/en/fi/History")
    assert refused.status_code == 200
    assert refused.json() == {"error": "fi is not supported; supported languages are: de,en,es,ru"}
    assert recommended("Nada") == {"error": "Nada not found, please try with another article"}
    plain = recommended("Lago Orn?verbose=False")
    assert list(plain) == ["Recommendations"]
    assert "Economía" not in plain["Recommendations"]
    blind = recommended("Lago Orn?verbose=false&blind=1")
    assert {"Clima", "Economía"} <= set(blind["Recommendations"])
    assert "Escuelas" in blind["context"]["CurrentSections"]
    assert blind["context"]["usedMoreLike"] is False
    assert recommended("Villaluna?verbose=1")["context"]["usedMoreLike"]


def test_links_need_a_model(connect, link_run, own_lakes):
    asked = {"text": "Vienna is the capital of Austria, on the Danube.", "lang": "en"}
    assert connect().post("/api/v1/links", json=asked).status_code == 404
    found = connect(links=link_run.folder).post("/api/v1/links", json=asked).json()
    expected = wikiweave.suggest_links(link_run.folder, asked["text"], "en", own_lakes)
    assert found["wikitext"] == expected.wikitext != asked["text"]


def test_a_title_is_corrected_from_its_own_page(client):
    page = client.get("/title", params={"lang": "en", "title": "Climate"}).text
    assert "/label?from=en&amp;to=es&amp;title=Climate" in page
    start = client.get("/label?from=en&to=es&title=climate").text
    assert 'name="title" value="climate"' in start
    form = {"name": "A", "source": "en", "target": "es", "title": "climate"}
    assert 'name="title" value="Climate"' in client.post("/label/start", data=form).text
