from hypothesis import given
from hypothesis import strategies as st

from wikiweave.links.suggestions.candidates import Span
from wikiweave.links.suggestions.placing import RunningText, place, with_links
from wikiweave.links.suggestions.ranker import choose
from wikiweave.vectors.words import word_spans

NO_PLACE_FOR_A_LINK = [
    "{{Infobox|name=otter}}",
    "{{nowrap|otter}}",
    "<ref>otter</ref>",
    '<ref name="otter"/>',
    "<!-- otter -->",
    "<nowiki>otter</nowiki>",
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
    before = RunningText.of(wikitext, "en")
    spans = {(s, e) for s, e in word_spans(before.text) if before.text[s:e] == "otter"}
    placed = place(spans, before.text, wikitext, "en")
    linked = with_links(wikitext, [(*at, "Lutra") for at in placed.values()])
    after = RunningText.of(linked, "en")
    assert after.text == before.text
    assert {link[:2] for link in after.links if link.target == "Lutra"} == set(placed)
    assert len(placed) == sum("otter" in piece for piece in pieces if piece in PROSE)
    assert all(piece in linked for piece in pieces if piece not in PROSE)


def test_a_concept_is_linked_at_its_first_mention_that_is_free():
    def span(first, end, concept):
        return Span(first, end, concept, "", None)

    scored = {
        span(0, 2, "New York"): 0.9,
        span(1, 2, "York"): 0.6,
        span(5, 6, "York"): 0.5,
        span(8, 9, "York"): 0.7,
    }
    assert list(choose(scored)) == [span(0, 2, "New York"), span(5, 6, "York")]
