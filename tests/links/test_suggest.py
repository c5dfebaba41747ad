import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wikiweave
from wikiweave.corpus.sites.site import site_for
from wikiweave.links.mentions.candidates import LinkCandidate
from wikiweave.links.suggestions.choice import choose
from wikiweave.links.suggestions.placing import RunningText, place, with_links
from wikiweave.vectors.words import word_spans

NO_PLACE_FOR_A_LINK = [
    "{{Infobox|name=otter}}",
    "{{nowrap|otter}}",
    "<ref>otter</ref>",
    '<ref name="otter"/>',
    "<!-- otter -->",
    "<nowiki>otter</nowiki>",
    "<CODE class=a>otter</code>",
    "'''otter'''",
    "[[River otter]]",
    "[[File:otter.jpg|thumb|An otter]]",
    "[https://example.org/otter An otter]",
    "https://example.org/otter",
    "\n== otter ==\n",
    "\n{|\n| otter\n|}\n",
]
PROSE = ["otter", "''otter''", "(otter)", "sea&nbsp;otter", "東京", "\n\n", "\n* otter\n"]


@given(st.lists(st.sampled_from(NO_PLACE_FOR_A_LINK + PROSE), max_size=12))
def test_links_land_in_the_prose_and_change_no_text(pieces):
    wikitext = " ".join(pieces)
    before = RunningText.of(wikitext, site_for("en"))
    spans = {(s, e) for s, e in word_spans(before.text) if before.text[s:e] == "otter"}
    placed = place(spans, before.text, wikitext, site_for("en"))
    linked = with_links(wikitext, [(*at, "Lutra") for at in placed.values()])
    after = RunningText.of(linked, site_for("en"))
    assert after.text == before.text
    assert {link[:2] for link in after.links if link.target == "Lutra"} == set(placed)
    assert len(placed) == sum("otter" in piece for piece in pieces if piece in PROSE)
    assert all(piece in linked for piece in pieces if piece not in PROSE)


def test_a_concept_is_linked_at_its_first_mention_that_is_free():
    def span(first, end, concept):
        return LinkCandidate(first, end, concept, "", None)

    scored = {
        span(0, 2, "New York"): 0.9,
        span(1, 2, "York"): 0.6,
        span(5, 6, "York"): 0.5,
        span(8, 9, "York"): 0.7,
    }
    assert list(choose(scored)) == [span(0, 2, "New York"), span(5, 6, "York")]


TEXT = (
    "{{Infobox|country=Germany|a=[[France]]}}\n<code>Germany</code> '''Berlin''' is in Germany, "
    "not France. Berlin is near the [[Elbe]] and the "
    "North Sea.<ref>Europe</ref> The Elbe made Germany rich in the Middle Ages.\n"
)


@pytest.fixture(scope="module")
def suggester(link_run, sample_workspace):
    return wikiweave.LinkSuggester(link_run.folder, sample_workspace)


def test_each_concept_is_offered_once_and_existing_links_are_left_alone(suggester):
    found = suggester.suggest(TEXT, "en", title="north_Sea", min_probability=0.2)
    assert [(link.anchor, link.title) for link in found.links] == [
        ("Germany", "Germany"),
        ("Middle Ages", "Middle Ages"),
    ]
    assert all(TEXT[link.start : link.end] == link.anchor for link in found.links)
    linked = TEXT.replace("in Germany", "in [[Germany]]").replace("Middle Ages", "[[Middle Ages]]")
    assert found.wikitext == linked
    assert not suggester.suggest(linked, "en", title="North Sea", min_probability=0.2).links


def test_a_word_that_the_wiki_links_only_as_a_name_is_not_linked_in_lower_case(suggester):
    assert suggester.suggest("They sailed to Germany.", "en", min_probability=0.1).links
    assert not suggester.suggest("They sailed to germany.", "en", min_probability=0.1).links


def test_a_redirect_leads_to_its_article(suggester):
    found = suggester.suggest("It sank in the Second World War.", "en", min_probability=0.1)
    assert "[[World War II|Second World War]]" in found.wikitext
    linked = "[[Second World War]] and World War II"
    assert suggester.suggest(linked, "en", min_probability=0.1).wikitext == linked


def test_a_wiki_with_no_dump_gets_its_titles_from_the_concept_table(link_run, tmp_path):
    inputs = [path for path in wikiweave.sample_inputs() if path.name[:2] in ("en", "co")]
    wikiweave.build_corpus(inputs, tmp_path, jobs=1)
    suggester = wikiweave.LinkSuggester(link_run.folder, tmp_path)
    links = suggester.suggest("Wien liegt an der Donau.", "de", min_probability=0).links
    assert ("Donau", "S8", "Donau") in [(link.anchor, link.concept, link.title) for link in links]
    assert suggester.suggest("Le Danube.", "fr", min_probability=0).wikitext == "Le Danube."


def test_the_command_reads_text_a_file_or_standard_input(
    link_run, sample_workspace, cli, tmp_path, monkeypatch
):
    def suggest(text, *flags, lang="EN"):
        places = "--lang", lang, "-w", sample_workspace
        return cli("links", "suggest", link_run.folder, text, *places, *flags)

    (tmp_path / "page.txt").write_text(TEXT, encoding="utf-16")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode())))
    found = suggest(TEXT, "--json").json
    assert list(found["links"][0]) == ["start", "end", "anchor", "concept", "title", "probability"]
    assert suggest(tmp_path / "page.txt", "--json").json == found
    assert suggest("-", "--wikitext").out == found["wikitext"]
    assert suggest("…", "--json").json["links"] == []
    assert suggest("a " * 300_000).is_refusal("500,000")
    assert suggest("drafts/page.wiki").is_refusal("no such file")
    assert suggest("a", lang="xx").is_refusal("'xx'")
    assert suggest("a", "--min-probability", 40).is_refusal("from 0 to 1")


SOURCES = {
    "parts of titles": "== Xyz ==\nShe wrote ''Letters from Germany'' and “A Night in Vienna”.",
    "an appendix's subsection": "== Further reading ==\n=== Books ===\nGermany and the Middle Ages",
    "a citation under any heading": "== Xyz ==\n* Orn, T. (1961). Germany in the Middle Ages. Vey.",
}


@pytest.mark.parametrize("sources", SOURCES.values(), ids=list(SOURCES))
def test_sources_get_no_links(sources, suggester):
    text = f"A lake.\n{sources}\n== History ==\nIt lay in Austria."
    links = suggester.suggest(text, "en", min_probability=0.1).links
    assert [link.anchor for link in links] == ["Austria"]


def test_a_workspace_that_is_only_built_knows_its_appendices(link_run, tmp_path):
    inputs = [path for path in wikiweave.sample_inputs() if path.name[:2] in ("de", "co")]
    wikiweave.build_corpus(inputs, tmp_path, jobs=1)
    text = "== Geschichte ==\nAn der Donau.\n== Einzelnachweise ==\nWien"
    found = wikiweave.suggest_links(link_run.folder, text, "de", tmp_path, min_probability=0.1)
    assert [link.anchor for link in found.links] == ["Donau"]
