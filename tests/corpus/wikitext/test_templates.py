import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wikiweave
from tests.dumps import write, write_dump
from wikiweave import InputError, parse_wikitext
from wikiweave.corpus.wikitext.template_rules import rules_for

TEXTS = {
    "language": ("en", "{{lang|la|per undas}}", "per undas"),
    "family of names": ("ru", "{{lang-la|aqua}}", "aqua"),
    "namespace and case": ("de", "{{Vorlage:Lang|fr|eau}}", "eau"),
    "named arguments": ("en", "{{nihongo||川|kawa}}", "kawa (川)"),
    "range": ("en", "{{convert|400|to|6700|mm|in}}", "400 to 6,700 mm"),
    "two units": ("en", "{{convert|5|ft|6|in|m}}", "5 ft 6 in"),
    "quotation": ("en", "He said:{{quote|Row.|Orn}}Then left.", "He said:\nRow.\nThen left."),
    "nested": ("en", "{{nowrap|{{lang|fr|l'eau}}}}", "l'eau"),
    "scaled unit": ("en", "{{convert|2|e6km2}}", "2 million km²"),
    "unit with a power": ("fr", "{{unité|892|km|2}}", "892 km2"),
    "exponent": ("en", "5×10<sup>6</sup> m<sup>2</sup>", "5×10^6 m2"),
    "list": ("en", "{{columns-list|colwidth=9em|\n* [[a]]\n* b\n}}", "a\nb"),
    "hole before a bracket": ("en", "Orn (a lake, {{audio|x}}{{y}}) is", "Orn (a lake) is"),
    "local separators": ("de", "{{formatnum:1234567.5}}", "1.234.567,5"),
    "conditions": ("en", "{{#if:|a|b}}{{#ifeq:x|x|c|d}}{{#switch:q|p=1|q|r=e|f}}", "bce"),
    "parameter": ("en", "{{{1|default}}}", "default"),
    "century": ("fr", "au {{s-|XIX}}", "au XIXe siècle"),
    "first variant": ("zh", "-{zh-cn:软件;zh-tw:軟體}-", "软件"),
    "hidden variant rule": ("zh", "甲-{H|zh-cn:a;zh-tw:b}-乙", "甲乙"),
    "no variants in English": ("en", "-{a}-", "-{a}-"),
    "table that a template opens": ("en", "A\n{{top}}\n|-\n! h\n| [[c]]\n|}\nB", "A\nB"),
}
ARGUMENTS = ["", " ", "1", "-", "1e999", "٣", "to", "km", "=", "2=", "x=y", "[[a|b]]", "{{!}}", "²"]


@pytest.mark.parametrize(("lang", "wikitext", "text"), TEXTS.values(), ids=list(TEXTS))
def test_templates_keep_their_text(lang, wikitext, text):
    assert parse_wikitext(wikitext, lang).sections[0].text == text


def test_links_inside_a_kept_template_have_exact_offsets():
    (section,) = parse_wikitext("A {{lang|de|[[See]]n|italic=no}} [[b]]").sections
    assert [section.text[k.start : k.end] for k in section.links] == ["Seen", "b"]


@settings(max_examples=1500)
@given(st.data(), st.sampled_from(["en", "fr", "de", "ja", "ru"]))
def test_odd_arguments_never_crash_or_leave_braces(data, lang):
    functions = ["formatnum:", "#if:", "#ifeq:", "#switch:", "plural:", "uc:"]
    name = data.draw(st.sampled_from(sorted(rules_for(lang, {}))) | st.sampled_from(functions))
    arguments = data.draw(st.lists(st.sampled_from(ARGUMENTS), max_size=6))
    sections = parse_wikitext("x {{" + "|".join([name, *arguments]) + "}}", lang).sections
    assert "{{" not in sections[0].text


def test_nesting_past_the_limit_is_dropped():
    def nested(depth):
        return parse_wikitext("a " + "{{nowrap|" * depth + "b" + "}}" * depth).sections[0].text

    assert (nested(50), nested(101)) == ("a b", "a")


def test_info_lists_dropped_templates_until_a_rule_keeps_them(tmp_path, cli):
    dump = write_dump(tmp_path, {"A": "{{Infobox}}\nBy {{Boat|Orn}}{{cn}} or {{boat|Ida}}."})
    assert cli("build", dump, "-w", tmp_path / "ws").status == 0
    assert "en: boat (2)\n" in cli("info", "-w", tmp_path / "ws").out
    rules = write(tmp_path / "rules.toml", '[EN]\n"Boat|ship" = "[[{1}]]"')
    info = wikiweave.build_corpus(dump, tmp_path / "ws", templates=rules).languages["en"]
    assert (info.dropped_templates, info.links) == ({}, 2)


@pytest.mark.parametrize("content", ["boat = ", 'boat = "x"', "[en]\nboat = 3", '[en]\nb = "@x"'])
def test_a_bad_rule_file_is_named(tmp_path, content):
    with pytest.raises(InputError, match=r"rules\.toml"):
        parse_wikitext("", templates=write(tmp_path / "rules.toml", content))


def test_disambiguation_pages_are_marked():
    pages = [("de", "{{Begriffsklärung}}"), ("eo", "__DISAMBIG__"), ("en", "{{about|x}}")]
    assert [parse_wikitext(text, lang).disambiguation for lang, text in pages] == [
        True,
        True,
        False,
    ]
