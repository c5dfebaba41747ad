"""The route, driven as GrowthExperiments drives it."""

import re
from urllib.parse import quote

import mwparserfromhell
import pytest
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st

import wikiweave
from tests.dumps import write_dump
from wikiweave.links.suggestions.plain_ranges import plain_ranges

ROUTE = "/v1/linkrecommendations/wikipedia"
ENGLISH = (
    "{{Box|Austria}}😀𠮷 '''Orn/Vey''' is Austrian.<ref>Austria</ref> "
    "''Austria'' 👩‍👩‍👧 lies in Austria.\n"
    "== Germany ==\nThe Danube leaves Germany.\n=== Trade ===\nIn the Middle Ages.\n"
    "== Later ==\nFrance."
)
JAPANESE = "{{箱|ドイツ}}'''𠮷野湖'''🙂は[[ドイツ語]]で書かれ、ドイツとフランスの間にある。"
MARKUP = [
    "{{a|{{b}} x}}",
    "[[x|x]]",
    "<ref>x</ref>",
    "<ref name=x />",
    "<!-- x {{ -->",
    "''x''",
    "'''x'''",
]
MARKUP += [
    "\n== x ==\n",
    "\n{|\n| x\n|}\n",
    "<span>x</span>",
    "[https://a.example x]",
    "<br>",
    "&amp;",
]


def text_nodes(wikitext):
    return list(map(str, mwparserfromhell.parse(wikitext).filter_text(recursive=False)))


def as_the_client_links(wikitext, links):
    """It counts the matches of each text in the page's plain text, and reads no offset."""
    nodes = mwparserfromhell.parse(wikitext).nodes
    marked = [str(node) for node in nodes]
    for link in reversed(links):
        plain = [n for n, node in enumerate(nodes) if type(node).__name__ == "Text"]
        matches = [
            (n, m) for n in plain for m in re.finditer(re.escape(link["link_text"]), str(nodes[n]))
        ]
        n, match = matches[link["match_index"]]
        marked[n] = f"{marked[n][: match.start()]}[[{match[0]}]]{marked[n][match.end() :]}"
    return "".join(marked)


@pytest.fixture(scope="module")
def ask(link_run, tmp_path_factory):
    """The link model has seen no Japanese, and the workspace has only some of its titles."""
    folder, inputs = (
        tmp_path_factory.mktemp("add-a-link"),
        {p.name[:2]: p for p in wikiweave.sample_inputs()},
    )
    table = inputs["co"].read_text(encoding="utf-8")
    for english, japanese in ("Germany", "ドイツ"), ("France", "フランス"):
        table += (
            f"{re.search(rf'(S[0-9]+).en.{english}$', table, re.MULTILINE)[1]}\tja\t{japanese}\n"
        )
    (folder / "concepts.tsv").write_text(table, encoding="utf-8")
    wikiweave.run(
        [inputs["en"], inputs["es"], folder / "concepts.tsv"], folder / "ws", encoder="none", jobs=1
    )
    client = TestClient(wikiweave.create_app(folder / "ws", links=link_run.folder))

    def post(lang, wikitext, query=None, **body):
        page = {"pageid": 12, "revid": 34, "wikitext": wikitext, **body}
        params = {"threshold": 0.1, "language_code": lang, **(query or {})}
        return client.post(
            f"{ROUTE}/{lang}/{quote('orn/Vey_I', safe='')}", params=params, json=page
        )

    return post


@given(st.lists(st.sampled_from([*MARKUP, "x", "ax"]), max_size=10))
def test_plain_text_is_what_the_original_service_counts_in(pieces):
    wikitext = " ".join(["a", *pieces])
    ours = "".join(wikitext[start:end] for start, end in plain_ranges(wikitext))
    assert ours.count("x") == "".join(text_nodes(wikitext)).count("x")


@pytest.mark.parametrize(
    ("lang", "wikitext", "expected"),
    [("en", ENGLISH, "Danube"), ("ja", JAPANESE, "フランス")],
    ids=["en", "ja"],
)
def test_offsets_and_counts_place_the_same_links(lang, wikitext, expected, ask):
    answer = ask(lang, wikitext).json()
    assert (answer["page_title"], answer["pageid"], answer["revid"]) == ("Orn/Vey I", 12, 34)
    links, by_offset = answer["links"], wikitext
    assert expected in [link["link_text"] for link in links]
    assert [link["link_index"] for link in links] == list(range(answer["links_count"]))
    for link in reversed(links):
        at, text = link["wikitext_offset"], link["link_text"]
        assert wikitext[:at].endswith(link["context_before"])
        assert wikitext[at:].startswith(text + link["context_after"])
        by_offset = f"{by_offset[:at]}[[{text}]]{by_offset[at + len(text) :]}"
    assert as_the_client_links(wikitext, links) == by_offset


def test_sections_are_excluded_and_links_limited(ask):
    def targets(*query, **body):
        return [link["link_target"] for link in ask("en", ENGLISH, *query, **body).json()["links"]]

    assert targets(sections_to_exclude=["%LEAD%", "germany"]) == ["France"]
    assert targets({"sections_to_exclude": ["Germany", "Later"]}) == ["Austria"]
    assert len(targets({"max_recommendations": 2})) == 2 < len(targets({"max_recommendations": -1}))


def test_failures_are_as_the_original_reports_them(ask, connect):
    unknown = ask("xx", "a")
    assert unknown.status_code == 400
    assert "wikipedia/ja" in unknown.json()["valid_project_domain_pairs"]
    assert "threshold" in ask("en", "a", {"threshold": 2}).json()["message"]
    assert connect().get(f"{ROUTE}/en/A").json()["valid_project_domain_pairs"] == []


def test_an_article_is_read_from_real_mediawiki(connect, link_run, mediawiki, tmp_path):
    mediawiki.import_dump("en", write_dump(tmp_path, {}))
    mediawiki.save("en", "Orn", "It lies in Austria.")
    client = connect(links=link_run.folder, api_url=mediawiki.api_url)
    first = client.get(f"{ROUTE}/en/Orn?threshold=0.1").json()
    mediawiki.save("en", "Orn", "It lies in Germany.")
    for query, target in ("", "Germany"), (f"&revision={first['revid']}", "Austria"):
        (link,) = client.get(f"{ROUTE}/en/Orn?threshold=0.1{query}").json()["links"]
        assert link["link_target"] == target
    missing = client.get(f"{ROUTE}/en/Nowhere")
    assert (missing.status_code, missing.json()) == (404, {"message": "Page not found: Nowhere"})


def test_the_page_refuses_a_long_text_without_losing_it(connect, link_run):
    page = connect(links=link_run.folder).post(
        "/links", data={"lang": "en", "text": "a " * 60_000 + "END"}
    )
    assert page.status_code == 400
    assert "END</textarea>" in page.text
    assert "maxlength" not in page.text.partition("<textarea")[2].partition(">")[0]
