import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wikiweave
from benchmarks.expander_fuzz import faults_of
from tests.corpus.wikitext.wiki import parser_with, text_of
from tests.dumps import dump_xml, page, write
from wikiweave.corpus.wikitext.expansion.expressions import evaluate
from wikiweave.corpus.wikitext.expansion.survey import Kind, Survey

PAGES = {
    "Pair": "{{{1}}} and {{{second|{{{2|nothing}}}}}}",
    "Alias": "#REDIRECT [[Template:Pair]]",
    "Parts": "a<noinclude>b</noinclude><includeonly>c</includeonly><!-- <noinclude> -->d",
    "Name": "{{{{{|safesubst:}}}lc:{{PAGENAME}}}}",
    "Lang": "<i>{{{2}}}</i> (in {{{1}}})",
    "Items": "* {{{1}}}\n* {{{2}}}",
    "Infobox lake": '{| class="infobox"\n{{#if:{{{depth|}}}|{{!}} {{{depth}}}}}\n|}[[Category:A]]',
    "Navigation": '<div class="navbox">[[Orn]] · [[Vey]]</div>',
    "Stub": "''This is short. [{{fullurl:{{PAGENAME}}|action=edit}} Add to it].''",
    "Main": ":''See [[{{{1}}}]].''",
    "Sound": "[[Help:IPA|/{{{1}}}/]]",
    "Table end": "|}",
    "Depth": "{{formatnum:{{#expr:{{#property:P4511}} / 2}}}} m",
    "Tracked": "deep{{#if:{{#property:P31}}|[[Category:Has data]]}}",
    "Convert": "{{#invoke:Lacking|main}}",
    "Linked": "{{#ifexist:{{{1}}}|[[{{{1}}}]]|plain {{{1}}}}}",
    ":Vey": None,
}
CALLS = {
    "positions and defaults": ("{{pair| a }}, {{Pair|a|second= b }}", "a and nothing, a and b"),
    "pipes in links": ("{{Pair|[[a|b]]|2=x=y}}", "b and x=y"),
    "redirect and prefix": ("{{template:alias|a|b}}", "a and b"),
    "a notice with its prefix": ("{{Template:Main|A}}\nOrn.", "Orn."),
    "what is included": ("{{Parts}}", "acd"),
    "the page's name": ("In {{Name}}", "In orn"),
    "the wiki's own before a rule": ("{{lang|fr|eau}}", "eau (in fr)"),
    "a list starts a line": ("See {{Items|a|b}}", "See\na\nb"),
    "a parameter that was not given": ("So {{Pair}}.", "So and nothing."),
    "boxes and notices": (
        "{{Infobox lake|depth=4}}\n{{Main|A}}\nOrn. {{Stub}}\n{{Navigation}}",
        "Orn.",
    ),
    "a link to help among words": ("Orn {{Sound|orn}} is", "Orn /orn/ is"),
    "a table's end": ("{|\n| a {{Pair|b}}\n{{Table end}}\nAfter.", "After."),
    "Wikidata leaves no wrong value": ("It is {{Depth}} deep.", "It is deep."),
    "but may choose a category": ("It is {{Tracked}}.", "It is deep."),
    "a hole in an argument": ("{{Pair|a {{Depth}} b|c}}", "a b and c"),
    "a rule stands in for a failure": ("{{convert|3|km}}", "3 km"),
    "titles": ("{{Linked|Vey}}, {{Linked|Ida}}", "Vey, plain Ida"),
    "the dump's day": ("{{#expr:{{CURRENTYEAR}} - 1900}}", "126"),
}
# MediaWiki gives the same, as the last test checks.
FUNCTIONS = {
    "{{#expr: -2 ^ 2 + 7 mod 4 * 2 - 1e2}}": "-90",
    "{{#expr: 2.5 round 0}} {{#expr: 1.005 round 2}} {{#expr: 1250 round -2}}": "3 1.01 1300",
    "{{#expr: 1 / 8e6}} {{#expr: 2 ^ 70}} {{#expr: floor -1.5}}": "1.25E-7 1.1805916207174E+21 -2",
    "{{#expr: not 1 or 2 >= 2 and 1 <> 1}}": "0",
    "{{#iferror:{{#expr: 1 / 0}}|bad|good}} {{#iferror:{{#expr: (1}}|bad}}": "bad bad",
    "{{#iferror:a}} {{formatnum:1234|NOSEP}}": "a 1234",
    "{{#ifexpr: | a | b}} {{#ifeq: 1e1 | +10.0 | c | d}} {{#ifeq: a | A | e | f}}": "b c f",
    "{{#switch: c | a | c | d = x | y}} {{#switch: q | a = x | z}} {{#switch: | = e | f}}": "x z e",
    "{{#time: l, j F Y | 1902-08-09}}": "Saturday, 9 August 1902",
    '{{#time: d.m.y "at" H:i | March 4, 1921 5:07 pm}}': "04.03.21 at 17:07",
    "{{#time: xrY-n-j | 31 January 2001 + 1 month}}": "MMI-3-3",
    "{{#iferror:{{#time: Y | 9 mai 1902}}|unread}}": "unread",
    "{{padleft:7|4|ab}} {{padright:x|2}} {{padleft:abc|2}}": "aba7 x0 abc",
    "{{plural:1|a|b}} {{plural:1,000|a|b}} {{plural:12|12=dozen|a|b}}": "a b dozen",
    "{{formatnum:-1234567.891}} {{formatnum:1,234.5|R}}": "−1,234,567.891 1234.5",
    "{{#titleparts: a/b/c | 1 | 2}} {{#titleparts: a/b/c | -1}} {{ucfirst:{{lc:ÉA}}}}": "b A/b Éa",
}
LOCAL = {
    "own names": ("es", "{{#según:b|b=sí|#predeterminado=no}}", "sí"),
    "lakh": ("bn", "{{formatnum:7654321.5}}", "৭৬,৫৪,৩২১.৫"),
    "few and many": ("pl", "{{plural:22|a|b|c}}{{plural:25|a|b|c}}", "bc"),
    "genitive": ("ru", "{{#time:j xg|2001-05-09}}", "9 мая"),
}


@pytest.fixture(scope="module")
def parser(tmp_path_factory):
    return parser_with(tmp_path_factory.mktemp("templates"), PAGES)


@pytest.mark.parametrize(("wikitext", "text"), CALLS.values(), ids=list(CALLS))
def test_a_call_shows_what_a_reader_sees(wikitext, text, parser):
    assert text_of(parser, wikitext) == text


@pytest.mark.parametrize(("wikitext", "text"), FUNCTIONS.items())
def test_parser_functions(wikitext, text, parser):
    assert text_of(parser, wikitext) == text


@pytest.mark.parametrize(("lang", "wikitext", "text"), LOCAL.values(), ids=list(LOCAL))
def test_functions_speak_the_wikis_language(lang, wikitext, text):
    assert wikiweave.parse_wikitext(wikitext, lang).sections[0].text == text


def test_a_result_is_not_remembered_if_it_names_its_page(parser):
    assert [text_of(parser, "{{Name}}", title) for title in ("Orn", "Vey")] == ["orn", "vey"]


def test_templates_that_show_no_text_are_known_from_their_source(parser):
    expander = parser.templates._expander
    kinds = {
        name: Survey(expander).kind(expander.pages.template(name))
        for name in PAGES
        if name[0] != ":"
    }
    silent = {name for name in kinds if kinds[name] is Kind.SILENT}
    assert silent == {"Infobox lake", "Navigation", "Stub", "Main"}


def test_what_cannot_be_expanded_is_counted_by_name(tmp_path):
    parser = parser_with(tmp_path, PAGES)
    text_of(
        parser, "It is {{Depth}} or {{Depth}}, {{#expr: x}} by {{Pair|{{Lacking}}}}, {{Tracked}}."
    )
    assert parser.templates.dropped == {"depth (#property)": 2, "#expr": 1, "lacking": 1}


LAUGHS = {f"L{n}": f"{{{{L{n + 1}|{{{{{{1}}}}}}}}}}" * 10 for n in range(12)} | {"L12": "ha"}
ATTACKS = {
    "loop": ({"A": "x{{B}}", "B": "{{A}}"}, "a (loop)"),
    "deep": (
        {"A": "{{A0}}"} | {f"A{n}": f"x{{{{A{n + 1}}}}}" for n in range(500)},
        "a (nested over 100 deep)",
    ),
    "many calls": (LAUGHS | {"A": "{{L0}}"}, "a (too large)"),
    "doubling": ({"A": "{{D|" * 60 + "x" + "}}" * 60, "D": "{{{1}}}{{{1}}}"}, "a (too large)"),
}


@pytest.mark.parametrize(("pages", "counted"), ATTACKS.values(), ids=list(ATTACKS))
def test_a_bomb_costs_its_own_call(pages, counted, tmp_path):
    parser = parser_with(tmp_path, pages | {"Fine": "fine"})
    assert text_of(parser, "Before {{A}} and {{Fine}}.") == "Before and fine."
    assert parser.templates.dropped == {counted: 1}


@pytest.mark.parametrize("ending", [".xml", ".xml.bz2", ".xml.gz"])
def test_templates_are_found_in_any_part_of_a_dump(ending, tmp_path, cli):
    article = page("Orn", "Orn is {{Deep|4}}.")
    write(tmp_path / "in" / f"enwiki-a{ending}", dump_xml([article]))
    second = write(
        tmp_path / "in" / f"enwiki-b{ending}", dump_xml([page("Template:Deep", "{{{1}}} m", ns=10)])
    )
    for flags, text in ((), "Orn is 4 m."), (["--no-templates"], "Orn is."):
        assert (
            cli("parse", tmp_path / "in", "--jobs", 1, *flags).json["sections"][0]["text"] == text
        )
    for unit in ("m", "feet"):
        write(second, dump_xml([page("Template:Deep", "{{{1}}} " + unit, ns=10)]))
        wikiweave.build_corpus(tmp_path / "in", tmp_path / "ws", jobs=1)
        assert wikiweave.read_table(tmp_path / "ws", "sections")["text"].to_pylist() == [
            f"Orn is 4 {unit}."
        ]
    assert not list((tmp_path / "ws").glob(".unfinished*"))


def test_a_users_rule_comes_before_the_wikis_template(tmp_path):
    dump = write(
        tmp_path / "enwiki.xml", dump_xml([page("A", "{{B|x}}"), page("Template:B", "own", ns=10)])
    )
    (article,) = wikiweave.parse_dump(
        dump, templates=write(tmp_path / "r.toml", '[en]\nb = "{1}"'), jobs=1
    )
    assert article.sections[0].text == "x"


SUMS = st.recursive(
    st.integers(0, 99).map(str),
    lambda inner: (
        st.builds("{} {} {}".format, inner, st.sampled_from("+-*"), inner)
        | inner.map("({})".format)
        | inner.map("-({})".format)
    ),
    max_leaves=7,
)


@settings(max_examples=300)
@given(SUMS)
def test_arithmetic_agrees_with_pythons(expression):
    assert evaluate(expression) == eval(expression)


def test_random_templates_and_modules_neither_crash_nor_leak_marks(tmp_path):
    assert [fault for seed in range(25) for fault in faults_of(seed, tmp_path)] == []


def test_mediawiki_gives_the_same_for_each_function(mediawiki, tmp_path):
    from lxml import html

    mediawiki.import_dump("en", write(tmp_path / "empty.xml", dump_xml([])))
    mediawiki.save("en", "Functions", "\n\n".join(FUNCTIONS))
    paragraphs = html.fromstring(mediawiki.rendered("en", "Functions")["text"]).iter("p")
    assert [paragraph.text_content().strip() for paragraph in paragraphs] == list(
        FUNCTIONS.values()
    )
