"""Text without its templates. The cases are model-written."""

import pytest

from wikiweave import parse_wikitext
from wikiweave.corpus.sites.site import site_for
from wikiweave.corpus.wikitext.hidden import hidden
from wikiweave.corpus.wikitext.parser import WikitextParser

HIDE = 'style="display:none"'
TEXTS = {
    "date": ("en", "{{Birth date and age|1950|07|02}}", "July 2, 1950"),
    "date, day first": ("en", "{{death date and age|df=yes|1990|1|5|1920|3|3}}", "5 January 1990"),
    "date, flag off": ("en", "{{end date|1990|1|5|df=no}}", "January 5, 1990"),
    "month and year": ("en", "{{start date|1990|Feb}}", "February 1990"),
    "ISO date": (
        "en",
        "{{date|2006-08-04}}; {{date|2006-08-04|mdy}}",
        "4 August 2006; August 4, 2006",
    ),
    "written date": ("en", "{{date|4 August 2006}}", "4 August 2006"),
    "as of a day": ("en", "{{as of|2010|7|5|df=US|since=y|lc=y}}", "since July 5, 2010"),
    "French first day": ("fr", "{{date-|1|8|1902|en sport}}", "1er août 1902"),
    "French month": ("fr", "{{date||mai|1902}}, {{date|mai|1902}}", "mai 1902, mai 1902"),
    "French death": ("fr", "{{date de décès|9 mai 1902|3 avril 1851}}", "9 mai 1902"),
    "French year": ("fr", "{{date|||1902}}, {{date|1903|en France}}", "1902, 1903"),
    "Russian genitive": ("ru", "{{ДатаРождения|9|5|1902}}", "9 мая 1902"),
    "Spanish date": ("es", "{{fecha|9|5|1902}}", "9 de mayo de 1902"),
    "German date": ("de", "{{FormatDate|1902-05-09}}", "9. Mai 1902"),
    "Japanese date": ("ja", "{{生年月日と年齢|1902|5|9}}", "1902年5月9日"),
    "date without month names": ("pdc", "{{birth date|1902|5|9}}", "1902-05-09"),
    "uncertainty and exponent": ("en", "{{val|1.2|0.3|e=5|u=m|up=s}}", "(1.2±0.3)×10^5 m/s"),
    "uneven uncertainty": ("en", "{{val|1.2|+0.3|-0.1}}", "1.2 +0.3 −0.1"),
    "uncertain digits": ("en", "{{val|1.234|(5)|u=%}}", "1.234(5)%"),
    "French range": ("fr", "{{unité|1.5|à=3|m||s|-1}}", "1,5 à 3 m s-1"),
    "point for thousands": ("it", "{{M|21.088}}, {{M|2.5|u=m}}", "21.088, 2,5 m"),
    "Italian exponent": ("it", "{{Exp|7,7|15}}", "7,7×10^15"),
    "negative exponent": ("en", "10<sup class=x>&minus;3</sup>", "10^−3"),
    "exponent with a variable": ("en", "2<sup>''n''+1</sup>", "2^(n+1)"),
    "ordinal": ("en", "2<sup>nd</sup>", "2nd"),
    "base": ("en", "17{{sub|8}}", "17_8"),
    "charge": ("en", "{{chem|S|O|4|2-}}", "SO4^2-"),
    "fractions": ("en", "3{{frac|4}}, {{frac|3|1|4}}, {{sfrac|a+1|2}}", "3 1/4, 3 1/4, (a+1)/2"),
    "money": ("en", "{{currency|4200|EUR}}, {{AUD|3 million}}", "€4,200, A$3 million"),
    "rupees": ("en", "{{INRConvert|5|c}}", "₹5 crore"),
    "French money": ("fr", "{{monnaie|4.5|EUR}}", "4,5 €"),
    "converter": ("zh", "{{lang|en|-{R|a=b}-}}{{nowrap|-{H|zh-cn:x}-c}}", "a=bc"),
    "unclosed converter": ("zh", "{{lang|-{|a}}", "a"),
    "no converter in English": ("en", "{{lang|-{|a|}-}}", "a"),
    "hidden in hidden": ("en", f"a<div {HIDE}>x<div {HIDE}>x</div>x</div>b", "a\nb"),
    "hidden, unquoted": ("en", "a<small STYLE=Display:None>x</small>b", "ab"),
    "hidden, unclosed": ("en", f"a<div {HIDE}>x\nx\n\nb", "a\nb"),
    "hidden, unclosed in an item": ("en", f"* a<span {HIDE}>x\n* b", "a\nb"),
    "hidden, closed from outside": ("en", f"<b>a<i {HIDE}>x</b>b", "ab"),
    "hidden item": ("en", f"<ul><li {HIDE}>x<li>a</ul>", "a"),
    "hidden and empty": ("en", f"a<span {HIDE}/>b<br {HIDE}>c", "abc"),
    "shown again": ("en", '<span style="display:none;display:inline">a</span>', "a"),
    "not a style": ("en", '<span title="display:none">a</span>', "a"),
    "empty German quotes": ("de", "a „{{x}}“ b »{{x}}« c", "a b c"),
    "empty title marks": ("zh", "甲《{{x}}》乙“{{x}}”丙", "甲乙丙"),
    "empty pairs in pairs": ("en", 'a (["{{x}}"]), b', "a, b"),
    "empty guillemets": ("fr", "a, «&nbsp;{{x}}&nbsp;», b", "a, b"),
    "between quotations": ("en", '"a"{{cn}} "b", "c."<ref>x</ref> "d"', '"a" "b", "c." "d"'),
    "between French quotations": ("fr", "« a »{{x}} « b »", "« a » « b »"),
    "the author's pairs": ("en", "a[<nowiki/>] b<nowiki>[</nowiki>]", "a[] b[]"),
    "unknown list": ("et", "a{{veerud|3|\n* b\n* c\n}}d", "a\nb\nc\nd"),
    "unknown with named list": ("en", "a{{box|names=\n* x\n* x\n|#fff}}", "a"),
    "list in a footnote": ("en", "a{{aside|group=n|\n* x\n* x}}", "a"),
    "list in a wrapper": ("en", "{{small|\n* a\n* b}}", "a\nb"),
    "start of columns": ("en", "{{div col|20em}}\n* a\n{{div col end}}", "a"),
    "items": ("en", "{{ubl|a|b}}", "a\nb"),
}
NO_RIGHT_VALUE = [
    "{{birth date|1950|13|2}}",
    "{{birth date|1950|2|30}}",
    "{{start date|1950|{{x}}|2}}",
    "{{frac|{{x}}|2}}",
    "{{val|2|e={{x}}}}",
    "{{convert|{{x}}|km}}",
    "{{INRConvert|5|q}}",
]
BIOGRAPHIES = {
    "living woman": (
        "Sesso=F|AnnoNascita=1970|Attività=attrice|Attività2=editrice|Nazionalità=italiana",
        "Ada Neri (1970) è un'attrice ed editrice italiana.",
    ),
    "dead man": (
        "Sesso=M|AnnoMorte=1900|Attività=scultore|Attività2=poeta|Attività3=pittore"
        "|Nazionalità=italiano|NazionalitàNaturalizzato=svizzero",
        "Ada Neri (... – 1900) è stato uno scultore, poeta e pittore italiano naturalizzato "
        "svizzero.",
    ),
    "asides": (
        "Titolo=Suor|PostCognomeVirgola=detta Dina|PreData=in latino Ada|LuogoNascita=Orno"
        "|LuogoNascitaAlt=o Brumo|AnnoNascita=?|FineIncipit=fu badessa",
        "Suor Ada Neri, detta Dina (in latino Ada; Orno o Brumo, ...), fu badessa.",
    ),
    "further activities": (
        "PreAttività=fu un|Attività=poeta|Attività2=pittore|AttivitàAltre=e oste"
        "|Nazionalità=sardo|Punto=no",
        "Ada Neri fu un poeta, pittore e oste sardo",
    ),
}
DISAMBIGUATIONS = {
    ("en", "Place name disambiguation"): True,
    ("en", "hndis-cleanup"): True,
    ("ja", "山の曖昧さ回避"): True,
    ("ru", "Список однофамильцев"): True,
    ("en", "Italic disambiguation"): False,
    ("en", "Disambiguation needed"): False,
    ("it", "Nota disambigua"): False,
}


@pytest.mark.parametrize(("lang", "wikitext", "text"), TEXTS.values(), ids=list(TEXTS))
def test_text_is_what_a_reader_sees(lang, wikitext, text):
    assert parse_wikitext(wikitext, lang).sections[0].text == text


@pytest.mark.parametrize("call", NO_RIGHT_VALUE)
def test_a_value_that_cannot_be_right_is_dropped_and_counted(call):
    parser = WikitextParser(site_for("en"), {})
    assert parser.parse(f"a {call} b").sections[0].text == "a b"
    assert parser.templates.dropped[call[2:].partition("|")[0].lower()] == 1


@pytest.mark.parametrize(("fields", "text"), BIOGRAPHIES.values(), ids=list(BIOGRAPHIES))
def test_italian_biographies_get_their_first_sentence(fields, text):
    (lead,) = parse_wikitext("{{Bio|Nome=Ada|Cognome=Neri|" + fields + "}}", "it").sections
    assert lead.text == text


def test_a_biography_links_its_places_and_dates():
    fields = "LuogoNascita=Orno|LuogoNascitaLink=Orno (Italia)|GiornoMeseNascita=2 maggio"
    (lead,) = parse_wikitext("{{Bio|Nome=Ada|" + fields + "|AnnoNascita=1970}}", "it").sections
    assert [link.target for link in lead.links] == ["Orno (Italia)", "2 maggio", "1970"]


@pytest.mark.parametrize(("lang", "name"), DISAMBIGUATIONS)
def test_families_of_disambiguation_templates(lang, name):
    assert parse_wikitext("{{" + name + "}}", lang).disambiguation == DISAMBIGUATIONS[lang, name]


def test_any_element_can_be_hidden():
    wikitext = f"a\n{hidden('<div class=box>')}x</div>\n{hidden('{| class=columns')}\n| x\n|}}\nb"
    assert parse_wikitext(wikitext).sections[0].text == "a\nb"
