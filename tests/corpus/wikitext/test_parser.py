import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from wikiweave import parse_wikitext

TEXTS = {
    "paragraphs": ("One\ntwo.\n\n\nThree.", "One two.\nThree."),
    "list": ("Kinds:\n* one\n*# two\nEnd", "Kinds:\none\ntwo\nEnd"),
    "nested template": ("A{{x|{{y|[[z]]}}|{{{1}}}}} b.", "A b."),
    "unclosed template": ("A {{x|b {{y}} c", "A {{x|b c"),
    "hole in brackets": ("Orn ({{IPAc-en|x}}; born 1900) ran ({{x}}).", "Orn (born 1900) ran."),
    "empty brackets of the author's": ("Call f().", "Call f()."),
    "table": ("A\n{|\n| x\n|-\n|\n{|\n| y\n|}\n|}\nB", "A\nB"),
    "unclosed table": ("A\n{|\n| x\nB", "A"),
    "HTML table": ("A<table><tr><td>x</td></tr></table>B", "A\nB"),
    "footnotes": ('A<ref name="n">x</ref>.<ref name=n/> B', "A. B"),
    "unclosed footnote": ("A<ref>b", "A<ref>b"),
    "comment on its own line": ("A\n<!-- x -->\nb", "A b"),
    "unclosed comment": ("A<!-- b\n\nc", "A"),
    "nowiki": ("<nowiki>[[a]] ''b''</nowiki>", "[[a]] ''b''"),
    "entities": ("a&nbsp;&lt;b&gt; &#1;&#10;&bogus; &amp;amp;", "a <b> &bogus; &amp;"),
    "external links": ("See [https://example.org the map][//example.org].", "See the map."),
    "line break": ("a<br/>b<div>c</div>", "a b\nc"),
    "plain formula": ("Let <math>x</math> be<math>\\frac12</math>.", "Let x be."),
    "Windows line ends": ("A\r\n\r\nB", "A\nB"),
}
LINKS = {
    "trail": ("en", "[[otter]]s", [("otters", "Otter")]),
    "label": ("en", "[[lake_Orn#Ice| ''the'' lake ]].", [("the lake", "Lake Orn")]),
    "after a character beyond 16 bits": ("en", "🌊 [[wave]]", [("wave", "Wave")]),
    "in a caption": ("de", "[[Bild:A.jpg|mini|[[Turm]]]] [[Burg]]", [("Burg", "Burg")]),
    "in a heading": ("en", "== [[A]] ==\n[[B]]", [("B", "B")]),
    "to other places": ("en", "[[Category:A]] [[de:B]] [[wikt:c]] [[Help:D]]", []),
    "own prefix": ("en", "[[en:otter|x]]", [("x", "Otter")]),
    "prefix letters": ("ar", "وال[[نهر]]", [("والنهر", "نهر")]),
    "colon in a title": ("en", "[[Alien: Earth]]", [("Alien: Earth", "Alien: Earth")]),
    "too long": ("en", "[[" + "é" * 128 + "]]", []),
}
MARKUP = [
    *["[[", "]]", "[", "]", "{{", "}}", "{{{", "}}}", "|", "\n", "\n\n", " ", "''", "'''", "="],
    *["\n==", "==\n", "\n{|", "\n|}", "\n*", "\n:", "<ref>", "</ref>", "<!--", "-->", "<nowiki>"],
    *["</nowiki>", "<br>", "<div>", "<li>", "<h2>", "</h2>", "<poem>", "</poem>", "&#1;", "&amp;"],
    *["File:", "Category:", "de:", "http://x", "-{", "}-", "a", "é", "𠮷", "[[a]]", "[[a|b]]", "("],
    *[")", "\x01", "\xa0", "#", "{{lang|x|", "{{convert|", "{{formatnum:", "__TOC__", "[[a|"],
]


@pytest.mark.parametrize(("wikitext", "text"), TEXTS.values(), ids=list(TEXTS))
def test_text_is_what_a_reader_sees(wikitext, text):
    assert parse_wikitext(wikitext).sections[0].text == text


@pytest.mark.parametrize(("lang", "wikitext", "links"), LINKS.values(), ids=list(LINKS))
def test_links_have_exact_anchors(lang, wikitext, links):
    sections = parse_wikitext(wikitext, lang).sections
    assert [(s.text[k.start : k.end], k.target) for s in sections for k in s.links] == links


def test_the_lead_is_level_zero_and_subsections_stand_alone():
    sections = parse_wikitext("Lead\n== ''A''<ref>x</ref> ==\na\n=== B ===\nb").sections
    assert [(s.level, s.heading, s.text) for s in sections] == [
        (0, "", "Lead"),
        (2, "A", "a"),
        (3, "B", "b"),
    ]


def test_links_in_lists_are_marked():
    (section,) = parse_wikitext("[[A]]\n* [[B]]\n[[C]]").sections
    assert [link.in_list for link in section.links] == [False, True, False]


def test_a_link_to_the_page_itself_is_text():
    (section,) = parse_wikitext("[[otter]]s eat [[fish]]", title="Otter").sections
    assert (section.text, [link.target for link in section.links]) == ("otters eat fish", ["Fish"])


@settings(max_examples=1500)
@given(
    st.lists(st.sampled_from(MARKUP), max_size=25).map("".join), st.sampled_from(["en", "hy", "zh"])
)
@example("[[a|x\ny]]\n== [[b]] ==", "en")
def test_any_wikitext_gives_ordered_links_inside_clean_text(wikitext, lang):
    for section in parse_wikitext(wikitext, lang).sections:
        assert all(
            character >= " " for character in section.text.replace("\n", "") + section.heading
        )
        end = 0
        for link in section.links:
            assert end <= link.start < link.end <= len(section.text)
            anchor, end = section.text[link.start : link.end], link.end
            assert anchor == anchor.strip()
            assert "\n" not in anchor
            assert link.target
